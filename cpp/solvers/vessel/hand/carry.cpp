#include "solvers/vessel/hand/carry.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/motion.h"
#include "solvers/vessel/hand/stance.h"
#include "solvers/vessel/hand/turns.h"

namespace decant {
namespace {

// With less gravity than the Moon's, m/s², a careful hand would be too slow to use.
constexpr double kLeastGravity = 1.6;
// Accelerations, as shares of gravity. Sideways it takes the first at which the liquid would not
// spill if it leaned twice as far.
constexpr double kRaisingShare = 0.45;
constexpr std::array kLeans{0.4, 0.28, 0.2, 0.14, 0.1, 0.07};
constexpr double kTurningPush = 7.0;  // rad/beat²
// How fast it closes the last of a gap, 1/s.
constexpr double kMovingRate = 9.0;
constexpr double kTurningRate = 6.0;
// It is held this many gaps over the table, and climbs over things in steps of this many radii.
constexpr double kHover = 1.5;
constexpr double kClimbingStep = 0.2;
constexpr int kMostClimbingSteps = 24;
// The pointer has come all the way once it has crossed this share of a vessel's reach.
constexpr double kWholeApproach = 0.7;

/// The velocity after a step, of something that chases a goal and can always stop at it.
Vec3 chase(const Vec3& gap, const Vec3& velocity, double rate, double most, double dt) {
  const double distance = glm::length(gap);
  const double quick = std::min(rate, 0.25 / dt);
  const double speed = std::min(quick * distance, std::sqrt(most * distance));
  const Vec3 push = (directionOr(gap, Vec3{0.0}) * speed - velocity) * (4.0 * quick);
  return velocity + push * (dt * most / std::max(glm::length(push), most));
}

double safeLean(const Vessel& vessel, const Pose& pose, const Grip& grip, const Vec3& up) {
  const auto spillsAt = [&](double lean) {
    const Vec3 felt = glm::normalize(up + grip.side * lean);
    return spills(vessel, pose.directionToLocal(felt), vessel.state().waves.meanGravity() + 1e-3);
  };
  if (vessel.layers().empty()) return kLeans.front();
  return *std::ranges::find_if(kLeans.begin(), kLeans.end() - 1, [&](double lean) {
    return !spillsAt(2.0 * lean) && !spillsAt(-2.0 * lean);
  });
}

/// Half a shape's width, and its height, m.
Vec2 sizeOf(const Shape& shape) {
  const double width = std::max(shape.heightsAlong({1.0, 0.0, 0.0}).size(),
                                shape.heightsAlong({0.0, 0.0, 1.0}).size());
  return {0.5 * width, shape.heightsAlong(kUnitY).size()};
}

}  // namespace

double Grip::nearnessTo(const Vessel& other, const Vessel& held, const Pose& home,
                        const Vec3& up) const {
  const Vec3 middle = home.directionToWorld(held.shape().bounds().center);
  const Vec3 mouth = inletCenterOf(other, other.state().motion.destination()) - middle;
  const Vec2 size = sizeOf(held.shape());
  const double span = size.x + sizeOf(other.shape()).x + 0.6 * size.y;
  if (std::abs(glm::dot(mouth - goal, glm::cross(side, up))) > span) return 0.0;
  // Merely picking it up beside the other is not an approach.
  const double reach = std::min(span, 0.9 * std::abs(glm::dot(mouth - start, side)));
  const double distance = std::abs(glm::dot(mouth - goal, side));
  return distance < reach ? std::min((1.0 - distance / reach) / kWholeApproach, 1.0) : 0.0;
}

void Carry::look(const Vessel& vessel, const Pose& pose, const Pose& home, const Grip& grip,
                 FreeSpace& space) {
  const Vec3 up = space.up();
  const Vec3 pivot = vessel.shape().bounds().center;
  const Vec3 here = pose.toWorld(pivot);
  const Vec3 travel = grip.goal + home.directionToWorld(pivot) - here;
  const Quat wanted = turnBy(grip.tilt) * home.rotation;
  // It is the share `along` of the way across and turned, and `rise` higher than it is now.
  const auto poseAt = [&](double along, double rise) {
    return poseAbout(pivot, here + alongPlane(travel, up) * along + up * rise,
                     glm::slerp(pose.rotation, wanted, along));
  };
  const auto shareAcross = [&](double rise) {
    return space.clearShareOf([&](double along) { return poseAt(along, rise); });
  };
  const auto shareUp = [&](double rise) {
    return space.clearShareOf([&](double share) { return poseAt(0.0, share * rise); });
  };

  // It climbs over what stands in its way. What is in another hand will pass, and is waited for.
  space.heedsClaims = false;
  const double least = std::max(glm::dot(travel, up),
                                glm::dot(home.toWorld(pivot) - here, up) + kHover * space.gap());
  double rise = least;
  for (int step = 0; step <= kMostClimbingSteps; ++step) {
    const double tried = least + step * kClimbingStep * space.outline().radius();
    const bool isClear = !space.blockerAt(poseAt(1.0, tried)) &&
                         !space.blockerAt(poseAt(0.0, tried)) && shareAcross(tried) >= 1.0;
    if (!isClear) continue;
    if (shareUp(tried) >= 1.0) rise = tried;
    break;
  }
  space.heedsClaims = true;
  double along = shareAcross(0.0);
  rise *= shareUp(rise);
  // Either way may be clear, and still not both at once.
  const double both =
      space.clearShareOf([&](double share) { return poseAt(share * along, share * rise); });
  (rise > 0.0 ? along : rise) *= both;
  aim_ = poseAt(along, rise);
  lean_ = safeLean(vessel, pose, grip, up);
}

Pose Carry::step(const Vessel& vessel, const Pose& pose, const Vec3& up, const Tempo& tempo,
                 double dt) {
  const Vec3 pivot = vessel.shape().bounds().center;
  const double gravity = std::max(tempo.gravity, kLeastGravity);
  const Vec3 gap = aim_.toWorld(pivot) - pose.toWorld(pivot);
  const Vec3 level = alongPlane(velocity_.linear, up);
  velocity_.linear = chase(alongPlane(gap, up), level, kMovingRate, lean_ * gravity, dt) +
                     chase(up * glm::dot(gap, up), velocity_.linear - level, kMovingRate,
                           kRaisingShare * gravity, dt);
  const double push = kTurningPush * gravity / (tempo.gravity * square(tempo.beat));
  velocity_.angular =
      chase(turnBetween(pose.rotation, aim_.rotation), velocity_.angular, kTurningRate, push, dt);
  return poseAbout(pivot, pose.toWorld(pivot) + velocity_.linear * dt,
                   glm::normalize(turnBy(velocity_.angular * dt) * pose.rotation));
}

Pose placeToStand(const Vec3& goal, const Pose& home, FreeSpace& space) {
  const Vec3 shift = alongPlane(goal - home.position, space.up());
  const auto shifted = [&](const Vec3& by) {
    return Pose{.position = home.position + by, .rotation = home.rotation};
  };
  // It needs a little more room than it takes up, to come down in.
  const Vec3 spare = directionOr(shift, Vec3{0.0}) * (2.0 * space.gap());
  const bool isFree = std::ranges::none_of(std::array{-1.0, 0.0, 1.0}, [&](double side) {
    return space.blockerAt(shifted(shift + side * spare)).has_value();
  });
  const bool isBorne = space.bears(shifted(shift)) || !space.bears(home);
  return isFree && isBorne ? shifted(shift) : home;
}

}  // namespace decant
