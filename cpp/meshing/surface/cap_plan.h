#pragma once

#include <vector>

#include "base/buffer.h"
#include "geometry/mesh_slicer.h"

namespace decant {

/// Triangles that fill a waterline, as seen from above: fine beside the wall, for the meniscus, and
/// even in the middle, for the waves. The first points are the waterline's own.
struct CapPlan {
  struct Point {
    Vec3f position{0.0F};  ///< At any height.
    float inset = 0.0F;    ///< From the waterline, m.
    Vec3f inwards{0.0F};   ///< The way in which that grows.

    [[nodiscard]] Float4 lanes() const { return {position.x, position.y, position.z, inset}; }
  };

  std::vector<Point> points;
  Buffer<Triangle> triangles;

  void addTriangle(const Triangle& triangle) { triangles.extend(1).front() = triangle; }
  /// Starts afresh with the waterline's points.
  void begin(const Loops& loops, const Vec3f& up);
};

}  // namespace decant
