#pragma once

#include "base/id.h"
#include "geometry/motion.h"
#include "solvers/common/outlet.h"

namespace decant {

/// A round outlet with no vessel behind it.
struct Tap {
  Id id = kNoId;
  Vec3 direction = -kUnitY;  ///< Of its flow, in its own frame.
  double diameter = 0.0;     ///< m.
  double flow = 0.0;         ///< m³/s.
  Portion supply;            ///< One cubic metre of what it gives.
  Motion motion;

  /// It gives nothing, and has come to rest.
  [[nodiscard]] bool isIdle() const {
    return flow == 0.0 && motion.isStill() && motion.velocity().linear == Vec3{0.0};
  }

  /// What it gave in the step of `dt` seconds that `motion` last took.
  [[nodiscard]] Outlet outlet(double dt) const {
    const Pose& pose = motion.stepEnd();
    const Vec3 along = pose.directionToWorld(direction);
    const double section = 0.25 * kPi * square(diameter);
    return {.liquid = supply.scaledTo(flow * dt),
            .spout = {.bore = diameter},
            .position = pose.position,
            .velocity = motion.velocity().linear + along * (flow / section),
            .across = basisAcross(along).u,
            .halfWidth = 0.0,
            .section = section};
  }

  static void fields(auto& self, auto& visit) {
    visit(self.id, self.direction, self.diameter, self.flow, self.supply, self.motion);
  }
};

}  // namespace decant
