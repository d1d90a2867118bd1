#include "solvers/vessel/waves/forcing_filter.h"

#include <cmath>
#include <numbers>

#include "laws/oscillator.h"

namespace decant {
namespace {

constexpr double kCutoff = 100.0;  // rad/s
// The rate of each of the two filters that give the mean felt gravity. It is so slow that shaking
// hardly moves the mean, and the modes need not be found again.
constexpr double kMeanRate = 3.0;  // rad/s
// In m/s or rad/s. The filter's decay would otherwise run on into numbers that are slow to work on.
constexpr double kNegligibleSpeed = 1e-12;

void smooth(const OscillatorStep& filter, const Vec3& input, Vec3& output, Vec3& rate) {
  Vec3 lag = output - input;
  filter.apply(lag, rate);
  if (glm::length(lag) + glm::length(rate) / kCutoff < kNegligibleSpeed) lag = rate = Vec3{0.0};
  output = input + lag;
}

}  // namespace

Forcing ForcingFilter::follow(const VesselKinematics& kinematics, double dt) {
  const Twist before = velocity_;
  const OscillatorStep filter(kCutoff, kCutoff / std::numbers::sqrt2, dt);
  smooth(filter, kinematics.velocity.linear, velocity_.linear, acceleration_.linear);
  smooth(filter, kinematics.velocity.angular, velocity_.angular, acceleration_.angular);

  const Vec3 lastUp = feltUp_;
  feltUp_ = kinematics.feltUp;
  const double catchUp = -std::expm1(-kMeanRate * dt);
  const Vec3 lift = feltUp_ * kinematics.feltGravity;
  if (kinematics.swinging != Vec3{0.0}) {
    const Quat turn = glm::normalize(Quat{1.0, kinematics.swinging * (0.5 * dt)});
    for (Vec3& slow : slowLifts_) slow = turn * slow;
  }
  slowLifts_[0] += (lift - slowLifts_[0]) * catchUp;
  slowLifts_[1] += (slowLifts_[0] - slowLifts_[1]) * catchUp;

  const Quat toLocal = glm::conjugate(kinematics.rotation);
  return {.up = toLocal * lastUp,
          .pivot = kinematics.pivot,
          .push = toLocal * (kinematics.gravity * dt - (velocity_.linear - before.linear)),
          .turning = toLocal * velocity_.angular,
          .turningChange = toLocal * (velocity_.angular - before.angular),
          .tilting = toLocal * ((feltUp_ - lastUp) / dt - glm::cross(velocity_.angular, feltUp_))};
}

Vec3 ForcingFilter::settleOn(const Vec3& feltUp, double feltGravity) {
  const Vec3 change = feltUp - feltUp_;
  feltUp_ = feltUp;
  slowLifts_.fill(feltUp * feltGravity);
  return change;
}

}  // namespace decant
