#include "meshing/surface/cap_plan.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "numerics/outline.h"

namespace decant {

void CapPlan::begin(const Loops& loops, const Vec3f& up) {
  triangles.clear();
  points.clear();
  for (const Vec3f& point : loops.points) points.push_back({.position = point});
  forEachEdge(loops, [&](std::uint32_t from, std::uint32_t to) {
    const Vec3f inwards = glm::cross(up, loops.points[to] - loops.points[from]);
    points[from].inwards += inwards;
    points[to].inwards += inwards;
  });
  for (Point& point : points) {
    point.inwards /= std::sqrt(std::max(glm::dot(point.inwards, point.inwards), 1e-36F));
  }
}

}  // namespace decant
