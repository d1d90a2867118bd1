#include "solvers/vessel/hand/stance.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/quaternion_trigonometric.hpp>

#include "geometry/pouring_lip.h"
#include "geometry/wet_mouth.h"
#include "laws/outflow.h"
#include "solvers/vessel/rim_flow.h"

namespace decant {
namespace {

constexpr double kDegree = kPi / 180.0;
// How far short of pouring a vessel is carried.
constexpr double kShortOfPouring = 8.0 * kDegree;
// In radii of the target's mouth: the lip is this far short of its middle, the fastest stream is
// thrown this far, and half its width is no more than this.
constexpr double kLipSetBack = 0.45;
constexpr double kLongestThrow = 1.1;
constexpr double kWidestStream = 0.75;
// The square of the stream's speed is at most this share of gravity times the vessel's radius.
constexpr double kBriskest = 0.1;
constexpr double kSlowestFlow = 3e-6;  // m³/s
constexpr double kRounding = 1e-6;

/// The shortest turn that takes one unit vector to another; about `axis` if they are opposite.
Quat turnOnto(const Vec3& from, const Vec3& to, const Vec3& axis) {
  const Vec3 normal = glm::cross(from, to);
  return glm::angleAxis(std::atan2(glm::length(normal), glm::dot(from, to)),
                        directionOr(normal, axis));
}

/// How deep a hand lets liquid stand over a mouth's lip, m.
double deepestHead(const Shape& shape, std::size_t mouth) {
  // With no other way in, air has to get in over the stream.
  const double radii = shape.mouths().size() > 1 ? 2.5 : 0.9;
  return std::min(radii * std::sqrt(shape.mouths()[mouth].area / kPi), 0.3 * shape.bounds().radius);
}

}  // namespace

Vec3 inletCenterOf(const Vessel& vessel) {
  const Mouth& mouth = vessel.shape().mouths()[inletOf(vessel.shape(), vessel.state().closed)];
  return vessel.state().motion.destination().toWorld(mouth.center);
}

Sphere inletIn(const Vessel& vessel) {
  const Shape& shape = vessel.shape();
  const std::size_t mouth = inletOf(shape, vessel.state().closed);
  Range radii;
  for (const RimEdge& edge : wholeRim(shape, mouth)) {
    radii.include(glm::length(alongPlane(edge.middle() - shape.mouths()[mouth].center, kUnitY)));
  }
  return {.center = inletCenterOf(vessel), .radius = radii.low};
}

Stance Stance::facing(const Vessel& vessel, const Vessel& target, const Vec3& up) {
  const Shape& shape = vessel.shape();
  const Pose& pose = vessel.state().motion.stepEnd();
  const PouringLip lip = pouringLipOf(shape, vessel.state().closed);
  const Vec3 anyWay = basisAcross(up).u;
  Stance stance{.upright = turnOnto(pose.directionToWorld(kUnitY), up, anyWay) * pose.rotation,
                .up = up,
                .mouth = static_cast<std::uint32_t>(lip.mouth)};
  const Vec3 toTarget = inletCenterOf(target) - pose.toWorld(shape.bounds().center);
  stance.forward = directionOr(alongPlane(toTarget, up), anyWay);
  if (lip.tip) {
    const Vec3 out = stance.upright * (*lip.tip - shape.mouths()[inletOf(shape, false)].center);
    const Vec3 heading = directionOr(alongPlane(out, up), stance.forward);
    stance.upright = turnOnto(heading, stance.forward, up) * stance.upright;
    return stance;
  }
  // A straight lip lets a sheet go along all of its length, so the foremost corner is turned to the
  // front. A round lip's foremost point is there already.
  const Vec3 backward = glm::conjugate(stance.upright) * -stance.forward;
  const Vec3 out = shape.lowestRimPoint(lip.mouth, backward) - shape.mouths()[lip.mouth].center;
  const Vec3 heading = directionOr(alongPlane(stance.upright * out, up), stance.forward);
  if (glm::distance(heading, stance.forward) > kRounding) {
    stance.upright = turnOnto(heading, stance.forward, up) * stance.upright;
  }
  return stance;
}

void Stance::aim(const Vessel& vessel, const Vessel& target, double volume, double gravity,
                 const ObstacleAvoider& avoider) {
  const Shape& shape = vessel.shape();
  const Sphere inlet = inletIn(target);
  const double left = std::max(vessel.layers().bulk() - volume, 0.0);
  fitHead(vessel, volume, gravity, inlet.radius, 0.0);
  const double first = safeTilt(vessel);
  // The last of it needs a slope to run down.
  mostTilt =
      std::min(tiltFor(shape, left, 1.5 * mostHead), tiltFor(shape, left, 0.0) + 25.0 * kDegree);
  mostTilt = std::min(mostTilt + 2.0 * kDegree, kSteepest);

  const Vec3 slanted = poseAt(std::max(first, 20.0 * kDegree)).directionToLocal(up);
  const Mouth& opening = shape.mouths()[mouth];
  lip = shape.lowestRimPoint(mouth, slanted);
  lip += directionOr(alongPlane(lip - opening.center, opening.normal), Vec3{0.0}) *
         opening.lipWidth.value_or(vessel.state().wallThickness);

  lipPlace = inlet.center - forward * (kLipSetBack * inlet.radius);
  constexpr int kTilts = 6;
  double rise = 0.0;
  for (int i = 0; i <= kTilts; ++i) {
    rise = std::max(rise, avoider.riseFrom(poseAt(first + (mostTilt - first) * i / kTilts)));
  }
  lipPlace += up * rise;
  fitHead(vessel, volume, gravity, inlet.radius, rise);
}

void Stance::fitHead(const Vessel& vessel, double volume, double gravity, double inletRadius,
                     double drop) {
  const Shape& shape = vessel.shape();
  const Mouth& opening = shape.mouths()[mouth];
  const Medium& medium = vessel.layers().top().medium;
  mostHead = deepestHead(shape, mouth);
  const Vec3 across = glm::conjugate(upright) * glm::cross(up, forward);
  const double halfway = vessel.layers().bulk() - 0.5 * volume;
  WetMouth wet;
  for (int attempt = 0; attempt < 20; ++attempt, mostHead *= 0.87) {
    const Plane surface = surfaceAt(shape, tiltFor(shape, halfway, mostHead), mostHead);
    wet.measure(shape, mouth, surface);
    const double flow =
        rimFlow(opening, wet, {.surface = surface, .gravity = gravity, .medium = medium});
    const double speed = flow / std::max(streamSection(opening, wet, surface), 1e-30);
    Range sideways;
    for (const RimEdge& edge : wet.rim) sideways.include(glm::dot(edge.middle(), across));
    const double halfWidth = 0.5 * std::sqrt(kDischargeCoefficient) * sideways.size();
    // A sheet so slow that the pour would drag on has time to draw in as it falls.
    const bool fits =
        (halfWidth < kWidestStream * inletRadius || flow < kSlowestFlow) &&
        speed * std::sqrt(2.0 * (drop + mostHead) / gravity) < kLongestThrow * inletRadius &&
        square(speed) < kBriskest * gravity * shape.bounds().radius;
    if (fits && keepsOtherMouthsDry(vessel, surface)) return;
  }
}

double Stance::fastestFlow(const Vessel& vessel, double volume, double gravity) const {
  const Shape& shape = vessel.shape();
  const double head = deepestHead(shape, mouth);
  const double halfway = vessel.layers().bulk() - 0.5 * volume;
  const Plane surface = surfaceAt(shape, tiltFor(shape, halfway, head), head);
  WetMouth wet;
  wet.measure(shape, mouth, surface);
  return rimFlow(shape.mouths()[mouth], wet,
                 {.surface = surface, .gravity = gravity, .medium = vessel.layers().top().medium});
}

bool Stance::keepsOtherMouthsDry(const Vessel& vessel, const Plane& surface) const {
  const Shape& shape = vessel.shape();
  for (std::size_t other = 0; other < shape.mouths().size(); ++other) {
    if (other == mouth || (vessel.state().closed && shape.mouths()[other].hasLid)) continue;
    if (surface.depthOf(shape.lowestRimPoint(other, surface.up)) > -mostHead) return false;
  }
  return true;
}

Pose Stance::poseAt(double tilt) const {
  const Quat rotation = glm::angleAxis(tilt, glm::cross(up, forward)) * upright;
  return {.position = lipPlace - rotation * lip, .rotation = rotation};
}

Plane Stance::surfaceAt(const Shape& shape, double tilt, double head) const {
  const Vec3 local = glm::conjugate(upright) * (up * std::cos(tilt) - forward * std::sin(tilt));
  return {.up = local, .height = glm::dot(local, shape.lowestRimPoint(mouth, local)) + head};
}

double Stance::tiltFor(const Shape& shape, double volume, double head) const {
  const auto roomAt = [&](double tilt) {
    return shape.cutBelow(surfaceAt(shape, tilt, head)).volume - volume;
  };
  double low = 0.0;
  double high = mostTilt;
  double lowRoom = 0.0;
  double highRoom = 0.0;
  for (int halving = 0; halving < 9; ++halving) {
    const double middle = 0.5 * (low + high);
    const double room = roomAt(middle);
    const bool holds = room > 1e-9 * shape.volume();
    (holds ? low : high) = middle;
    (holds ? lowRoom : highRoom) = room;
  }
  if (low == 0.0 || high == mostTilt) return low == 0.0 ? low : high;
  return glm::mix(low, high, std::min(lowRoom / (lowRoom - highRoom), 1.0));
}

double Stance::safeTilt(const Vessel& vessel) const {
  return std::max(tiltFor(vessel.shape(), vessel.layers().bulk(), 0.0) - kShortOfPouring, 0.0);
}

}  // namespace decant
