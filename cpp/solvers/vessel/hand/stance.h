#pragma once

#include <array>
#include <cstdint>

#include "geometry/pose.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// How fast a stance may pour. A fast stream is thrown past a narrow mouth, unless the lip is drawn
/// back as the flow rises.
struct FlowLimits {
  /// The stream is foreseen at this many tilts.
  static constexpr std::size_t kStations = 6;

  std::array<double, kStations> near{};  ///< The most that lands cleanly, m³/s.
  std::array<double, kStations> far{};   ///< What lands in the middle with the lip drawn back.
  double reach = 0.0;                    ///< How far back that is, m; 0 if it stays.
  double fallTime = 0.0;                 ///< s.

  static void fields(auto& self, auto& visit) {
    visit(self.near, self.far, self.reach, self.fallTime);
  }
};

/// How a vessel is held to pour into another: its lip stays at one point, and it tips about that.
struct Stance {
  /// A vessel is tipped no further than this, rad. Past it the stream could not be aimed.
  static constexpr double kSteepest = 0.95 * kPi;
  /// A stream is cut off by tipping back this much further than it need be, rad.
  static constexpr double kSnap = 0.07;
  static constexpr std::size_t kStations = FlowLimits::kStations;

  Quat upright{1.0, 0.0, 0.0, 0.0};  ///< With its lip to the front.
  Vec3 up = kUnitY;
  Vec3 forward{1.0, 0.0, 0.0};
  Vec3 lip{0.0};       ///< In the vessel's frame.
  Vec3 lipPlace{0.0};  ///< In the world.
  std::uint32_t mouth = 0;
  double mostHead = 0.0;  ///< Over the lip, m.
  double mostTilt = kSteepest;
  double leastTilt = 0.0;  ///< At which it is known to be clear.
  double firstTilt = 0.0;  ///< At which it begins to pour.
  double lastTilt = 0.0;   ///< To which it may go on once it is dry, to let ice slide out.
  double lever = 1.0;      ///< How far the lip sinks under the surface for each radian of tilt, m.
  double period = 0.0;     ///< Of the slowest wave as it pours, s.
  /// From 1 to 2. A small measure or a narrow mouth leaves no room for a surge, and needs more.
  double care = 1.0;
  FlowLimits flows;  ///< At stations from `firstTilt` to `mostTilt`.

  /// With the lip that it pours from towards `forward`, after the least turn from `rotation`. The
  /// lip has yet to be placed.
  [[nodiscard]] static Stance facing(const Vessel& vessel, const Quat& rotation, const Vec3& up,
                                     const Vec3& forward);
  /// Sets the tilts that a pour of `volume` m³ goes through, and the lip that it tips about.
  void span(const Vessel& vessel, double volume, double gravity);

  [[nodiscard]] Pose poseAt(double tilt) const;
  /// The surface that stands `head` over the lip, in the vessel's frame.
  [[nodiscard]] Plane surfaceAt(const Shape& shape, double tilt, double head) const;
  /// The tilt at which `volume` stands `head` over the lip; `mostTilt` if it never does.
  [[nodiscard]] double tiltFor(const Shape& shape, double volume, double head) const;
  /// A tilt at which it can be moved about without spilling.
  [[nodiscard]] double safeTilt(const Vessel& vessel) const;
  /// The most that can leave by this lip before any would leave by another, m³.
  [[nodiscard]] double mostToPour(const Vessel& vessel) const;
  [[nodiscard]] bool keepsOtherMouthsDry(const Vessel& vessel, const Plane& surface,
                                         double margin) const;

  [[nodiscard]] double tiltOf(std::size_t station) const {
    return glm::mix(firstTilt, mostTilt, static_cast<double>(station) / (kStations - 1));
  }
  /// The near and the far flow at a tilt, m³/s.
  [[nodiscard]] Range flowsAt(double tilt) const;

  static void fields(auto& self, auto& visit) {
    visit(self.upright, self.up, self.forward, self.lip, self.lipPlace, self.mouth, self.mostHead,
          self.mostTilt);
    visit.added("Stance.leastTilt", self.leastTilt);
    visit.added("Stance.firstTilt", self.firstTilt);
    visit.added("Stance.lastTilt", self.lastTilt);
    visit.added("Stance.lever", self.lever);
    visit.added("Stance.period", self.period);
    visit.added("Stance.care", self.care);
    visit.added("Stance.flows", self.flows);
  }
};

/// The mouth that a vessel in this pose is filled through, and how wide a level circle it holds.
[[nodiscard]] Sphere inletIn(const Vessel& vessel, const Pose& pose, const Vec3& up);
[[nodiscard]] Vec3 inletCenterOf(const Vessel& vessel, const Pose& pose);

/// The liquid at the top of a vessel, or something like water if it is dry.
[[nodiscard]] Medium mediumIn(const Vessel& vessel);
/// Whether a vessel's liquid would run over an open rim, with this way up in its own frame.
[[nodiscard]] bool spills(const Vessel& vessel, const Vec3& up, double gravity);

}  // namespace decant
