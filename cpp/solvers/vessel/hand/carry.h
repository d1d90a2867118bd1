#pragma once

#include "solvers/vessel/hand/free_space.h"
#include "solvers/vessel/hand/tempo.h"

namespace decant {

/// What a visitor is doing with a vessel that they hold.
struct Grip {
  Vec3 goal{0.0};         ///< Where they want its origin, were it turned as it is at home.
  Vec3 tilt{0.0};         ///< How far they have tipped it from that, as an axis times an angle.
  Vec3 side{0.0};         ///< To their right.
  Vec3 start{0.0};        ///< The goal when they took hold.
  Id target = kNoId;      ///< The vessel that the goal is near.
  double nearness = 0.0;  ///< To that: 0 at the edge of its reach, and 1 over it.

  /// How near the goal is to another vessel, for one that stands at `home`.
  [[nodiscard]] double nearnessTo(const Vessel& other, const Vessel& held, const Pose& home,
                                  const Vec3& up) const;
};

/// Has a vessel follow a visitor's grip, over and never through the things in its way.
class Carry {
 public:
  Carry() = default;
  /// It will come to rest about where it is. `velocity` is that of its middle.
  Carry(const Pose& pose, const Twist& velocity) : aim_(pose), velocity_(velocity) {}

  /// Chooses how far towards the grip it is safe to go from `pose`.
  void look(const Vessel& vessel, const Pose& pose, const Pose& home, const Grip& grip,
            FreeSpace& space);
  /// The pose a step after `pose`.
  [[nodiscard]] Pose step(const Vessel& vessel, const Pose& pose, const Vec3& up,
                          const Tempo& tempo, double dt);

  /// Where it is heading just now.
  [[nodiscard]] const Pose& aim() const { return aim_; }

  static void fields(auto& self, auto& visit) { visit(self.aim_, self.velocity_, self.lean_); }

 private:
  Pose aim_;
  Twist velocity_;
  double lean_ = 0.1;  ///< The most sideways acceleration, as a share of gravity.
};

/// Where a vessel that is let go at `goal` should stand: under that, or else at its old home.
[[nodiscard]] Pose placeToStand(const Vec3& goal, const Pose& home, FreeSpace& space);

}  // namespace decant
