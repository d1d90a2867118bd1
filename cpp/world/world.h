#pragma once

#include <memory>
#include <string>
#include <vector>

#include "world/keyframe.h"
#include "world/snapshot_file.h"
#include "world/system.h"

namespace decant {

/// Owns the systems and what they share, and orders their steps. It knows none of them by name:
/// what is particular to one is asked of `system<ThatSystem>()`.
///
/// Arguments must be finite and in range. An unknown id throws `Error` and changes nothing.
class World {
 public:
  /// Makes the systems of a build, as `addAllSystems` does.
  using AddSystems = void (*)(const SystemSetup& setup);

  /// `advance` simulates no more of a frame than this, s.
  static constexpr double kLongestFrame = 0.1;

  World(AddSystems addSystems, const Settings& settings, unsigned threadCount = 1);
  /// Throws `Error` if the sections do not fit together, or hold what no system knows.
  World(AddSystems addSystems, std::vector<Section> snapshot, unsigned threadCount = 1);
  /// It takes the place of the world that the keyframe is of, and shares its threads and caches.
  World(AddSystems addSystems, const Keyframe& keyframe);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  template <class AnySystem>
  [[nodiscard]] AnySystem& system() {
    return systems_.get<AnySystem>();
  }
  template <class AnySystem>
  [[nodiscard]] const AnySystem& system() const {
    return systems_.get<AnySystem>();
  }

  [[nodiscard]] Kind kindOf(Id id) const { return things_.kindOf(id); }
  [[nodiscard]] std::vector<Id> idsOf(Kind kind) const { return things_.idsOf(kind); }
  [[nodiscard]] const System& ownerOf(Id id) const { return things_.ownerOf(id); }

  /// Removes anything that has an id. Its liquid goes to the `removed` account.
  void remove(Id id);
  /// Gives a thing's pose at the end of the coming frame.
  void place(Id id, const Pose& pose);
  /// Puts a thing there at once, at rest.
  void teleport(Id id, const Pose& pose) { jump(id, Motion::at(pose)); }
  /// Like `place` for a frame of `dt` seconds, but the thing is taken to have had that speed all
  /// along. So what was moving when it was teleported goes on with no jolt.
  void resume(Id id, const Pose& pose, double dt);
  /// At the end of the last frame.
  [[nodiscard]] const Pose& poseOf(Id id) const { return ownerOf(id).poseOf(id); }
  void setGravity(const Vec3& gravity);
  void setAir(const Air& air);
  /// Commands give out no id up to this one. Steps do, so that they make what they made before.
  void reserveIds(Id highest) { state_.ids.reserve(highest); }
  void defineSolute(const std::string& name, const Vec3& absorption);

  /// One frame of `dt` seconds.
  void advance(double dt);
  /// All of `seconds`, however long.
  void run(double seconds) { simulate(seconds, 1.0); }
  void clearEvents() { state_.events.clear(); }

  /// Whether nothing is moving.
  [[nodiscard]] bool isAsleep() const;
  [[nodiscard]] Accounts accounts() const;
  /// The whole world, for `packSections`.
  [[nodiscard]] std::vector<Section> save() const;
  [[nodiscard]] Keyframe keyframe() const;
  /// Appends what each system can draw.
  void listDrawables(std::vector<Drawable>& drawables) const;

  [[nodiscard]] const WorldState& state() const { return state_; }
  [[nodiscard]] Vec3 up() const { return upAgainst(state_.settings.gravity); }
  [[nodiscard]] Solids& solids() { return solids_; }
  [[nodiscard]] Liquids& liquids() { return liquids_; }

 private:
  void jump(Id id, const Motion& to);
  World(AddSystems addSystems, std::shared_ptr<ThreadPool> threads);
  World(AddSystems addSystems, SnapshotReader&& in);
  [[nodiscard]] std::vector<Section> saveTo(SnapshotWriter& out) const;

  [[nodiscard]] bool needsStep() const;
  void simulate(double duration, double speedScale);
  void takeStep(const Step& step);
  void endFrame(const FrameEnd& frame);

  static void sections(auto& self, auto& visit) {
    auto& state = self.state_;
    visit.section("WRLD", state.settings, state.clock, state.ids, state.ledger, state.events,
                  self.solids_);
    visit.section("NAME", state.catalog);
  }

  WorldState state_;
  Solids solids_;
  Liquids liquids_;
  std::shared_ptr<ThreadPool> threads_;
  ThingTable things_;
  SystemList systems_;
};

}  // namespace decant
