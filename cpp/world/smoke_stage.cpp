#include "world/smoke_stage.h"

#include <algorithm>

namespace decant {

void SmokeStage::step(WorldState& state, Scenery& scenery, ThreadPool& threads) {
  for (Smoke& smoke : state.smoke.all()) {
    scenery.gather(smoke.state().frame.bounds(), near_);
    obstacles_.clear();
    vessels_.clear();
    vessels_.reserve(near_.size());  // The obstacles point into it.
    for (const Obstacle& obstacle : near_) {
      GridObstacle& seen = obstacles_.emplace_back(obstacle);
      if (const Vessel* vessel = findById(state.vessels, obstacle.owner)) {
        seen.obstacle.collider = &vessels_.emplace_back(*vessel);
        seen.stamp = vessels_.back().stamp();
      }
    }
    smoke.advance(threads, state.settings.gravity, obstacles_, state.settings.step);
    state.smoke.noteStep(state.rearrangements);
  }
}

Proximity SmokeStage::FilledVessel::proximity(const Vec3& point) const {
  const Proximity wall = vessel_->wall().proximity(point);
  const Plane& surface = vessel_->state().surface;
  const double height = -surface.depthOf(point);
  if (vessel_->layers().empty() || height >= wall.distance) return wall;
  const double distance = std::max(height, vessel_->shape().distanceTo(point));
  return distance < wall.distance ? Proximity{.distance = distance, .normal = surface.up} : wall;
}

double SmokeStage::FilledVessel::stamp() const {
  const VesselState& vessel = vessel_->state();
  const double liquid = vessel.layers.empty() ? 0.0 : vessel.surface.depthOf({1.0, 2.0, 3.0});
  return liquid + (vessel.closed ? 10.0 : 0.0);
}

}  // namespace decant
