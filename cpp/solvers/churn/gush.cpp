#include "solvers/churn/gush.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

constexpr double kHoldingTime = 0.012;  // s
// A particle joins a stream from within this many spacings of its edge, if its velocity differs by
// no more than this share.
constexpr double kJoiningReach = 3.0;
constexpr double kJoiningSlip = 0.6;
constexpr double kSlowestGush = 0.05;  // m/s

}  // namespace

bool Gush::join(const Leaver& leaver, double volume) {
  if (leaver.isSpray) return false;
  if (held_ == 0.0) *this = {};
  const double apart = held_ > 0.0 ? glm::distance(leaver.position, position_) : 0.0;
  const double slip = held_ > 0.0 ? glm::distance(leaver.velocity, velocity_) : 0.0;
  if (apart > 2.0 * std::sqrt(spread_) + kJoiningReach * std::cbrt(volume) ||
      slip > kJoiningSlip * glm::length(velocity_) + kSlowestGush) {
    return false;
  }
  held_ += volume;
  const double share = volume / held_;
  position_ = glm::mix(position_, leaver.position, share);
  velocity_ = glm::mix(velocity_, leaver.velocity, share);
  spread_ = std::lerp(spread_, square(apart), share);
  return true;
}

double Gush::release(double particleVolume, double dt) {
  const double due =
      held_ < 0.5 * particleVolume ? held_ : held_ * std::min(dt / kHoldingTime, 1.0);
  held_ -= due;
  return due;
}

Outlet Gush::outlet(std::uint32_t index, const Mouth& mouth, double flow) const {
  const double section = flow / std::max(glm::length(velocity_), kSlowestGush);
  const double height = glm::dot(position_ - mouth.center, mouth.normal);
  return {.spout = {.mouth = index, .root = position_ - mouth.normal * height, .lip = position_},
          .position = position_,
          .velocity = velocity_,
          .across = directionOr(glm::cross(mouth.normal, position_ - mouth.center),
                                basisAcross(mouth.normal).u),
          .halfWidth = std::max(std::sqrt(2.0 * spread_), std::sqrt(section / kPi)),
          .section = section};
}

}  // namespace decant
