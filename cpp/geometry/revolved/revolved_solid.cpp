#include "geometry/revolved/revolved_solid.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "geometry/revolved/frustum_cut.h"

namespace decant {
namespace {

// Neighbouring cones overlap by this much, so that rounding opens no crack between them. m.
constexpr double kOverlap = 1e-9;

Vec2 acrossAxis(const Vec3& v) { return {v.x, v.z}; }

Vec2 toProfile(const Vec3& point) { return {glm::length(acrossAxis(point)), point.y}; }

/// A (radial, axial) direction, at the point's angle round the axis.
Vec3 directionAt(const Vec3& point, const Vec2& direction) {
  const Vec3 radial = directionOr({point.x, 0.0, point.z}, {1.0, 0.0, 0.0});
  return radial * direction.x + kUnitY * direction.y;
}

/// The radii and heights that a straight path visits.
Box<Vec2> sweptBox(const Vec3& from, const Vec3& to) {
  Box<Vec2> box;
  box.include(toProfile(from));
  box.include(toProfile(to));
  const Vec2 path = acrossAxis(to - from);
  const double toClosest = -glm::dot(acrossAxis(from), path);
  if (toClosest > 0.0 && toClosest < glm::dot(path, path)) {
    box.include(toProfile(from + (to - from) * (toClosest / glm::dot(path, path))));
  }
  return box;
}

}  // namespace

RevolvedSolid::RevolvedSolid(std::initializer_list<Profile> outlines) {
  Range heights;
  for (const Profile& outline : outlines) {
    const auto groupSize = static_cast<std::size_t>(std::sqrt(outline.size())) + 1;
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
      const Vec2 from = outline[i];
      const Vec2 to = outline[i + 1];
      if (from == to) continue;
      if (groups_.empty() || groups_.back().cones.size() >= groupSize) groups_.emplace_back();
      const Box<Vec2> box{.low = glm::min(from, to) - kOverlap,
                          .high = glm::max(from, to) + kOverlap};
      Group& group = groups_.back();
      group.cones.push_back({.from = from,
                             .to = to,
                             .normal = outwardNormal(from, to),
                             .toShare = (to - from) / glm::dot(to - from, to - from),
                             .box = box});
      group.box.include(box.low);
      group.box.include(box.high);
      box_.include(box.low);
      box_.include(box.high);
    }
    for (const Vec2& point : outline) heights.include(point.y);
    outline_.insert(outline_.end(), outline.begin(), outline.end());
  }

  bounds_.center.y = 0.5 * (heights.low + heights.high);
  for (const Profile& outline : outlines) {
    for (const Vec2& point : outline) {
      bounds_.radius = std::max(bounds_.radius, glm::distance(point, {0.0, bounds_.center.y}));
    }
  }
}

std::optional<Hit> RevolvedSolid::Cone::trace(const Vec3& start, const Vec3& path) const {
  // On the cone, normal.x · radius = k0 + k1 t. Squaring gives a t² + 2b t + c = 0, whose
  // discriminant is written factored so that it stays accurate as the cone flattens.
  const Vec2 p = acrossAxis(start);
  const Vec2 d = acrossAxis(path);
  const double k0 = glm::dot(normal, from) - normal.y * start.y;
  const double k1 = -normal.y * path.y;
  const double slant = square(normal.x);
  const Vec2 spread = k0 * d - k1 * p;
  const double discriminant = slant * (glm::dot(spread, spread) - slant * square(cross2(p, d)));
  if (discriminant < 0.0) return std::nullopt;
  const double a = slant * glm::dot(d, d) - k1 * k1;
  const double b = slant * glm::dot(p, d) - k0 * k1;
  const double c = slant * glm::dot(p, p) - k0 * k0;
  const double q = -(b + std::copysign(std::sqrt(discriminant), b));

  // A line enters a cone once at most, so the first root that passes every check is the hit.
  const double length = glm::length(path);
  for (const double t : {q / a, c / q}) {
    const bool onPath = t * length >= -kOverlap && t <= 1.0;  // False for the NaN of 0/0.
    if (!onPath) continue;
    const Vec3 point = start + path * t;
    const Vec2 place = toProfile(point);
    const bool onCone =
        box.squaredDistanceTo(place) == 0.0 && std::abs(glm::dot(place - from, normal)) < kStandOff;
    const Vec3 outward = directionAt(point, normal);
    if (!onCone || glm::dot(outward, path) >= 0.0) continue;
    const double fraction = std::max(0.0, t - kStandOff / length);
    return Hit{.fraction = fraction, .point = start + path * fraction, .normal = outward};
  }
  return std::nullopt;
}

