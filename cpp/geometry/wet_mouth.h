#pragma once

#include <cstddef>
#include <vector>

#include "geometry/shape.h"

namespace decant {

/// The part of a mouth that lies under a liquid's surface, in the vessel's frame.
struct WetMouth {
  std::vector<RimEdge> rim;
  double rimLength = 0.0;
  double area = 0.0;
  Vec3 center{0.0};

  /// Measures it afresh, reusing the storage.
  void measure(const Shape& shape, std::size_t mouth, const Plane& surface);

  /// How far its outline is from `center`, along a unit `direction` in the mouth's plane.
  [[nodiscard]] double reach(const Vec3& direction, const Vec3& mouthNormal) const;
};

}  // namespace decant
