#pragma once

#include <algorithm>

namespace decant {

/// Times a spill's last stirrings. By the laws alone a puddle creeps for hours and drips for days.
/// A real edge is caught by dirt and scratches long before that, so these are pinned too.
class Creep {
 public:
  /// More liquid has come, or the ground has moved.
  void restart() { age_ = 0.0; }
  void step(double dt) { age_ = std::min(age_ + dt, kPinned); }

  /// Puddles stop running over edges first, so that what has run over has time to spread.
  [[nodiscard]] bool hasStoppedRunning() const { return age_ >= kStoppedRunning; }
  [[nodiscard]] bool isPinned() const { return age_ >= kPinned; }

  static void fields(auto& self, auto& visit) { visit.added("Creep.age", self.age_); }

 private:
  static constexpr double kStoppedRunning = 30.0;  // s
  static constexpr double kPinned = 50.0;          // s

  double age_ = 0.0;
};

}  // namespace decant
