#pragma once

#include <vector>

#include "geometry/collider.h"

namespace decant {

/// A piece of a solid's surface.
struct Patch {
  Vec3 point{0.0};
  Vec3 normal{0.0};   ///< Out of the solid.
  double area = 0.0;  ///< m².
};

/// What can be seen of a solid from outside, as a hundred or two patches in its own frame. That is
/// enough to tell which parts of it are wet, and how they drag, whatever it is made of.
struct Patches {
  std::vector<Patch> all;
  Box<Vec3> box;       ///< Round their points.
  double area = 0.0;   ///< m².
  double grain = 0.0;  ///< About how wide one is, m.

  /// Of a finite collider, by rays along each axis.
  [[nodiscard]] static Patches of(const Collider& solid);
};

}  // namespace decant
