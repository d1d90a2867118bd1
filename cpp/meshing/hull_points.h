#pragma once

#include <cstddef>
#include <vector>

#include "geometry/mesh_slicer.h"
#include "geometry/shape.h"

namespace decant {

/// A few hundred points spread evenly up a cavity's surface and over the tips of its wall, for
/// keeping a carried vessel clear of the table and of other vessels.
[[nodiscard]] inline std::vector<Vec3f> hullPoints(const Shape& shape, const Collider& wall) {
  constexpr int kSlices = 24;
  constexpr std::size_t kPointsInSlice = 16;
  const Box<Vec3f>& box = shape.mesh().box();
  MeshSlicer slicer;
  slicer.orient(shape.mesh(), kUnitY);
  Loops loops;
  std::vector<Vec3f> points;
  for (int slice = 0; slice <= kSlices; ++slice) {
    const float share = glm::mix(0.001F, 0.999F, static_cast<float>(slice) / kSlices);
    slicer.findLoops(glm::mix(box.low.y, box.high.y, share), loops);
    for (std::size_t i = 0; i < kPointsInSlice && !loops.points.empty(); ++i) {
      points.push_back(loops.points[i * loops.points.size() / kPointsInSlice]);
    }
  }

  // The nearest point to somewhere far off is the wall's furthest in that direction.
  constexpr int kDirections = 96;
  const auto [center, radius] = wall.bounds();
  for (int i = 0; i <= kDirections; ++i) {
    const double y = 2.0 * i / kDirections - 1.0;
    const double angle = 2.0 * kPi * std::numbers::phi * i;
    const double across = std::sqrt(1.0 - y * y);
    const Vec3 far =
        center + 8.0 * radius * Vec3{across * std::cos(angle), y, across * std::sin(angle)};
    const auto [distance, normal] = wall.proximity(far);
    points.emplace_back(far - normal * distance);
  }
  return points;
}

}  // namespace decant
