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

Vec3f awayFromOutline(const Loops& loops, const Vec3f& up, const Vec3f& point) {
  const auto level = [&up](const Vec3f& v) { return v - up * glm::dot(v, up); };
  Vec3f nearest{0.0F};
  float leastSquared = std::numeric_limits<float>::infinity();
  forEachEdge(loops, [&](std::uint32_t from, std::uint32_t to) {
    const Vec3f edge = level(loops.points[to] - loops.points[from]);
    const Vec3f arm = level(point - loops.points[from]);
    const float along = glm::dot(arm, edge) / std::max(glm::dot(edge, edge), 1e-30F);
    const Vec3f away = arm - edge * std::clamp(along, 0.0F, 1.0F);
    if (glm::dot(away, away) >= leastSquared) return;
    leastSquared = glm::dot(away, away);
    nearest = away;
  });
  return nearest;
}

}  // namespace decant
