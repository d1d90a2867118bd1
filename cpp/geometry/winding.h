#pragma once

#include <cstddef>

#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// 1 if a triangle runs anticlockwise round the x axis, -1 if clockwise, and 0 if the axis misses
/// it. An edge counts for exactly one of its two triangles.
[[nodiscard]] inline int windingAboutX(const Corners& corners) {
  int winding = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3& a = corners[i];
    const Vec3& b = corners[(i + 1) % 3];
    if ((a.z > 0.0) == (b.z > 0.0)) continue;
    const double side = a.y * b.z - a.z * b.y;
    if (b.z > 0.0 && side > 0.0) ++winding;
    if (a.z > 0.0 && side < 0.0) --winding;
  }
  return winding;
}

}  // namespace decant
