#include "geometry/solids/rounded_box.h"

#include <cmath>

#include "geometry/solids/solid_cut.h"

namespace decant {

std::optional<Hit> RoundedBox::trace(const Vec3& from, const Vec3& to) const {
  // Most paths stay beyond one of the faces.
  for (int axis = 0; axis < 3; ++axis) {
    const double face = halfSize_[axis] + radius_ + 2.0 * kStandOff;
    if ((from[axis] > face && to[axis] > face) || (from[axis] < -face && to[axis] < -face)) {
      return std::nullopt;
    }
  }

  // The distance to a convex solid is convex along a line, so Newton's method never overshoots
  // the first contact. It is slowest on a tangent, where each pass quarters the distance.
  constexpr int kMostPasses = 32;
  const Vec3 path = to - from;
  double fraction = 0.0;
  for (int pass = 0; pass < kMostPasses && fraction <= 1.0; ++pass) {
    const Vec3 point = from + path * fraction;
    const auto [distance, normal] = proximity(point);
    const double closing = -glm::dot(normal, path);
    if (closing <= 0.0 && distance >= closing) break;
    if (distance < 2.0 * kStandOff) {
      return Hit{
          .fraction = fraction, .point = point + normal * (kStandOff - distance), .normal = normal};
    }
    fraction += (distance - kStandOff) / closing;
  }
  return std::nullopt;
}

Proximity RoundedBox::proximity(const Vec3& point) const {
  const Vec3 away = point - glm::clamp(point, -halfSize_, halfSize_);
  const double distance = glm::length(away);
  if (distance > 0.0) return {.distance = distance - radius_, .normal = away / distance};

  const Vec3 depths = halfSize_ - glm::abs(point);
  int axis = 1;
  for (const int other : {0, 2}) {
    if (depths[other] < depths[axis]) axis = other;
  }
  Vec3 normal{0.0};
  normal[axis] = std::copysign(1.0, point[axis]);
  return {.distance = -depths[axis] - radius_, .normal = normal};
}

Cut RoundedBox::cutBelow(const Plane& plane) const {
  const SolidCut cut = cutSolid(*this, plane);
  return {.volume = cut.volume, .area = cut.area};
}

}  // namespace decant
