#pragma once

#include <cstdint>

#include "base/id.h"
#include "geometry/collider.h"
#include "geometry/shape.h"

namespace decant {

/// A round hole through a vessel's wall, with a tap in it. Vectors are in the vessel's frame.
struct Hole {
  Id id = kNoId;
  Vec3 position{0.0};      ///< Where it draws liquid from.
  Vec3 lip{0.0};           ///< Where that comes free, past the wall.
  Vec3 direction{0.0};     ///< Of its stream.
  double diameter = 0.0;   ///< m.
  double opening = 1.0;    ///< The share of its area that the tap leaves free.
  double allowance = 0.0;  ///< What is left of a dose, m³. It runs fully open until that is out.
  double released = 0.0;   ///< In the last step, m³.

  [[nodiscard]] bool isOpen() const { return opening > 0.0 || allowance > 0.0; }

  /// Finds its way from `position` through the nearest wall. A `direction` of zero becomes that
  /// way.
  void bore(const Shape& shape, const Collider& wall, double wallThickness);

  static void fields(auto& self, auto& visit) {
    visit(self.id, self.position, self.lip, self.direction, self.diameter, self.opening,
          self.allowance, self.released);
  }
};

/// The way in which the distance to a cavity grows, or down where that is unclear.
[[nodiscard]] Vec3 wayOut(const Shape& shape, const Vec3& point);

/// The air that a flooded opening gulps.
struct Glugs {
  double phase = 0.0;  ///< Of the present glug, from 0 to 1.
  std::uint32_t count = 0;
  Vec3 point{0.0};      ///< Where the last one's air came in, in the vessel's frame.
  double volume = 0.0;  ///< Of that air, m³.

  static void fields(auto& self, auto& visit) {
    visit(self.phase, self.count, self.point, self.volume);
  }
};

}  // namespace decant
