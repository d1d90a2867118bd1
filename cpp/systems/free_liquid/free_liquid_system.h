#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "coupling/escape.h"
#include "meshing/coat_mesher.h"
#include "meshing/drop_mesher.h"
#include "meshing/jet_mesher.h"
#include "meshing/puddle_mesher.h"
#include "solvers/jet/tap.h"
#include "solvers/puddle/puddles.h"
#include "systems/collider/collider_system.h"
#include "systems/vessel/vessel_system.h"

namespace decant {

struct TapOptions {
  Pose pose;
  Vec3 direction = -kUnitY;  ///< In its own frame.
  double diameter = 0.0;     ///< m.
  double flow = 0.0;         ///< m³/s.
  NamedLiquid liquid;        ///< Its volume is not used.
};

/// Liquid on its way from one body to another, or to the ground: taps, jets, drops, puddles, and
/// the coats on colliders.
/// Liquid changes hands on one thread and in id order, so the result does not depend on the thread
/// count.
class FreeLiquidSystem final : public System {
 public:
  static constexpr Limit kTaps{.most = 1000, .things = "taps"};
  /// The stamp of a puddle that is drawn with the drops, and needs no mesh of its own.
  static constexpr double kSpeckStamp = -2.0;
  /// The stamp of the drops when there is neither a drop nor a speck.
  static constexpr double kNoDropsStamp = 0.0;

  explicit FreeLiquidSystem(const SystemSetup& setup);

  Id addTap(const TapOptions& options);
  void setFlow(Id tap, double flow) { requireById(taps_, tap).flow = flow; }
  /// Lets go of one lone drop. It has no id.
  void addDrop(const NamedLiquid& liquid, const Vec3& position, const Vec3& velocity);
  void removeDrops();
  void remove(Id id) override;
  void place(Id id, const Pose& pose) override { requireById(taps_, id).motion.aimAt(pose); }
  void teleport(Id id, const Motion& to) override;

  [[nodiscard]] std::span<const Tap> taps() const { return taps_; }
  [[nodiscard]] std::span<const Jet> jets() const { return jets_; }
  [[nodiscard]] const Drops& drops() const { return drops_; }
  [[nodiscard]] std::span<const Puddle> puddles() const { return puddles_.all(); }
  [[nodiscard]] const Tap& tap(Id id) const { return requireById(taps_, id); }
  [[nodiscard]] const Jet& jet(Id id) const { return requireById(jets_, id); }
  [[nodiscard]] const Puddle& puddle(Id id) const { return requireById(puddles(), id); }
  /// Whether this body, tap or puddle has a stream in the air.
  [[nodiscard]] bool isStreaming(Id source) const;
  [[nodiscard]] const Motion* motionOf(Id id) const override;

  /// Like `Drawable::stamp`, for the one mesh that `drawDrops` makes.
  [[nodiscard]] double dropsStamp() const;
  /// Every drop and speck of a puddle, as `DropMesher` lists them. Valid until the next call.
  [[nodiscard]] const RenderMesh& drawDrops(float unitsPerMeter) const;

  // For other systems that give up liquid, once this has had its part of the `transfer` phase.

  /// What liquid inside the box can meet in this step. Valid until the next call.
  [[nodiscard]] Surroundings surroundingsOf(const Box<Vec3>& box);
  /// Hands liquid to whatever its fate names. `time` is when the step ends.
  void deliver(const Arrival& arrival, double time);
  /// Starts a parcel of `source`'s jet.
  void pour(Id source, const Outlet& outlet);
  /// Lets go of a drop, at or near a point.
  void shed(const Portion& liquid, const Vec3& position, const Vec3& velocity);
  /// For liquid that comes other than by `pour`, so that it may creep for the usual time.
  void noteSpill() { creep_.restart(); }
  [[nodiscard]] const Creep& creep() const { return creep_; }
  /// See `Drops::extract`.
  void extractDrops(const auto& wanted, const auto& take) { drops_.extract(wanted, take); }

