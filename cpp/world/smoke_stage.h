#pragma once

#include <vector>

#include "world/scenery.h"
#include "world/world_state.h"

namespace decant {

/// The part of a step in which smoke moves among the world's solids.
class SmokeStage {
 public:
  void step(WorldState& state, Scenery& scenery, ThreadPool& threads);

 private:
  /// A vessel's wall and the liquid in it, which to a gas is as solid.
  class FilledVessel final : public Collider {
   public:
    explicit FilledVessel(const Vessel& vessel) : vessel_(&vessel) {}

    /// Only the wall can be thin enough to need tracing.
    [[nodiscard]] std::optional<Hit> trace(const Vec3& from, const Vec3& to) const override {
      return vessel_->wall().trace(from, to);
    }
    [[nodiscard]] Proximity proximity(const Vec3& point) const override;
    [[nodiscard]] Sphere bounds() const override { return vessel_->wall().bounds(); }
    [[nodiscard]] double stamp() const;

   private:
    const Vessel* vessel_;
  };

  // Scratch, kept so that a steady step allocates nothing.
  std::vector<Obstacle> near_;
  std::vector<FilledVessel> vessels_;
  std::vector<GridObstacle> obstacles_;
};

}  // namespace decant
