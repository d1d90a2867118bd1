#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "base/vectors.h"

namespace decant {

/// Acceleration from a velocity that changes in jumps, as it does between poses given once a frame.
///
/// Three equal low-pass stages, each stepped exactly. They never overshoot, and they pass a steady
/// acceleration whole while cutting the ripple of 30 Hz frames to half a percent.
class AccelerationFilter {
 public:
  /// Of each stage, rad/s: about as fast as the liquid in a drinking glass can answer.
  static constexpr double kRate = 25.0;

  /// Takes up a velocity as if it had always had it.
  void settleOn(const Vec3& velocity) { stages_.fill(velocity); }

  void step(const Vec3& velocity, double dt) {
    if (stages_ == Stages{velocity, velocity, velocity}) return;
    const double x = kRate * dt;
    const double decay = std::exp(-x);
    const Stages lag{stages_[0] - velocity, stages_[1] - velocity, stages_[2] - velocity};
    stages_ = {velocity + lag[0] * decay, velocity + (lag[1] + x * lag[0]) * decay,
               velocity + (lag[2] + x * lag[1] + 0.5 * x * x * lag[0]) * decay};
    // An exponential decay never ends, so it is cut off to let the vessel sleep.
    if (glm::length(lag[0]) + glm::length(lag[1]) + glm::length(lag[2]) < kNegligibleSpeed) {
      stages_.fill(velocity);
    }
  }

  [[nodiscard]] Vec3 acceleration() const { return kRate * (stages_[1] - stages_[2]); }
  /// The same, for an acceleration that is known to turn steadily at `turning` rad/s. The filter's
  /// lag, which would leave it pointing where it was an eighth of a second ago, is undone.
  [[nodiscard]] Vec3 acceleration(const Vec3& turning) const {
    Vec3 unfiltered = acceleration();
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
      unfiltered += glm::cross(turning, unfiltered) / kRate;
    }
    return unfiltered;
  }
  /// How fast the direction of the acceleration is turning, rad/s. There must be some.
  [[nodiscard]] Vec3 turning() const {
    const Vec3 size = stages_[1] - stages_[2];
    return kRate * glm::cross(size, stages_[0] - stages_[1]) / glm::dot(size, size);
  }
  [[nodiscard]] bool isAtRest() const { return stages_ == Stages{}; }

  static void fields(auto& self, auto& visit) { visit(self.stages_); }

 private:
  using Stages = std::array<Vec3, 3>;

  static constexpr double kNegligibleSpeed = 1e-6;  // m/s

  Stages stages_{};
};

}  // namespace decant
