#include "geometry/mesh/mesh_collider.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/winding.h"

namespace decant {
namespace {

// Triangles overlap by this share of themselves, so that rounding opens no crack between them.
constexpr double kOverlap = 1e-9;

/// The fraction of `path` at which it crosses the triangle, or infinity (Möller and Trumbore 1997).
double crossingOf(const Corners& corners, const Vec3& from, const Vec3& path, bool frontOnly) {
  const Vec3 a = corners[1] - corners[0];
  const Vec3 b = corners[2] - corners[0];
  const Vec3 across = glm::cross(path, b);
  const double closing = glm::dot(a, across);
  if (closing == 0.0 || (frontOnly && closing < 0.0)) return kInfinity;
  const Vec3 arm = from - corners[0];
  const double u = glm::dot(arm, across) / closing;
  if (u < -kOverlap || u > 1.0 + kOverlap) return kInfinity;
  const Vec3 moment = glm::cross(arm, a);
  const double v = glm::dot(path, moment) / closing;
  if (v < -kOverlap || u + v > 1.0 + kOverlap) return kInfinity;
  const double fraction = glm::dot(b, moment) / closing;
  return fraction >= 0.0 ? fraction : kInfinity;
}

Vec3 nearestOn(const Corners& corners, const Vec3& point) {
  const Vec3 normal = areaOf(corners);
  double leastSquared = kInfinity;
  Vec3 nearest{0.0};
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 edge = corners[(i + 1) % 3] - corners[i];
    const Vec3 arm = point - corners[i];
    // Only an edge that has the point outside it can hold the nearest point.
    if (glm::dot(glm::cross(edge, arm), normal) > 0.0) continue;
    const double along = glm::dot(arm, edge) / std::max(glm::dot(edge, edge), 1e-300);
    const Vec3 gap = arm - edge * std::clamp(along, 0.0, 1.0);
    if (glm::dot(gap, gap) >= leastSquared) continue;
    leastSquared = glm::dot(gap, gap);
    nearest = point - gap;
  }
  if (leastSquared < kInfinity) return nearest;
  return point - normal * (glm::dot(point - corners[0], normal) / glm::dot(normal, normal));
}

/// 1 if a ray from the origin along +x leaves through the triangle's back, -1 if it enters through
/// its front, else 0.
int exitsAlongX(const Corners& corners) {
  const int winding = windingAboutX(corners);
  return winding != 0 && winding * glm::dot(areaOf(corners), corners[0]) > 0.0 ? winding : 0;
}

}  // namespace

[[clang::minsize]] MeshCollider::MeshCollider(Barrier barrier)
    : MeshCollider(of(std::move(barrier)).finish()) {}

[[clang::minsize]] Task<MeshCollider> MeshCollider::of(Barrier barrier) {
  MeshCollider made;
  made.barrier_ = std::move(barrier);
  const TriangleMesh& mesh = made.mesh();
  if (mesh.points.empty()) co_return made;
  const auto [low, high] = mesh.box();
  auto& [center, radius] = made.bounds_;
  center = 0.5 * (low + high);
  for (const Vec3& point : mesh.points) radius = std::max(radius, glm::distance(point, center));
  made.tree_ = co_await BoxTree::over(mesh);
  made.sieve_ = co_await WideTree::over(mesh, made.tree_, made.bounds_);
  co_return made;
}

MeshCollider::Crossing MeshCollider::firstCrossing(const Vec3& from, const Vec3& to,
                                                   std::uint32_t oneSided) const {
  const Vec3 path = to - from;
  Crossing first;
  sieve_.visitAlong(from, to, first.fraction, [&](std::uint32_t t) {
    const double fraction = crossingOf(mesh().corners(t), from, path, t < oneSided);
    if (fraction <= first.fraction) first = {.triangle = t, .fraction = fraction};
  });
  return first;
}