std::optional<Hit> RevolvedSolid::trace(const Vec3& from, const Vec3& to) const {
  if ((from.y > box_.high.y && to.y > box_.high.y) || (from.y < box_.low.y && to.y < box_.low.y)) {
    return std::nullopt;
  }
  const Box<Vec2> swept = sweptBox(from, to);
  if (swept.low.x > box_.high.x) return std::nullopt;
  std::optional<Hit> first;
  for (const Group& group : groups_) {
    if (!group.box.overlaps(swept)) continue;
    for (const Cone& cone : group.cones) {
      if (!cone.box.overlaps(swept)) continue;
      const std::optional<Hit> hit = cone.trace(from, to - from);
      if (hit && (!first || hit->fraction < first->fraction)) first = hit;
    }
  }
  return first;
}

Proximity RevolvedSolid::proximityWithin(const Vec3& point, double reach) const {
  constexpr Proximity kFar{.distance = kInfinity, .normal = kUnitY};
  const Vec2 place = toProfile(point);
  if (box_.squaredDistanceTo(place) > square(reach)) return kFar;
  const bool isInside = containsPlace(place);
  const double mostSquared = isInside ? kInfinity : square(reach + kOverlap);
  double leastSquared = mostSquared;
  Vec2 away{0.0};
  Vec2 faceNormal{0.0};
  const auto search = [&](const Group& group) {
    for (const Cone& cone : group.cones) {
      const Vec2 edge = cone.to - cone.from;
      const double t = glm::dot(place - cone.from, cone.toShare);
      const Vec2 gap = place - (cone.from + edge * std::clamp(t, 0.0, 1.0));
      if (glm::dot(gap, gap) >= leastSquared) continue;
      leastSquared = glm::dot(gap, gap);
      away = gap;
      faceNormal = cone.normal;
    }
  };

  // The nearest box first, which rules out most of the others.
  const auto boxDistance = [&](const Group& group) { return group.box.squaredDistanceTo(place); };
  const Group& likeliest = *std::ranges::min_element(groups_, {}, boxDistance);
  if (boxDistance(likeliest) > mostSquared) return kFar;
  search(likeliest);
  for (const Group& group : groups_) {
    if (&group != &likeliest && boxDistance(group) < leastSquared) search(group);
  }

  if (leastSquared == mostSquared) return kFar;
  const double distance = std::sqrt(leastSquared) * (isInside ? -1.0 : 1.0);
  const Vec2 normal = std::abs(distance) > kOverlap ? away / distance : faceNormal;
  return {.distance = distance, .normal = directionAt(point, normal)};
}

Cut RevolvedSolid::cutBelow(const Plane& plane) const { return cutFrustums(outline_, plane); }

bool RevolvedSolid::contains(const Vec3& point) const {
  return point.y <= box_.high.y && containsPlace(toProfile(point));
}

bool RevolvedSolid::containsPlace(const Vec2& place) const {
  if (place.x > box_.high.x) return false;
  // Counts the cones that a ray meets on its way out from the axis.
  const Box<Vec2> ray{.low = place, .high = {kInfinity, place.y}};
  bool inside = false;
  for (const Group& group : groups_) {
    if (!group.box.overlaps(ray)) continue;
    for (const Cone& cone : group.cones) {
      if ((cone.from.y <= place.y) == (cone.to.y <= place.y)) continue;
      const double t = (place.y - cone.from.y) / (cone.to.y - cone.from.y);
      if (place.x < cone.from.x + (cone.to.x - cone.from.x) * t) inside = !inside;
    }
  }
  return inside;
}

}  // namespace decant
