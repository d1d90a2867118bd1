#pragma once

#include "geometry/wet_mouth.h"
#include "laws/medium.h"

namespace decant {

/// What drives liquid out of a vessel, in the vessel's frame.
struct Head {
  Plane surface;
  double gravity = 0.0;  ///< m/s².
  Medium medium;         ///< Of the layer at the lip.

  /// The flow over one edge of a rim, m³/s.
  [[nodiscard]] double flowOver(const RimEdge& edge) const;
};

struct RimFlow {
  double rate = 0.0;     ///< m³/s.
  double section = 0.0;  ///< Of the stream as it leaves, m².
};

/// The flow out of a mouth: a weir along its wet rim, or what falls through it where it faces down,
/// and never more than the whole mouth passes as an orifice.
[[nodiscard]] RimFlow rimFlow(const Mouth& mouth, const WetMouth& wet, const Head& head);

}  // namespace decant
