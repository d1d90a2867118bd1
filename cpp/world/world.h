#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "world/floating_commands.h"
#include "world/stepper.h"
#include "world/world_state.h"

namespace decant {

struct BodyOptions {
  Profile profile;
  std::uint32_t shapeKey = 0;  ///< From `readVessel`, in place of a profile.
  Pose pose;
  double wallThickness = 0.002;  ///< m.
  bool dribbles = false;
  std::vector<NamedLiquid> contents;
};

struct TapOptions {
  Pose pose;
  Vec3 direction = -kUnitY;  ///< In its own frame.
  double diameter = 0.0;     ///< m.
  double flow = 0.0;         ///< m³/s.
  NamedLiquid liquid;        ///< Its volume is not used.
};

/// Owns every solver, and is the one way to change them. Arguments must be finite and in range;
/// an unknown id or a limit passed throws `Error` and changes nothing.
class World {
 public:
  static constexpr std::size_t kMostBodies = 10'000;
  static constexpr std::size_t kMostColliders = 10'000;
  static constexpr std::size_t kMostTaps = 1000;
  /// `advance` simulates no more of a frame than this, s.
  static constexpr double kLongestFrame = 0.1;

  explicit World(WorldState state, unsigned threadCount = 1);

  /// Finds a mesh's cavity, for `addBody` to use.
  [[nodiscard]] ShapeLibrary::Entry readVessel(VesselSource source) {
    return state_.shapes.read(std::move(source));
  }
  Id addBody(const BodyOptions& options);
  Id addCollider(ColliderShape shape, const Pose& pose);
  Id addTap(const TapOptions& options);
  Id addHole(Id body, const Hole& hole);
  /// Adds and primes pipes.
  [[nodiscard]] PipeStage& pipes() { return stepper_.pipes(); }
  /// Adds and fills particle fluids.
  [[nodiscard]] ParticleStage& particles() { return stepper_.particles(); }
  /// Adds and fills FLIP liquids.
  [[nodiscard]] FlipStage& flips() { return stepper_.flips(); }
  [[nodiscard]] FloatingCommands floats() { return {state_, stepper_.floats()}; }
  [[nodiscard]] RodStage& rods() { return stepper_.rods(); }
  /// Removes anything that has an id. Its liquid goes to the `removed` account.
  void remove(Id id);
  /// Removes every lone drop, since those have no ids.
  void removeDrops();
  // These three take a body, a collider or a tap, and the last two a floating body.
  void place(Id id, const Pose& pose);
  void teleport(Id id, const Pose& pose);
  [[nodiscard]] const Pose& poseOf(Id id) const;

  void setClosed(Id body, bool closed);
  void add(Id body, std::span<const NamedLiquid> liquids);
  [[nodiscard]] std::vector<Portion> take(Id body, double volume);
  void pourInto(Id body, Id target, std::optional<double> volume);
  [[nodiscard]] Pours& pours() { return state_.pours; }
  /// In the layers from `first` up to but not including `end`. The change is added or removed.
  void setConcentration(Id body, const std::string& solute, double concentration, std::size_t first,
                        std::size_t end);
  /// Of a hole or a pipe.
  void setOpening(Id id, double opening);
  /// The hole must exist. Returns the pour's id.
  Id dispense(Id hole, double volume);
  void setFlow(Id tap, double flow);
  void knock(Id body, const Vec3& point, double volume);
  /// Hz, ascending. It changes no result, but borrows the solver's storage.
  [[nodiscard]] std::vector<double> modeFrequencies(Id body);
  void setGravity(const Vec3& gravity);
  void defineSolute(const std::string& name, const Vec3& absorption);

  Id addSmoke(const GridFrame& frame, const SmokeWalls& walls, double step,
              const SmokeSettings& settings) {
    return state_.smoke.add(frame, walls, step, settings, state_.ids);
  }
  Id addSmokeSource(Id smoke, const SmokeSource& source) {
    return state_.smoke.addSource(smoke, source, state_.ids);
  }
  /// Smoke holds no liquid, so it may be changed directly.
  [[nodiscard]] SmokeSet& smoke() { return state_.smoke; }

  /// One frame of `dt` seconds.
  void advance(double dt);
  /// All of `seconds`, however long.
  void run(double seconds) { simulate(seconds, 1.0); }
  void clearEvents() { state_.events.clear(); }

  /// Whether time would change nothing.
  [[nodiscard]] bool isAsleep() const { return stepper_.isIdle(); }
  [[nodiscard]] const WorldState& state() const { return state_; }
  [[nodiscard]] const Vessel& vessel(Id id) const;
  [[nodiscard]] const Jet& jet(Id id) const;
  [[nodiscard]] const Tap& tap(Id id) const;
  [[nodiscard]] const Puddle& puddle(Id id) const;
  [[nodiscard]] const ParticleFluid& particleFluid(Id id) const;
  /// A particle fluid or a FLIP liquid.
  [[nodiscard]] const ParticleLiquid& particleLiquid(Id id) const;
  [[nodiscard]] Vec3 up() const { return upAgainst(state_.settings.gravity); }

 private:
  [[nodiscard]] Vessel& editVessel(Id id);
  void fill(Vessel& vessel, std::span<const Portion> portions);
  void detachJetOf(Id body);
  void simulate(double duration, double speedScale);

  WorldState state_;
  Stepper stepper_;
};

}  // namespace decant
