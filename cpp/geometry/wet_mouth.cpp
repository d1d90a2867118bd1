#include "geometry/wet_mouth.h"

#include <algorithm>

namespace decant {

void WetMouth::measure(const Shape& shape, std::size_t mouth, const Plane& surface) {
  shape.rimBelow(mouth, surface, rim);
  rimLength = area = 0.0;
  if (rim.empty()) {
    // Dregs that only touch the lip still have to leave from it.
    center = shape.lowestRimPoint(mouth, surface.up);
    return;
  }

  // A fan from one end of the wet arc also closes it along the waterline.
  const Vec3 normal = shape.mouths()[mouth].normal;
  const Vec3 apex = rim.front().from;
  Vec3 moment{0.0};
  for (const RimEdge& edge : rim) {
    const Vec3 a = edge.from - apex;
    const Vec3 b = edge.to - apex;
    const double triangle = 0.5 * glm::dot(glm::cross(a, b), normal);
    area += triangle;
    moment += (a + b) * (triangle / 3.0);
    rimLength += glm::length(b - a);
  }
  area = std::max(area, 0.0);
  center = area > 0.0 ? apex + moment / area : apex;
}

double WetMouth::reach(const Vec3& direction, const Vec3& mouthNormal) const {
  double nearest = kInfinity;
  const auto limitBy = [&](const Vec3& from, const Vec3& to) {
    const Vec3 outward = glm::cross(to - from, mouthNormal);
    const double closing = glm::dot(outward, direction);
    if (closing > 1e-12) nearest = std::min(nearest, glm::dot(outward, from - center) / closing);
  };
  for (const RimEdge& edge : rim) limitBy(edge.from, edge.to);
  if (!rim.empty()) limitBy(rim.back().to, rim.front().from);
  return nearest < kInfinity ? std::max(nearest, 0.0) : 0.0;
}

}  // namespace decant
