#include "geometry/revolved/revolved_shape.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "geometry/revolved/lathe_mesh.h"

namespace decant {
namespace {

// The wet arc is divided this finely however short it is, so the flow over it stays accurate.
constexpr int kWetRimEdges = 48;
// A wall needs two sides to be a solid. m.
constexpr double kThinnestWall = 1e-5;

double volumeWithin(const Profile& profile) {
  const double top = std::ranges::max(profile, {}, [](const Vec2& point) { return point.y; }).y;
  return cutFrustums(profile, {.up = kUnitY, .height = top}).volume;
}

Profile checked(Profile profile) {
  const auto isOffAxis = [](const Vec2& point) { return point.x > 0.0; };
  const bool sound =
      profile.size() >= 2 && profile.size() <= RevolvedShape::kMostPoints &&
      profile.front().x == 0.0 && std::all_of(profile.begin() + 1, profile.end(), isOffAxis) &&
      std::ranges::adjacent_find(profile) == profile.end() && volumeWithin(profile) > 0.0;
  if (!sound) {
    throw Error(ErrorCode::kInvalidArgument,
                "shape encloses no volume; give the inside of the vessel from bottom to rim.");
  }
  return profile;
}

Profile checkedOutside(Profile outside, const Vec2& rim) {
  const auto isInRange = [](const Vec2& point) { return point.x >= 0.0; };
  const bool sound = outside.size() >= 3 && outside.size() <= RevolvedShape::kMostPoints &&
                     outside.front() == rim && outside.back().x == 0.0 &&
                     std::ranges::all_of(outside, isInRange);
  if (!sound && !outside.empty()) {
    throw Error(ErrorCode::kInvalidArgument,
                "shape has a broken outside; run it from the rim to the axis.");
  }
  return outside;
}

/// How far an outside reaches out past the rim that it starts at, just under its top. m.
double lipWidthOf(const Profile& outside) {
  constexpr double kLipShare = 0.03;  // Of the rim's radius.
  const Vec2 rim = outside.front();
  const double under = rim.y - kLipShare * rim.x;
  double widest = rim.x;
  for (std::size_t i = 1; i < outside.size() && outside[i - 1].y > under; ++i) {
    const Vec2 from = outside[i - 1];
    const Vec2 to = outside[i];
    const double share = to.y < under ? (from.y - under) / (from.y - to.y) : 1.0;
    widest = std::max(widest, std::lerp(from.x, to.x, share));
  }
  return std::max(widest - rim.x, kThinnestWall);
}

Profile closedAtMouth(Profile profile) {
  profile.emplace_back(0.0, profile.back().y);
  return profile;
}

Mouth mouthAt(const Vec2& rim, const Profile& outside) {
  Mouth mouth{
      .center = {0.0, rim.y, 0.0}, .area = kPi * square(rim.x), .perimeter = 2.0 * kPi * rim.x};
  if (!outside.empty()) mouth.lipWidth = lipWidthOf(outside);
  return mouth;
}

/// Away from the axis, on the side that is lowest.
Vec3 downhill(const Vec3& up) { return directionOr({-up.x, 0.0, -up.z}, {1.0, 0.0, 0.0}); }

}  // namespace

RevolvedShape::RevolvedShape(Profile profile, Profile outside)
    : profile_(checked(std::move(profile))),
      outside_(checkedOutside(std::move(outside), profile_.back())),
      volume_(volumeWithin(profile_)),
      mouth_(mouthAt(profile_.back(), outside_)),
      cavity_({closedAtMouth(profile_)}),
      mesh_(latheMesh(profile_)) {}

Range RevolvedShape::heightsAlong(const Vec3& up) const {
  const double sine = std::sqrt(square(up.x) + square(up.z));
  Range heights;
  for (const Vec2& point : profile_) {
    heights.low = std::min(heights.low, up.y * point.y - sine * point.x);
    heights.high = std::max(heights.high, up.y * point.y + sine * point.x);
  }
  return heights;
}

Vec3 RevolvedShape::lowestRimPoint(std::size_t /*mouth*/, const Vec3& up) const {
  return mouth_.center + downhill(up) * profile_.back().x;
}

void RevolvedShape::rimBelow(std::size_t /*mouth*/, const Plane& plane,
                             std::vector<RimEdge>& edges) const {
  edges.clear();
  const Vec3 lowest = downhill(plane.up) * profile_.back().x;
  const Vec3 sideways = glm::cross(mouth_.normal, lowest);
  // At an angle φ round from the lowest point, the rim's depth is centerDepth + swing · cos φ.
  const double centerDepth = plane.depthOf(mouth_.center);
  const double swing = std::abs(glm::dot(plane.up, lowest));
  if (centerDepth + swing <= 0.0) return;
  const double halfArc = centerDepth >= swing ? kPi : std::acos(-centerDepth / swing);

  const double stride = 2.0 * halfArc / kWetRimEdges;
  const Vec2 turn{std::cos(stride), std::sin(stride)};
  Vec2 at{std::cos(halfArc), -std::sin(halfArc)};
  const auto point = [&] { return mouth_.center + lowest * at.x + sideways * at.y; };
  for (int i = 0; i < kWetRimEdges; ++i) {
    const Vec3 from = point();
    at = {at.x * turn.x - at.y * turn.y, at.x * turn.y + at.y * turn.x};
    edges.push_back({.from = from, .to = point()});
  }
}

std::size_t RevolvedShape::mostRimEdges() const { return kWetRimEdges; }

std::unique_ptr<Collider> RevolvedShape::makeWall(double thickness, bool shut) const {
  Profile inside = shut ? closedAtMouth(profile_) : profile_;
  thickness = std::max(thickness, kThinnestWall);
  const Vec2 rim = profile_.back();
  Profile outside(outside_.rbegin(), outside_.rend());
  if (outside.empty()) {
    outside = offsetProfile(inside, std::vector(inside.size() - 1, thickness));
    if (!shut) outside.push_back(rim);
  } else if (shut) {
    // The lid rests on the lip, so that the wall is nowhere pinched to a point.
    const Vec2 rest = glm::mix(rim, outside_[1], 0.5);
    outside.back() = rest;
    outside.insert(outside.end(), {{rest.x, rim.y + thickness}, {0.0, rim.y + thickness}});
  }
  std::ranges::reverse(inside);
  return std::make_unique<RevolvedSolid>(RevolvedSolid({outside, inside}));
}

}  // namespace decant
