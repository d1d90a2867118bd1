#pragma once

#include <cstdint>

#include "geometry/pose.h"
#include "solvers/vessel/hand/obstacle_avoider.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// How a vessel is held to pour into another: its lip stays at one point, and it tips about that.
struct Stance {
  /// A vessel is tipped no further than this, rad. Past it the stream could not be aimed.
  static constexpr double kSteepest = 0.95 * kPi;

  Quat upright{1.0, 0.0, 0.0, 0.0};  ///< With its lip to the front.
  Vec3 up = kUnitY;
  Vec3 forward{1.0, 0.0, 0.0};
  Vec3 lip{0.0};       ///< In the vessel's frame.
  Vec3 lipPlace{0.0};  ///< In the world.
  std::uint32_t mouth = 0;
  double mostHead = 0.0;  ///< Over the lip, for a stream that fits the other's mouth, m.
  double mostTilt = kSteepest;

  /// Facing the target from where the vessel is now. The lip has yet to be placed.
  [[nodiscard]] static Stance facing(const Vessel& vessel, const Vessel& target, const Vec3& up);
  /// Puts the lip over the target's mouth, as low as is clear at every tilt that `volume` needs.
  void aim(const Vessel& vessel, const Vessel& target, double volume, double gravity,
           const ObstacleAvoider& avoider);

  [[nodiscard]] Pose poseAt(double tilt) const;
  /// The surface that stands `head` over the lip, in the vessel's frame.
  [[nodiscard]] Plane surfaceAt(const Shape& shape, double tilt, double head) const;
  /// The tilt at which `volume` stands `head` over the lip; `mostTilt` if it never does.
  [[nodiscard]] double tiltFor(const Shape& shape, double volume, double head) const;
  /// The most that the mouth passes halfway through a pour of `volume`, whatever the target, m³/s.
  [[nodiscard]] double fastestFlow(const Vessel& vessel, double volume, double gravity) const;
  /// A tilt at which it can be moved about without spilling.
  [[nodiscard]] double safeTilt(const Vessel& vessel) const;

  static void fields(auto& self, auto& visit) {
    visit(self.upright, self.up, self.forward, self.lip, self.lipPlace, self.mouth, self.mostHead,
          self.mostTilt);
  }

 private:
  /// Sets `mostHead`, for a stream that falls by `drop` to the target's mouth.
  void fitHead(const Vessel& vessel, double volume, double gravity, double inletRadius,
               double drop);
  [[nodiscard]] bool keepsOtherMouthsDry(const Vessel& vessel, const Plane& surface) const;
};

/// The mouth that a vessel is filled through, in the world, and how wide a circle it holds.
[[nodiscard]] Sphere inletIn(const Vessel& vessel);
[[nodiscard]] Vec3 inletCenterOf(const Vessel& vessel);

}  // namespace decant
