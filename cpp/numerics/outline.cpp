#include "numerics/outline.h"

#include <algorithm>
#include <limits>

namespace decant {

OutlineMeasures measureOutline(const Loops& loops, const Vec3& up) {
  OutlineMeasures measures;
  if (loops.points.empty()) return measures;
  const Vec3 apex = loops.points.front();
  Vec3 moment{0.0};
  forEachEdge(loops, [&](std::uint32_t from, std::uint32_t to) {
    const Vec3 a = Vec3{loops.points[from]} - apex;
    const Vec3 b = Vec3{loops.points[to]} - apex;
    const double triangle = 0.5 * glm::dot(glm::cross(a, b), up);
    measures.area += triangle;
    measures.perimeter += glm::length(alongPlane(b - a, up));
    moment += (a + b) * triangle;
  });
  measures.centroid = measures.area > 0.0 ? apex + moment / (3.0 * measures.area) : apex;
  return measures;
}

void Shoreline::assign(const Loops& loops, const Vec3f& up) {
  const auto level = [&up](const Vec3f& v) { return v - up * glm::dot(v, up); };
  up_ = up;
  starts_.resize(loops.points.size());
  edges_.resize(loops.points.size());
  forEachEdge(loops, [&](std::uint32_t from, std::uint32_t to) {
    starts_.set(to, level(loops.points[from]));
    edges_.set(to, level(loops.points[to] - loops.points[from]));
  });
  for (std::size_t spare = loops.points.size(); spare < starts_.paddedSize(); ++spare) {
    starts_.set(spare, starts_[0]);
    edges_.set(spare, edges_[0]);
  }
}

Vec3f Shoreline::wayTo(const Vec3f& point) const {
  const Vec3x4 target = Vec3x4::all(point - up_ * glm::dot(point, up_));
  Vec3x4 nearest;
  Float4 leastSquared = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < starts_.paddedSize(); i += kLaneCount) {
    const Vec3x4 edge = edges_.fourFrom(i);
    const Vec3x4 arm = target - starts_.fourFrom(i);
    const Vec3x4 way =
        arm - edge * clamp(dot(arm, edge) / max(dot(edge, edge), 1e-30F), 0.0F, 1.0F);
    const Float4::Mask isNearer = dot(way, way) < leastSquared;
    leastSquared = min(leastSquared, dot(way, way));
    nearest = {.x = select(isNearer, way.x, nearest.x),
               .y = select(isNearer, way.y, nearest.y),
               .z = select(isNearer, way.z, nearest.z)};
  }
  std::size_t best = 0;
  for (std::size_t lane = 1; lane < kLaneCount; ++lane) {
    if (leastSquared[lane] < leastSquared[best]) best = lane;
  }
  return nearest[best];
}

}  // namespace decant
