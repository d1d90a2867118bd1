#pragma once

#include <algorithm>

namespace decant {

/// What began or ended in a vessel during one step.
struct VesselEvents {
  bool pourStarted = false;
  bool filled = false;
  bool overflowed = false;
  bool emptied = false;
  bool pourEnded = false;
  bool settled = false;
  double glugged = 0.0;  ///< The air of a glug, m³.
};

/// Follows a vessel through time, to tell whole pours from gaps between drips and to let it sleep.
class Activity {
 public:
  /// A pour counts as over, and a vessel as settled, after nothing has happened for this many
  /// seconds.
  static constexpr double kPause = 0.25;

  struct Step {
    bool moved = false;
    bool flowedOut = false;
    bool overRim = false;   ///< Some of that was not through a hole.
    bool overfull = false;  ///< It held more than it can upright.
    bool empty = false;
    double lapping = 0.0;  ///< The period of any waves that may yet top the rim, s.
  };

  void wake() { sinceDisturbed_ = 0.0; }
  void noteInflow() { sinceInflow_ = sinceDisturbed_ = 0.0; }

  [[nodiscard]] VesselEvents record(const Step& step, double dt) {
    const auto age = [dt](double since) { return std::min(since + dt, kPause); };
    const bool wasPouring = isPouring();
    const bool overflows = step.overRim && (step.overfull || sinceInflow_ < kPause);
    const bool overflowBegins = overflows && !overflowing_;
    // Crests that spill one after another are one pour.
    const double lull = std::clamp(1.25 * step.lapping, kPause, kLongestLull);
    sinceOutflow_ = step.flowedOut ? 0.0 : std::min(sinceOutflow_ + dt * (kPause / lull), kPause);
    sinceInflow_ = age(sinceInflow_);
    sinceDisturbed_ = step.moved ? 0.0 : std::min(age(sinceDisturbed_), sinceOutflow_);
    overflowing_ = (overflowing_ || overflows) && isPouring();
    return {.pourStarted = !wasPouring && isPouring(),
            .overflowed = overflowBegins,
            .emptied = step.flowedOut && step.empty,
            .pourEnded = wasPouring && !isPouring(),
            .settled = isAsleep()};
  }

  /// 1 while liquid falls in, fading to 0 by the time that it could sleep.
  [[nodiscard]] double inflowFreshness() const { return 1.0 - sinceInflow_ / kPause; }
  [[nodiscard]] bool isPouring() const { return sinceOutflow_ < kPause; }
  [[nodiscard]] bool isAsleep() const { return sinceDisturbed_ >= kPause; }

  static void fields(auto& self, auto& visit) {
    visit(self.sinceOutflow_, self.sinceInflow_, self.sinceDisturbed_, self.overflowing_);
  }

 private:
  static constexpr double kLongestLull = 2.0;  // s

  // Seconds, each held at kPause once it gets there.
  double sinceOutflow_ = kPause;
  double sinceInflow_ = kPause;
  double sinceDisturbed_ = 0.0;
  bool overflowing_ = false;
};

}  // namespace decant
