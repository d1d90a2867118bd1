#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "solvers/floating/rigid_solver.h"
#include "systems/free_liquid/free_liquid_system.h"
#include "systems/vessel/vessel_system.h"

namespace decant {

/// Rigid bodies that liquid bears up, and hulls for open water. Bodies that may touch, or that
/// share a vessel, are a group: they move together, and sleep and wake together.
class FloatingSystem final : public System, public SolidOwner {
 public:
  static constexpr Limit kBodies{.most = 1000, .things = "floating bodies"};
  static constexpr Limit kHulls{.most = 10'000, .things = "buoyancy volumes"};

  explicit FloatingSystem(const SystemSetup& setup);

  /// It needs a solid, a mass and a pose, which is that of the frame that the solid was given in.
  Id addBody(FloatingBody body);
  /// The same, with the mass that its solid has at this density, kg/m³.
  Id addBody(FloatingBody body, double density);
  /// The same for ice at a temperature in kelvins, which melts into `water`.
  Id addIce(FloatingBody body, double density, double temperature, const NamedLiquid& water);
  /// A body with the box and the mass of a hull, on still water at y = 0.
  Id launch(Id hull, FloatingBody body);
  Id addHull(Hull hull);
  void remove(Id id) override;
  void teleport(Id id, const Motion& to) override;

  void setVelocity(Id body, const Twist& velocity);
  /// Between frames, at a point of the body as it is shown.
  void applyImpulse(Id body, const Vec3& impulse, const Vec3& point);
  /// The water's world y over each probe of a launched hull.
  void setWater(Id body, std::span<const double> surface);

  [[nodiscard]] const FloatingBody& body(Id id) const { return requireById(floats_.bodies, id); }
  /// The id may be that of a body that was launched from it.
  [[nodiscard]] const Hull& hull(Id id) const;
  /// Of the frame that its solid was given in. Valid until the next call.
  [[nodiscard]] const Pose& poseOf(Id id) const override;
  /// `surface` holds the water's world y over each probe.
  [[nodiscard]] HullForces hullForces(Id id, const Pose& pose,
                                      std::span<const double> surface) const;
  /// On a solid that the world does not move, at the end of the last frame, in whichever vessel
  /// holds it.
  [[nodiscard]] LiquidForces forcesOn(const SolidShape& solid, const Pose& pose,
                                      const Twist& velocity) const;
  /// Of a vessel's liquid, in world space, with its waves and less what bodies displace.
  [[nodiscard]] Vec3 centerOfLiquid(Id vessel) const;

  void moveImmersed(const Step& step) override;
  [[nodiscard]] bool isIdle() const override;
  /// Finds the poses to show, which keep up with the vessels that are shown.
  void endFrame(const FrameEnd& frame) override;
  /// What is in a vessel jumps with it.
  void beforeTeleport(Id id, const Motion& from, const Motion& to) override;
  void afterGravityChange() override { wakeAll(); }
  void afterAirChange() override;
  void save(SnapshotWriter& out) const override;
  void load(SnapshotReader& in) override;

  void listSolids(std::vector<Obstacle>& solids) const override;
  void takeImpulse(Id solid, const Impulse& impulse) override;
  [[nodiscard]] double displacedAt(Id body, const Plane& level, double density) const override;

 private:
  /// A body, as the step sorts it into a group.
  struct Candidate {
    Sphere reach;  ///< Holds it throughout the step.
    bool isGrouped = false;
  };

  /// Wakes it with its group.
  [[nodiscard]] FloatingBody& edit(Id id);
  void wake(FloatingBody& body);
  void wakeAll();
  void wakeDisturbed();
  void gatherGroup(std::size_t first);
  /// Whether the particles round a sleeping body have moved enough to move it.
  [[nodiscard]] bool isStirredByPool(const FloatingBody& body);
  void stepGroup(double time);
  void immerseGroup();
  /// Of a body that is in no vessel, at its place in the group.
  void immerseInOpen(std::size_t index);
  /// Its centre is `depth` metres under the surface of `liquid`.
  void notePlunge(const FloatingBody& body, const Immersion& wet, Id liquid, const Medium& medium,
                  double depth);
  /// Whether it has fallen for so long, with nothing under it, that it may as well sleep.
  [[nodiscard]] bool hasFallenAway(FloatingBody& body);
  void immerseIn(Vessel& vessel);
  void raiseWaves(Vessel& vessel);
  void gatherBodiesInside(Id vessel);
  /// Fills `liquid_`, and sets the vessel's levels, to make room for `bodiesInside_`.
  void makeRoom(Vessel& vessel, const Pose& vesselPose);
  /// Finds which vessel a body is in, and mends the levels if that has changed.
  void findVesselOf(FloatingBody& body);
  /// Makes a vessel's levels agree with the bodies in it. The id may name nothing.
  void displace(Id vessel);

  void melt(const Step& step);
  void meltIn(Vessel& vessel, FloatingBody& body, double dt);
  void meltInDrink(Vessel& vessel, FloatingBody& body, double wetShare, double dt);
  void meltInOpen(FloatingBody& body, const Step& step);
  /// Heat in joules first warms ice to its melting point. Returns what the rest would melt, kg.
  [[nodiscard]] static double absorb(FloatingBody& body, double heat, double meltingPoint);
  [[nodiscard]] double meltedByAir(FloatingBody& body, double dryShare, double heatTransfer,
                                   double dt);
  /// Turns some of its mass, or the last of it, into water. That counts as added.
  [[nodiscard]] Portion thaw(FloatingBody& body, double mass, double temperature);
  /// Brings its shape into line with its mass.
  void shrink(FloatingBody& body);

  static void sections(auto& self, auto& visit) {
    visit.optionalSection("FLOA", self.floats_);
    visit.optionalSection("MELT", self.meltwater_);
  }

  VesselSystem& vessels_;
  FreeLiquidSystem& freeLiquid_;

  Floats floats_;
  Portion meltwater_;  ///< A cubic metre of it, once there has been ice.

  // Scratch, kept so that a steady step allocates nothing.
  std::vector<Candidate> candidates_;
  std::vector<FloatingBody*> group_;
  std::vector<FloatingBody*> bodiesInside_;  ///< Of one vessel.
  std::vector<ImmersedSolid> immersed_;      ///< Their shapes and poses, and any intruders'.
  std::vector<Immersion> immersions_;
  std::vector<Obstacle> walls_;
  std::vector<OwnWall> ownWalls_;
  std::optional<double> escapeHeight_;
  mutable Pose givenPose_;
  VesselLiquid liquid_;
  RigidSolver solver_;
};

}  // namespace decant
