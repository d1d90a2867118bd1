#include "solvers/churn/unrest.h"

#include <algorithm>
#include <cmath>

#include "laws/oscillator.h"

namespace decant {
namespace {

// The lowest wave in a deep cylinder has ω² = 1.84 g / R.
constexpr double kLowestRoot = 1.84;
// Without weight, this stands for the surface tension that holds a pool together. m/s².
constexpr double kLeastWeight = 1.0;
// A sideways speed u raises a wave of slope uω/g, and one steeper than this cannot stand.
constexpr double kSteepestSlope = 0.6;
// Liquid that leaves its floor at this Froude number rises by about a fifth of the radius.
constexpr double kThrowingFroude = 0.6;
// In radii: the least wave whose breaking counts, and how much it has to lose within the memory.
constexpr double kLeastBreaker = 0.2;
constexpr double kBreakingLoss = 0.2;
constexpr double kBreakingMemory = 0.5;  // s
// A pool changes its shape as its vessel is tipped, and that trims its waves though they do not
// break. So they do not count for this many seconds after it has turned this fast, in rad/s.
constexpr double kAfterTipping = 0.7;
constexpr double kTippingRate = 0.5;

}  // namespace

void Unrest::follow(const Handling& handling, double dt) {
  const auto& [gravity, weight, radius, tipping, swing, broken] = handling;
  if (down_ == Vec3{0.0}) followed_ = gravity;
  const double pull = std::max({glm::length(followed_), weight, kLeastWeight});
  const double frequency = std::sqrt(kLowestRoot * pull / radius);

  // The liquid follows as its lowest wave does. Critical damping leaves resonance to the waves.
  Vec3 lag = followed_ - gravity;
  OscillatorStep(frequency, frequency, dt).apply(lag, following_);
  followed_ = gravity + lag;
  thrown_ = std::max(thrown_ - glm::dot(gravity, down_) * dt, 0.0);
  if (thrown_ == 0.0) down_ = directionOr(followed_, -kUnitY);
  const double slope = glm::length(alongPlane(following_, down_)) / (frequency * pull);

  sinceTipped_ = tipping > kTippingRate ? 0.0 : std::min(sinceTipped_ + dt, kAfterTipping);
  broken_ *= std::exp(-dt / kBreakingMemory);
  if (sinceTipped_ == kAfterTipping && swing > kLeastBreaker * radius) broken_ += swing * broken;

  const double throwing = thrown_ / (kThrowingFroude * std::sqrt(pull * radius));
  level_ = std::max({slope / kSteepestSlope, broken_ / (kBreakingLoss * radius), throwing});
  // Once it is thrown, it lies wherever it lands.
  if (throwing >= 1.0) {
    thrown_ = 0.0;
    down_ = directionOr(gravity, down_);
  }
}

}  // namespace decant
