#pragma once

#include <optional>

#include "base/id.h"
#include "base/vectors.h"

namespace decant {

/// The body of liquid that something falling through a point would join.
struct LiquidSample {
  Id body = kNoId;     ///< A vessel, a particle fluid or a FLIP liquid.
  double depth = 0.0;  ///< Under its mean surface, or an empty vessel's lowest point. m.
  Vec3 up = kUnitY;    ///< The surface's normal, in world space.
  double head = 0.0;   ///< The depth of the foam that stands on that surface, m.
};

/// Finds whose liquid is at a point. It is cheap enough for every drop to ask in every step, and
/// may be asked from several threads at once. `LiquidQuery` tells more of what it finds.
class LiquidLocator {
 public:
  virtual ~LiquidLocator() = default;

  /// Nothing in open air. Over the liquid in a cavity or a grid, the depth is negative.
  [[nodiscard]] virtual std::optional<LiquidSample> locate(const Vec3& point) const = 0;
};

}  // namespace decant
