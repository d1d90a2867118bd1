#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "meshing/point_cloud/particle_mesher.h"
#include "solvers/common/particle_query.h"
#include "solvers/particles/particle_fluid.h"
#include "systems/common/particle_liquid_system.h"
#include "systems/common/sleeper_list.h"
#include "systems/free_liquid/free_liquid_system.h"

namespace decant {

/// Particle fluids: the application's, and spills.
///
/// Drops that have crowded into a pool on a wall become a fluid of their own, a spill. Spills share
/// a fixed number of particle-steps, and give their liquid back wherever something cheaper can hold
/// it: to a puddle on level ground, and to a drop where a particle is alone.
class ParticleSystem final : public ParticleLiquidSystem {
 public:
  static constexpr Limit kFluids{.most = 256, .things = "particle fluids"};
  /// Substeps of single particles that all spills together get in a second: 8,000 a frame at 60 Hz.
  static constexpr double kSpillBudget = 480'000.0;

  explicit ParticleSystem(const SystemSetup& setup);

  /// The liquid's volume is not used.
  Id add(double spacing, const NamedLiquid& liquid);
  void fillBox(Id id, const Box<Vec3>& box, const Vec3& velocity);
  void remove(Id id) override;

  [[nodiscard]] const ParticleFluid& get(Id id) const { return requireById(fluids_.all, id); }
  [[nodiscard]] const ParticleLiquid& particleLiquid(Id id) const override { return get(id); }

  void beginFrame() override;
  /// Indexes the fluids that streams and drops come near.
  void prepareTransfer(const Step& step) override;
  void moveBulk(const Step& step) override;
  [[nodiscard]] bool isIdle() const override { return fluids_.isIdle(world_.solids); }
  void afterGravityChange() override { fluids_.wakeAll(); }
  void addToAccounts(Accounts& accounts) const override;
  void save(SnapshotWriter& out) const override;
  void load(SnapshotReader& in) override;
  void listDrawables(std::vector<Drawable>& drawables) const override;
  void draw(Id id, RenderMesh& out) const override;

  [[nodiscard]] bool holds(Id body) const override;
  [[nodiscard]] const LiquidQuery& query(Id body, Instant instant) const override;
  [[nodiscard]] bool hasBulkLiquid() const override { return !fluids_.all.empty(); }
  [[nodiscard]] double lowestCatch(const Vec3& /*up*/) const override { return kInfinity; }
  [[nodiscard]] Ambience ambienceOf(const Collider& solid, const Pose& pose) override;
  void listWalls(const Sphere& /*solid*/, std::vector<Obstacle>& /*walls*/) const override {}
  /// A point that touches a fluid is at its surface.
  [[nodiscard]] std::optional<LiquidSample> locate(const Vec3& point) const override;
  void receive(Id body, const Portion& liquid, const Inflow& inflow) override;

 private:
  /// How many more particles the world can hold.
  [[nodiscard]] std::size_t room() const;
  /// How many more this fluid may make in the step in hand.
  [[nodiscard]] std::size_t roomIn(const ParticleFluid& fluid) const;
  /// The particles that the budget allows all spills together.
  [[nodiscard]] std::size_t mostInSpills() const;
  void gatherCrowds();
  [[nodiscard]] ParticleFluid* spillFor(const Drop& drop);
  void keepToBudget();
  [[nodiscard]] int spillRounds() const;
  void land(ParticleFluid& fluid, const Surroundings& surroundings, double time);
  [[nodiscard]] double escapeHeightOf(const ParticleFluid& fluid, double worldsHeight);

  static void sections(auto& self, auto& visit) { visit.optionalSection("PART", self.fluids_); }

  const VesselSystem& vessels_;
  FreeLiquidSystem& freeLiquid_;

  SleeperList<ParticleFluid> fluids_;

  // Scratch, kept so that a steady step allocates nothing.
  ParticleSolver solver_;
  std::vector<Obstacle> near_;
  std::vector<std::pair<Vec3, double>> supports_;
  mutable ParticleQuery query_;
  mutable ParticleMesher mesher_;
};

}  // namespace decant
