#pragma once

#include "base/id.h"
#include "coupling/portion.h"

namespace decant {

/// How a portion comes to a body of liquid. Vectors are in world space.
struct Inflow {
  Id source = kNoId;  ///< What poured it.
  Vec3 position{0.0};
  Vec3 velocity{0.0};
  bool isDrop = false;    ///< It came as a lone drop, and not in a stream.
  double diameter = 0.0;  ///< Of a stream or a drop that plunges in, m; 0 if it runs in.
  double gas = 0.0;       ///< That it brings as foam, for each volume of liquid.
  double time = 0.0;      ///< When the step in which it came ends, s.
};

/// Takes liquid that another solver has given up. It takes all of it, so the accounts balance.
class LiquidSink {
 public:
  virtual ~LiquidSink() = default;

  /// Called on one thread, in an order that does not depend on the thread count.
  virtual void receive(Id body, const Portion& liquid, const Inflow& inflow) = 0;
};

}  // namespace decant
