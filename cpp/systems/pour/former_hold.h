#pragma once

#include <cstdint>

#include "solvers/vessel/hand/hand.h"

namespace decant {

/// A body in a hand, as snapshots held it before they had `Pours.holds`. Only its home and its
/// stance are of use, since the hand plans the rest again.
struct FormerHold {
  Id body = kNoId;
  Id pour = kNoId;
  Hand::Phase phase = Hand::Phase::kPausing;
  Pose home;
  Stance stance;
  double tilt = 0.0;
  Vec3 drift{0.0};

  bool spareFlag = false;
  std::uint32_t spareCount = 0;
  double spare = 0.0;

  [[nodiscard]] Hand handOn(const Vessel& vessel) const {
    if (phase == Hand::Phase::kTipping || phase == Hand::Phase::kRighting) {
      Stance drifted = stance;
      drifted.lipPlace += drift;
      return {drifted, tilt, home};
    }
    const Motion& motion = vessel.state().motion;
    const Vec3 middle = motion.stepEnd().directionToWorld(vessel.shape().bounds().center);
    return {motion.stepEnd(),
            home,
            {.linear = motion.velocity().at(middle), .angular = motion.velocity().angular}};
  }

  static void fields(auto& self, auto& visit) {
    const auto skip = [&](int numbers) {
      for (int i = 0; i < numbers; ++i) visit(self.spare);
    };
    visit(self.body, self.pour, self.phase, self.spareFlag, self.home);
    skip(24);
    visit(self.stance);
    skip(2);
    visit(self.tilt);
    skip(5);
    visit(self.spareCount);
    skip(3);
    visit(self.drift);
    skip(3);
  }
};

}  // namespace decant
