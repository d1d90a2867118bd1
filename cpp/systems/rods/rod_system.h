#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "solvers/rods/rod_solver.h"
#include "systems/common/sleeper_list.h"
#include "world/system.h"

namespace decant {

/// Networks of sprung rods. Each lives in an endless still liquid, or in one body of liquid that it
/// knows only through `LiquidQuery`.
class RodSystem final : public System {
 public:
  static constexpr Limit kNetworks{.most = 1000, .things = "rod networks"};

  explicit RodSystem(const SystemSetup& setup);

  /// With no density, it is as dense as the liquid. See `RodNetwork::complete` for the rest.
  Id add(RodNetwork network);
  void remove(Id id) override;
  /// Wakes it, for a change.
  [[nodiscard]] RodNetwork& edit(Id id);

  [[nodiscard]] const RodNetwork& get(Id id) const { return requireById(networks_.all, id); }

  void moveImmersed(const Step& step) override;
  [[nodiscard]] bool isIdle() const override { return networks_.isIdle(world_.solids); }
  /// What lives in a vessel jumps with it.
  void beforeTeleport(Id id, const Motion& from, const Motion& to) override;
  void afterGravityChange() override { networks_.wakeAll(); }
  void save(SnapshotWriter& out) const override;
  void load(SnapshotReader& in) override;

 private:
  [[nodiscard]] bool isFallingAway(const RodNetwork& network);
  /// Null for a network in endless liquid, or one whose body has been removed.
  [[nodiscard]] const LiquidQuery* liquidOf(const RodNetwork& network, Instant instant) const;
  /// Fills `liquids_`.
  void sampleLiquid(const RodNetwork& network, const LiquidQuery* liquid);
  /// Returns the speed of the fastest node, m/s.
  double move(RodNetwork& network);

  static void sections(auto& self, auto& visit) { visit.optionalSection("RODS", self.networks_); }

  SleeperList<RodNetwork> networks_;

  // Scratch, kept so that a steady step allocates nothing.
  std::vector<NodeLiquid> liquids_;
  std::vector<Obstacle> near_;
  RodSolver solver_;
};

}  // namespace decant