  /// Jets and drops move, what has arrived is delivered, outlets start new parcels, and puddles
  /// spread.
  void transfer(const Step& step) override;
  [[nodiscard]] bool isIdle() const override;
  void endFrame(const FrameEnd& frame) override;
  void beforeRemove(Id id, Kind kind) override;
  void beforeTeleport(Id id, const Motion& from, const Motion& to) override;
  void afterGravityChange() override;
  void addToAccounts(Accounts& accounts) const override;
  void save(SnapshotWriter& out) const override;
  void load(SnapshotReader& in) override;
  void listDrawables(std::vector<Drawable>& drawables) const override;
  void draw(Id id, RenderMesh& out) const override;

 private:
  /// Counts that tell one set of drops and specks at rest from the next.
  struct RestingDrops {
    std::size_t dropCount = 0;
    std::size_t speckCount = 0;
    std::uint32_t stepsWithMovingDrops = 0;
    std::uint32_t rearrangements = 0;
    double newestSpeck = 0.0;  ///< The latest `Puddle::revision` among them.

    bool operator==(const RestingDrops&) const = default;
  };

  void stepCreep(bool isRearranged);
  void stepJets();
  void stepDrops(bool isRearranged);
  void stepPuddles();
  void stepCoats();
  /// Follows its solid into the liquid of `host`, or out. That is null if it has been removed.
  void dip(Coat& coat, const Obstacle& solid, Vessel* host);
  static void returnCoat(Coat& coat, Vessel& host, double share);
  void removeCoat(Id solid);
  /// Null if there is no liquid on it.
  [[nodiscard]] const Coat* coatOn(Id solid) const;
  /// Gives a thick thread that has just landed to its jet's pile.
  void pileUp(const Arrival& arrival);
  /// It starts one if there is none.
  Jet& jetOf(Id source);
  void stepTaps(const FramePoint& point);
  /// Gives an arrival to the liquid that it has landed in, less any splash that it throws.
  void land(const Arrival& arrival, double time);
  void splashRound(const Plunge& plunge, double time);
  /// A place near a point that is in no floating body.
  [[nodiscard]] Vec3 outsideFloats(Vec3 point);
  void addRims(const Obstacle& wall);
  [[nodiscard]] double escapeHeight();
  void detachJetOf(Id source);
  /// A jet lasts as long as its source, and then until its last parcel has landed. `leaving` is a
  /// source that counts as gone already.
  void dropOrphanedJets(Id leaving = kNoId);

  /// Of the body, collider or tap that liquid is on or leaves from; null for anything else.
  [[nodiscard]] const Motion* carrierMotion(Id id) const;
  [[nodiscard]] bool isCarrierMoving(Id id) const;
  [[nodiscard]] bool areDropsAtRest() const;
  [[nodiscard]] bool isAtRest(const Puddle& puddle) const;
  [[nodiscard]] double stampOf(const Jet& jet) const;
  [[nodiscard]] double stampOf(const Puddle& puddle) const;
  [[nodiscard]] const Pose& ledgePoseOf(const Puddle& puddle) const;

  static void sections(auto& self, auto& visit) {
    visit.section("JETS", self.jets_);
    visit.section("DROP", self.taps_, self.drops_, self.rearrangementsSeen_);
    visit.section("PUDL", self.puddles_, self.creep_);
    visit.optionalSection("COAT", self.coats_);
  }

  VesselSystem& vessels_;
  const ColliderSystem& colliders_;

  // Each list is in id order.
  std::vector<Jet> jets_;
  std::vector<Tap> taps_;
  std::vector<Coat> coats_;
  Drops drops_;
  Puddles puddles_;
  Creep creep_;
  std::uint32_t rearrangementsSeen_ = 0;

  // Scratch, kept so that a steady step allocates nothing.
  std::optional<double> escapeHeight_;
  std::vector<Obstacle> nearObstacles_;
  std::vector<Obstacle> splashObstacles_;
  std::vector<PlacedRim> nearRims_;
  std::vector<Arrival> arrivals_;
  std::vector<Runoff> runoffs_;

  // For drawing alone.
  std::uint32_t stepsWithMovingDrops_ = 0;
  mutable RestingDrops lastRestingDrops_;
  mutable double dropsStamp_ = kNoDropsStamp;
  mutable JetMesher jetMesher_;
  mutable CoatMesher coatMesher_;
  PuddleMesher puddleMesher_;
  mutable DropMesher dropMesher_;
  mutable RenderMesh dropInstances_;
};

}  // namespace decant
