#pragma once

#include <cstddef>
#include <span>

#include "world/floating_stage.h"

namespace decant {

/// What the liquid does to a solid that the world does not move. In world axes.
struct LiquidForces {
  Vec3 force{0.0};   ///< Lift and drag, N.
  Vec3 torque{0.0};  ///< About the solid's centre, N·m.
  Vec3 lift{0.0};
  Vec3 centerOfBuoyancy{0.0};
  double displacedVolume = 0.0;  ///< m³.
  double addedMass = 0.0;        ///< Along its motion, or upwards at rest, kg.
};

/// How an application makes, changes and reads floating things between frames. An unknown id or a
/// limit passed throws `Error` and changes nothing.
class FloatingCommands {
 public:
  static constexpr std::size_t kMostBodies = 1000;
  static constexpr std::size_t kMostHulls = 10'000;

  FloatingCommands(WorldState& state, FloatingStage& stage) : state_(state), stage_(stage) {}

  /// It needs a solid, a mass and a pose.
  Id addBody(FloatingBody body);
  /// A body with the box and the mass of a hull, on still water at y = 0.
  Id launch(Id hull, FloatingBody body);
  Id addHull(Hull hull);
  /// Returns whether a body or a hull had the id.
  bool remove(Id id);

  /// Puts a body there at once, at rest.
  void teleport(Id body, const Pose& pose);
  void setVelocity(Id body, const Twist& velocity);
  void applyImpulse(Id body, const Vec3& impulse, const Vec3& point);
  /// The water's world y over each probe of a launched hull.
  void setWater(Id body, std::span<const double> surface);

  [[nodiscard]] const FloatingBody& body(Id id) const { return edit(id); }
  /// The id may be that of a body that was launched from it.
  [[nodiscard]] const Hull& hull(Id id) const;
  /// At the end of the last frame, in whichever vessel holds the solid.
  [[nodiscard]] LiquidForces forcesOn(const RoundedBox& solid, const Pose& pose,
                                      const Twist& velocity) const;
  /// Of a vessel's liquid, in world space, with its waves and less what bodies displace.
  [[nodiscard]] Vec3 centerOfMass(const Vessel& vessel) const;

 private:
  [[nodiscard]] FloatingBody& edit(Id id) const;

  WorldState& state_;
  FloatingStage& stage_;
};

/// Of a vessel's liquid, kg.
[[nodiscard]] double liquidMass(const Vessel& vessel);

/// Throws `Error` unless what a snapshot has filled in fits together.
void checkFloats(const WorldState& state);

}  // namespace decant
