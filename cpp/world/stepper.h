#pragma once

#include <optional>
#include <vector>

#include "base/thread_pool.h"
#include "world/scenery.h"
#include "world/world_state.h"

namespace decant {

/// Orders one fixed step: vessels, then jets, then puddles. Liquid changes hands only here, on one
/// thread and in id order, so the result does not depend on the thread count.
class Stepper final : private LiquidQuery {
 public:
  /// The state must outlive it, and keep its floors.
  Stepper(WorldState& state, unsigned threadCount);

  /// `time` is when the step ends.
  void step(const FramePoint& point, double time);
  /// Whether a step would change nothing.
  [[nodiscard]] bool isIdle() const;

 private:
  void stepVessels(const FramePoint& point);
  void stepJets(double time);
  void releaseOutflow(const Vessel& vessel);
  void gatherSurroundings(const Jet& jet);
  void deliver(const Arrival& arrival, Id source, double time);
  [[nodiscard]] double escapeHeight();
  [[nodiscard]] std::optional<LiquidSample> sample(const Vec3& point) const override;

  WorldState& state_;
  Scenery scenery_;

  // Scratch, kept so that a steady step allocates nothing.
  std::vector<Vessel*> awake_;
  std::vector<Obstacle> nearObstacles_;
  std::vector<const Vessel*> nearVessels_;  ///< The owners of the first of `nearObstacles_`.
  std::vector<Arrival> arrivals_;

  ThreadPool threads_;
};

}  // namespace decant
