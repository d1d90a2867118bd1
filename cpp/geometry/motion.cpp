#include "geometry/motion.h"

#include <cmath>

namespace decant {

Vec3 turnBetween(const Quat& from, const Quat& to) {
  if (from == to) return Vec3{0.0};
  const Quat turn = to * glm::conjugate(from);
  const Vec3 axis{turn.x, turn.y, turn.z};
  const double angle = 2.0 * std::atan2(glm::length(axis), std::abs(turn.w));
  return directionOr(axis, Vec3{0.0}) * std::copysign(angle, turn.w);
}

Pose interpolate(const Pose& from, const Pose& to, double fraction) {
  if (fraction >= 1.0 || from == to) return to;
  return {.position = from.position + (to.position - from.position) * fraction,
          .rotation = glm::normalize(glm::slerp(from.rotation, to.rotation, fraction))};
}

Pose carried(const Pose& pose, const Pose& from, const Pose& to) {
  if (from == to) return pose;
  return {.position = to.toWorld(from.toLocal(pose.position)),
          .rotation = glm::normalize(to.rotation * glm::conjugate(from.rotation) * pose.rotation)};
}

Motion Motion::at(const Pose& pose) {
  Motion motion;
  motion.jumpTo(pose);
  return motion;
}

void Motion::jumpTo(const Pose& pose) {
  departure_ = destination_ = present_ = reached_ = stepStart_ = stepEnd_ = pose;
  travel_ = velocity_ = {};
}

void Motion::setUnderWay(const Pose& pose, double dt, double sinceStep) {
  destination_ = pose;
  velocity_ = {.linear = (pose.position - departure_.position) / dt,
               .angular = turnBetween(departure_.rotation, pose.rotation) / dt};
  stepStart_ = stepEnd_ = interpolate(departure_, pose, -sinceStep / dt);
  travel_ = {.linear = velocity_.linear * sinceStep, .angular = velocity_.angular * sinceStep};
}

void Motion::driveTo(const Pose& pose) {
  moveTo(pose, 1.0);
  departure_ = destination_ = pose;
}

void Motion::lead(double time) {
  const Quat spin{0.0, 0.5 * time * velocity_.angular};
  present_ = {.position = stepEnd_.position + velocity_.linear * time,
              .rotation = glm::normalize(stepEnd_.rotation + spin * stepEnd_.rotation)};
}

void Motion::endStep(const FramePoint& point, double dt) {
  moveTo(interpolate(departure_, destination_, point.fraction), point.speedScale);
  stepStart_ = stepEnd_;
  stepEnd_ = reached_;
  velocity_ = {.linear = travel_.linear / dt, .angular = travel_.angular / dt};
  travel_ = {};
}

void Motion::endFrame(double speedScale) {
  moveTo(destination_, speedScale);
  departure_ = present_ = destination_;
}

void Motion::moveTo(const Pose& pose, double speedScale) {
  travel_.linear += (pose.position - reached_.position) * speedScale;
  travel_.angular += turnBetween(reached_.rotation, pose.rotation) * speedScale;
  reached_ = pose;
}

Vec3 velocityGained(const Vec3& point, const Motion& from, const Motion& to) {
  const Vec3 armAfter = to.stepEnd().directionToWorld(from.stepEnd().toLocal(point));
  return to.velocity().at(armAfter) - from.velocity().at(point - from.stepEnd().position);
}

}  // namespace decant
