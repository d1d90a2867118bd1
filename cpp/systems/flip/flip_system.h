#pragma once

#include <optional>
#include <span>
#include <vector>

#include "meshing/flip_mesher.h"
#include "solvers/common/particle_query.h"
#include "systems/common/particle_liquid_system.h"
#include "systems/common/sleeper_list.h"
#include "systems/free_liquid/free_liquid_system.h"

namespace decant {

/// Liquids on grids. What leaves a grid by an open side goes on as drops.
class FlipSystem final : public ParticleLiquidSystem {
 public:
  static constexpr Limit kLiquids{.most = 64, .things = "FLIP liquids"};

  explicit FlipSystem(const SystemSetup& setup);

  /// The liquid's volume is not used.
  Id add(const GridFrame& grid, const OpenSides& sides, const FlipSettings& settings,
         const NamedLiquid& liquid);
  void fillBox(Id id, const Box<Vec3>& box, const Vec3& velocity);
  void setPicRatio(Id id, double ratio) { edit(id).setPicRatio(ratio); }
  void remove(Id id) override;

  [[nodiscard]] const FlipLiquid& get(Id id) const { return requireById(flips_.all, id); }
  [[nodiscard]] const ParticleLiquid& particleLiquid(Id id) const override { return get(id); }

  void beginFrame() override;
  void moveBulk(const Step& step) override;
  [[nodiscard]] bool isIdle() const override { return flips_.isIdle(world_.solids); }
  void afterGravityChange() override { flips_.wakeAll(); }
  void addToAccounts(Accounts& accounts) const override;
  void save(SnapshotWriter& out) const override;
  void load(SnapshotReader& in) override;
  void listDrawables(std::vector<Drawable>& drawables) const override;
  void draw(Id id, RenderMesh& out) const override;

  [[nodiscard]] bool holds(Id body) const override;
  [[nodiscard]] const LiquidQuery& query(Id body, Instant instant) const override;
  [[nodiscard]] bool hasBulkLiquid() const override { return !flips_.all.empty(); }
  [[nodiscard]] double lowestCatch(const Vec3& up) const override;
  [[nodiscard]] Ambience ambienceOf(const Collider& solid, const Pose& pose) override;
  /// The closed sides of a grid that the solid is in or over. One that faces down is no lid.
  void listWalls(const Sphere& solid, std::vector<Obstacle>& walls) const override;
  [[nodiscard]] std::optional<LiquidSample> locate(const Vec3& point) const override;
  void receive(Id body, const Portion& liquid, const Inflow& inflow) override;

 private:
  /// The grid knows the pressure better than the particles do.
  class Query final : public ParticleQuery {
   public:
    void fill(const FlipLiquid& flip, const Vec3& gravity) {
      ParticleQuery::fill(flip, gravity);
      flip_ = &flip;
    }
    [[nodiscard]] double pressureAt(const Vec3& point) const override {
      return flip_->pressureAt(point, gravity());
    }

   private:
    const FlipLiquid* flip_ = nullptr;
  };

  [[nodiscard]] FlipLiquid& edit(Id id) { return requireById(flips_.all, id); }
  [[nodiscard]] std::span<const GridObstacle> obstaclesOf(const FlipLiquid& flip);

  static void sections(auto& self, auto& visit) { visit.optionalSection("FLIP", self.flips_); }

  const VesselSystem& vessels_;
  FreeLiquidSystem& freeLiquid_;

  SleeperList<FlipLiquid> flips_;

  // Scratch, kept so that a steady step allocates nothing.
  std::vector<Obstacle> near_;
  std::vector<GridObstacle> obstacles_;
  mutable Query query_;
  mutable ParticleMesher particleMesher_;
  mutable FlipMesher mesher_;
};

}  // namespace decant
