#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "meshing/churn/churn_mesher.h"
#include "solvers/churn/gush.h"
#include "solvers/churn/unrest.h"
#include "systems/free_liquid/free_liquid_system.h"

namespace decant {

/// What is kept of a vessel whose liquid may break loose, besides its particles.
struct ChurnWatch {
  Id id = kNoId;  ///< The vessel's.
  Unrest unrest;
  // The rest mean something only while it churns.
  Twist frame;  ///< The vessel's velocity that the particles' are measured from, in world axes.
  double age = 0.0;          ///< s.
  double sinceShaken = 0.0;  ///< s.
  double calmFor = 0.0;      ///< How long it has been fit to hand back, s.
  std::vector<Gush> gushes;  ///< For each mouth.

  static void fields(auto& self, auto& visit) {
    visit(self.id, self.unrest, self.frame, self.age, self.sinceShaken, self.calmFor, self.gushes);
  }
};

/// Hands a vessel's liquid to a grid when it breaks loose, and back when it is calm. The vessel
/// keeps its layers all through, so nothing that is conserved is handed over.
class ChurnSystem final : public System, public ChurnPainter {
 public:
  explicit ChurnSystem(const SystemSetup& setup);

  /// Liquid that may no longer churn is calm at once.
  void allow(Id body, bool mayChurn);
  [[nodiscard]] bool isAllowed(Id body) const;
  [[nodiscard]] bool isChurning(Id body) const { return vessels_.get(body).churn() != nullptr; }

  void beginFrame() override;
  /// Particles move, before the floating bodies that they carry do.
  void moveImmersed(const Step& step) override;
  /// What has left by a mouth goes on as streams and drops.
  void transfer(const Step& step) override;
  /// Liquid is handed over, either way. The grids take in what has come and gone, and the solids.
  void moveBulk(const Step& step) override;
  /// A vessel is awake for as long as its liquid moves.
  [[nodiscard]] bool isIdle() const override { return true; }
  void beforeRemove(Id id, Kind /*kind*/) override { eraseById(churnables_, id); }
  void beforeTeleport(Id id, const Motion& from, const Motion& to) override;
  void afterGravityChange() override;
  void save(SnapshotWriter& out) const override;
  void load(SnapshotReader& in) override;

  void paint(const Vessel& vessel, RenderMesh& out) const override;

 private:
  struct Churnable : ChurnWatch {
    std::shared_ptr<const CavityMap> map;
    std::unique_ptr<Churn> churn;  ///< Null while it is calm.
    std::unique_ptr<ChurnMesher> mesher;
  };

  /// Vessels of one shape share theirs.
  [[nodiscard]] std::shared_ptr<const CavityMap> mapOf(const Vessel& vessel) const;
  static void attach(Churnable& own, Vessel& vessel, std::unique_ptr<Churn> churn);

  void shake(Churnable& own, Vessel& vessel);
  void throwOut(Churnable& own, Vessel& vessel, std::span<const Leaver> leavers);
  void throwDrop(Vessel& vessel, double volume, const Leaver& leaver);
  void followContents(Churnable& own, const Vessel& vessel, double share);
  /// Fills `solids_` with those that may be in a vessel.
  void gatherSolids(const Vessel& vessel);

  void watch(Churnable& own, const Vessel& vessel) const;
  /// Whether anything else rules out a grid.
  [[nodiscard]] bool isFitToChurn(const Vessel& vessel, double leastShare) const;
  void breakLoose(Churnable& own, Vessel& vessel, double share);
  void settle(Churnable& own, Vessel& vessel);
  /// Gives the vessel the waves that fit its particles. Returns whether they fit well.
  [[nodiscard]] bool fitWaves(const Churnable& own, Vessel& vessel, const Churn::Stir& stir);

  VesselSystem& vessels_;
  FreeLiquidSystem& freeLiquid_;

  std::vector<Churnable> churnables_;  ///< In id order.

  // Scratch, kept so that a steady step allocates nothing.
  std::vector<std::pair<Id, Outlet>> gushing_;  ///< Empty between steps, as the next is.
  std::vector<Arrival> spray_;
  std::vector<Obstacle> near_;
  std::vector<ChurnedSolid> solids_;
  std::vector<Vec2> surface_;
  VesselLiquid liquid_;
};

}  // namespace decant