std::optional<Hit> MeshCollider::trace(const Vec3& from, const Vec3& to) const {
  const Crossing first = firstCrossing(from, to, barrier_.solidCount);
  if (!first.exists()) return std::nullopt;
  const Vec3 normal = normalOf(first.triangle);
  const double closing = glm::dot(normal, from - to);
  const double fraction = std::max(0.0, first.fraction - kStandOff / std::abs(closing));
  return Hit{.fraction = fraction,
             .point = from + (to - from) * fraction,
             .normal = closing > 0.0 ? normal : -normal};
}

MeshCollider::Nearest MeshCollider::nearest(const Vec3& point, double reach) const {
  Nearest found;
  double leastSquared = square(reach);
  sieve_.visitNear(point, reach, [&](std::uint32_t t) {
    const Vec3 onIt = nearestOn(mesh().corners(t), point);
    const double squared = glm::dot(point - onIt, point - onIt);
    if (squared >= leastSquared) return;
    leastSquared = squared;
    reach = std::sqrt(squared);
    found = {.triangle = t, .point = onIt};
  });
  return found;
}

Proximity MeshCollider::proximityWithin(const Vec3& point, double reach) const {
  const auto [triangle, onIt] = nearest(point, reach);
  if (triangle == kNoIndex) return {.distance = kInfinity, .normal = kUnitY};
  const double distance = glm::distance(point, onIt);
  const Vec3 facing = normalOf(triangle);
  // Over its nearest face, a point could only be inside where two solids overlap, or by a narrow
  // crack. A caller that gives a reach has ruled that out.
  const bool isOverFace = reach < kInfinity && glm::dot(point - onIt, facing) > 0.5 * distance;
  const double sign = !isOverFace && contains(point) ? -1.0 : 1.0;
  return {.distance = sign * distance, .normal = directionOr(sign * (point - onIt), facing)};
}

Cut MeshCollider::cutBelow(const Plane& plane) const {
  if (barrier_.solidCount == 0) return {};
  if (!cutter_) cutter_.emplace(mesh(), tree_, barrier_.solidCount);
  return cutter_->cutBelow(plane);
}

int MeshCollider::windingAt(const Vec3& point) const {
  const Vec3 arm = point - bounds_.center;
  if (barrier_.solidCount == 0 || glm::dot(arm, arm) > square(bounds_.radius)) return 0;
  // The ray goes outwards along x or z, which passes few triangles of an upright vessel.
  const int along = std::abs(arm.x) > std::abs(arm.z) ? 0 : 2;
  const double sign = std::copysign(1.0, arm[along]);
  Vec3 beyond = point;
  beyond[along] = bounds_.center[along] + sign * bounds_.radius;
  // Turned about y, so that the ray is +x.
  const auto turned = [&](const Vec3& corner) {
    const Vec3 p = corner - point;
    return along == 0 ? Vec3{sign * p.x, p.y, sign * p.z} : Vec3{sign * p.z, p.y, -sign * p.x};
  };
  int exits = 0;
  sieve_.visitAlong(point, beyond, 1.0, [&](std::uint32_t t) {
    if (t >= barrier_.solidCount) return;
    const auto [a, b, c] = mesh().corners(t);
    exits += exitsAlongX({turned(a), turned(b), turned(c)});
  });
  return exits;
}

double MeshCollider::leastAlong(const Vec3& up) const {
  const auto lowestOf = [&up](const Box<Vec3>& box) {
    const Vec3 heights = glm::min(up * box.low, up * box.high);
    return heights.x + heights.y + heights.z;
  };
  double least = kInfinity;
  tree_.visitLeast(lowestOf, least, [&](std::uint32_t t) {
    for (const Vec3& corner : mesh().corners(t)) least = std::min(least, glm::dot(up, corner));
  });
  return least;
}

Vec3 MeshCollider::normalOf(std::uint32_t triangle) const {
  const Vec3 area = areaOf(mesh().corners(triangle));
  return area == Vec3{0.0} ? kUnitY : glm::normalize(area);
}

}  // namespace decant
