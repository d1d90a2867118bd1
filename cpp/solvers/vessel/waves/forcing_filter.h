#pragma once

#include <array>

#include "geometry/pose.h"
#include "solvers/vessel/waves/slosh.h"

namespace decant {

/// A vessel in one step, in world space.
struct VesselKinematics {
  Quat rotation{1.0, 0.0, 0.0, 0.0};
  Vec3 pivot{0.0};  ///< In the vessel's frame.
  Twist velocity;   ///< Of the pivot.
  Vec3 gravity{0.0};
  Vec3 feltUp = kUnitY;
  double feltGravity = 0.0;
  /// How fast the felt gravity is carried round with the vessel, as it is in a swing, rad/s.
  Vec3 swinging{0.0};
};

/// Turns a vessel's motion into what drives its waves.
///
/// Velocities pass a Butterworth filter at 16 Hz, above every mode that shaking can raise in a
/// glass and below the rate at which pointers and trackers jitter. Nothing is differentiated twice:
/// a change of velocity is an impulse, so noise moves the liquid no further than it moves the
/// glass.
class ForcingFilter {
 public:
  [[nodiscard]] Forcing follow(const VesselKinematics& kinematics, double dt);
  /// Takes up a steady velocity, with no jolt.
  void coast(const Twist& velocity) {
    velocity_ = velocity;
    acceleration_ = {};
  }
  /// Takes up a felt gravity at once, and returns the change in the way up.
  Vec3 settleOn(const Vec3& feltUp, double feltGravity);

  /// The way up about which the surface is swinging, in world space.
  [[nodiscard]] Vec3 meanUp() const { return directionOr(slowLifts_[1], feltUp_); }
  /// Felt gravity over the last second or so, m/s².
  [[nodiscard]] double meanGravity() const { return glm::length(slowLifts_[1]); }
  [[nodiscard]] const Twist& velocity() const { return velocity_; }
  /// The vessel's, in world axes. It follows a shake that felt gravity is too slow for. m/s².
  [[nodiscard]] const Vec3& acceleration() const { return acceleration_.linear; }

  static void fields(auto& self, auto& visit) {
    visit(self.velocity_, self.acceleration_, self.feltUp_, self.slowLifts_);
  }

 private:
  Twist velocity_;
  Twist acceleration_;
  Vec3 feltUp_ = kUnitY;
  std::array<Vec3, 2> slowLifts_{};  ///< Against felt gravity, after each of two filters.
};

}  // namespace decant
