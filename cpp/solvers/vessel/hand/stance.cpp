#include "solvers/vessel/hand/stance.h"

#include <algorithm>
#include <cmath>

#include "geometry/pouring_lip.h"
#include "laws/spreading.h"
#include "solvers/vessel/hand/tempo.h"
#include "solvers/vessel/hand/turns.h"

namespace decant {
namespace {

constexpr double kDegree = kPi / 180.0;
// A vessel is carried this far short of pouring, or with its liquid this share of its radius under
// the lip if that is less.
constexpr double kShortOfPouring = 5.0 * kDegree;
constexpr double kFreeboardShare = 0.04;
// The last of the liquid needs a slope to run down, of up to this much.
constexpr double kDrainingSlope = 15.0 * kDegree;
// This share of a pour may leave before its stream is aimed, as it does from a brimming glass.
constexpr double kUnaimedShare = 0.001;
constexpr double kRounding = 1e-6;

bool isOpen(const Vessel& vessel, std::size_t mouth) {
  return !(vessel.state().closed && vessel.shape().mouths()[mouth].hasLid);
}

/// How deep a hand lets liquid stand over a mouth's lip, m.
double deepestHead(const Shape& shape, std::size_t mouth) {
  // With no other way in, air has to get in over the stream.
  const double radii = shape.mouths().size() > 1 ? 3.5 : 1.4;
  return std::min(radii * std::sqrt(shape.mouths()[mouth].area / kPi), 0.2 * shape.bounds().radius);
}

/// The tilt at which a vessel keeps least while it pours by one lip alone, and what it keeps.
struct Emptiest {
  double tilt = Stance::kSteepest;
  double dregs = kInfinity;  ///< m³.
};

Emptiest emptiestOf(const Stance& stance, const Vessel& vessel) {
  constexpr int kTilts = 24;
  const Shape& shape = vessel.shape();
  Emptiest best;
  for (int i = kTilts; i >= 0; --i) {
    const double tilt = Stance::kSteepest * i / kTilts;
    const Plane surface = stance.surfaceAt(shape, tilt, 0.0);
    if (!stance.keepsOtherMouthsDry(vessel, surface, 0.0)) continue;
    const double dregs = shape.cutBelow(surface).volume;
    if (dregs < 1e-3 * shape.volume()) return {.tilt = tilt, .dregs = 0.0};
    if (dregs < best.dregs) best = {.tilt = tilt, .dregs = dregs};
  }
  return best;
}

}  // namespace

Vec3 inletCenterOf(const Vessel& vessel, const Pose& pose) {
  return pose.toWorld(
      vessel.shape().mouths()[inletOf(vessel.shape(), vessel.state().closed)].center);
}

Sphere inletIn(const Vessel& vessel, const Pose& pose, const Vec3& up) {
  const Shape& shape = vessel.shape();
  const Vec3 center = inletCenterOf(vessel, pose);
  Range radii;
  for (const RimEdge& edge : wholeRim(shape, inletOf(shape, vessel.state().closed))) {
    radii.include(glm::length(alongPlane(pose.toWorld(edge.middle()) - center, up)));
  }
  return {.center = center, .radius = radii.low};
}

Medium mediumIn(const Vessel& vessel) {
  if (!vessel.layers().empty()) return vessel.layers().top().medium;
  Medium thin;
  thin.density = 1000.0;
  thin.viscosity = 1e-3;
  thin.surfaceTension = 0.07;
  thin.contactAngle = 0.35;
  return thin;
}

bool spills(const Vessel& vessel, const Vec3& up, double gravity) {
  const Shape& shape = vessel.shape();
  double lowest = kInfinity;
  for (std::size_t mouth = 0; mouth < shape.mouths().size(); ++mouth) {
    if (isOpen(vessel, mouth)) {
      lowest = std::min(lowest, glm::dot(up, shape.lowestRimPoint(mouth, up)));
    }
  }
  if (lowest == kInfinity) return false;
  const double pinned = puddleDepth(mediumIn(vessel), gravity);
  return shape.liquidBelow({.up = up, .height = lowest + 0.5 * pinned}) < vessel.layers().bulk();
}

Stance Stance::facing(const Vessel& vessel, const Quat& rotation, const Vec3& up,
                      const Vec3& forward) {
  const Shape& shape = vessel.shape();
  const PouringLip lip = pouringLipOf(shape, vessel.state().closed);
  Stance stance{.upright = turnOnto(rotation * kUnitY, up, basisAcross(up).u) * rotation,
                .up = up,
                .forward = forward,
                .mouth = static_cast<std::uint32_t>(lip.mouth),
                .mostHead = deepestHead(shape, lip.mouth)};
  // A straight lip lets a sheet go along all of its length, so with no spout the foremost corner is
  // turned to the front. A round lip's foremost point is there already.
  const Vec3 backward = glm::conjugate(stance.upright) * -forward;
  const Vec3 out =
      lip.tip ? *lip.tip - shape.mouths()[inletOf(shape, false)].center
              : shape.lowestRimPoint(lip.mouth, backward) - shape.mouths()[lip.mouth].center;
  const Vec3 heading = directionOr(alongPlane(stance.upright * out, up), forward);
  if (glm::distance(heading, forward) > kRounding) {
    stance.upright = turnOnto(heading, forward, up) * stance.upright;
  }
  return stance;
}

void Stance::span(const Vessel& vessel, double volume, double gravity) {
  const Shape& shape = vessel.shape();
  const double held = vessel.layers().bulk();
  const double left = std::max(held - volume, 0.0);
  const double pinned = puddleDepth(mediumIn(vessel), gravity);
  mostHead = std::max(mostHead, 1.5 * pinned);
  // Further over, liquid would gather in a shoulder or leave by another mouth.
  const double steepest = mostTilt = std::max(emptiestOf(*this, vessel).tilt, 2.0 * kDegree);
  firstTilt = tiltFor(shape, held - kUnaimedShare * volume, vessel.layers().empty() ? 0.0 : pinned);
  // What surface tension holds behind the lip counts too, unless all is to go.
  const double last = tiltFor(shape, left, 0.0);
  const double enough = std::max(last + kDrainingSlope,
                                 left > 0.02 * held ? tiltFor(shape, left, 1.5 * pinned) : 0.0);
  mostTilt = std::min(std::min(tiltFor(shape, left, mostHead), enough) + 2.0 * kDegree, steepest);
  firstTilt = std::min(firstTilt, mostTilt - kDegree);
  lastTilt = mostTilt;

  // Tipping lowers the lip under the surface by half the pool's length for each radian.
  const Cut pool = shape.cutBelow(surfaceAt(shape, firstTilt, pinned));
  const double later = shape.cutBelow(surfaceAt(shape, firstTilt + kDegree, pinned)).volume;
  const double area = std::max(pool.area, kRounding * kRounding);
  lever = std::max((pool.volume - later) / (kDegree * area), std::sqrt(area / kPi));
  period = wavePeriod(0.55 * kPi / lever, pool.volume / area, gravity);

  const Mouth& opening = shape.mouths()[mouth];
  lip = shape.lowestRimPoint(mouth, surfaceAt(shape, std::max(firstTilt, 20.0 * kDegree), 0.0).up);
  lip += directionOr(alongPlane(lip - opening.center, opening.normal), Vec3{0.0}) *
         opening.lipWidth.value_or(vessel.state().wallThickness);
}

double Stance::mostToPour(const Vessel& vessel) const {
  const double held = vessel.layers().volume();
  return held - std::min(emptiestOf(*this, vessel).dregs, held);
}

bool Stance::keepsOtherMouthsDry(const Vessel& vessel, const Plane& surface, double margin) const {
  const Shape& shape = vessel.shape();
  for (std::size_t other = 0; other < shape.mouths().size(); ++other) {
    if (other == mouth || !isOpen(vessel, other)) continue;
    if (surface.depthOf(shape.lowestRimPoint(other, surface.up)) > -margin) return false;
  }
  return true;
}

Pose Stance::poseAt(double tilt) const {
  return poseAbout(lip, lipPlace, glm::angleAxis(tilt, glm::cross(up, forward)) * upright);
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
  const Shape& shape = vessel.shape();
  const double volume = vessel.layers().bulk();
  return std::max({tiltFor(shape, volume, 0.0) - care * kShortOfPouring,
                   tiltFor(shape, volume, -square(care) * kFreeboardShare * shape.bounds().radius),
                   leastTilt});
}

Range Stance::flowsAt(double tilt) const {
  const double share = (tilt - firstTilt) / std::max(mostTilt - firstTilt, kRounding);
  const double place = std::clamp(share, 0.0, 1.0 - kRounding) * (kStations - 1);
  const auto station = static_cast<std::size_t>(place);
  const auto between = [&](const auto& list) {
    return glm::mix(list[station], list[station + 1], glm::fract(place));
  };
  return {.low = between(flows.near), .high = between(flows.reach > 0.0 ? flows.far : flows.near)};
}

}  // namespace decant
