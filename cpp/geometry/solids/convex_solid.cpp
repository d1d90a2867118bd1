#include "geometry/solids/convex_solid.h"

#include <algorithm>
#include <limits>

namespace decant {

std::optional<Hit> ConvexSolid::trace(const Vec3& from, const Vec3& to) const {
  // The part of the path that is behind every face (Cyrus and Beck 1978).
  Range within{.low = 0.0, .high = 1.0};
  const Plane* entry = nullptr;
  for (const Plane& face : planes_) {
    const double before = face.depthOf(from);
    const double after = face.depthOf(to);
    if (before <= 0.0 && after <= 0.0) return std::nullopt;
    if (after < 0.0) {
      within.high = std::min(within.high, before / (before - after));
    } else if (before <= 0.0 && before / (before - after) >= within.low) {
      within.low = before / (before - after);
      entry = &face;
    }
  }
  if (within.low > within.high || (entry == nullptr && within.high < 1.0)) return std::nullopt;
  const Plane& face = entry != nullptr ? *entry : planeFacing(from);
  const Vec3 point = from + (to - from) * within.low;
  return Hit{.fraction = within.low,
             .point = point + face.up * (face.depthOf(point) + kStandOff),
             .normal = face.up};
}

Proximity ConvexSolid::proximity(const Vec3& point) const {
  return roughProximity(point, kInfinity);
}

Proximity ConvexSolid::roughProximity(const Vec3& point, double exactWithin) const {
  const Plane& face = planeFacing(point);
  const double depth = face.depthOf(point);
  if (depth >= 0.0 || -depth > exactWithin) return {.distance = -depth, .normal = face.up};
  const Vec3 away = point - surface_.nearest(point).point;
  return {.distance = glm::length(away), .normal = directionOr(away, face.up)};
}

Cut ConvexSolid::cutBelow(const Plane& plane) const {
  const SolidCut whole = cut(plane);
  return {.volume = whole.volume, .area = whole.area};
}

SolidCut ConvexSolid::cut(const Plane& plane) const {
  Range depths;
  for (const Vec3& corner : corners()) depths.include(plane.depthOf(corner));
  if (depths.high <= 0.0) return {};
  if (depths.low >= 0.0) return {{.volume = volume_}};
  SolidCut cut;
  Facet face{.count = 3};
  const TriangleMesh& hull = surface_.mesh();
  for (const Triangle& triangle : hull.triangles) {
    for (std::size_t i = 0; i < 3; ++i) face.corners[i] = hull.points[triangle[i]];
    cut.addFace(face, plane);
  }
  return cut;
}

const Plane& ConvexSolid::planeFacing(const Vec3& point) const {
  const Vec3f place{point};
  Float4 most = -std::numeric_limits<float>::infinity();
  Float4 numbers{0.0F, 1.0F, 2.0F, 3.0F};
  Float4 found;
  for (const PlaneLanes& four : packedPlanes_) {
    const Float4 outside = (four.x * place.x + four.y * place.y) + (four.z * place.z - four.height);
    found = select(most < outside, numbers, found);
    most = max(most, outside);
    numbers += float{kLaneCount};
  }
  std::size_t best = 0;
  for (std::size_t lane = 1; lane < kLaneCount; ++lane) {
    if (most[lane] > most[best]) best = lane;
  }
  return planes_[std::min(static_cast<std::size_t>(found[best]), planes_.size() - 1)];
}

}  // namespace decant
