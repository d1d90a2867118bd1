#pragma once

#include <span>

#include "geometry/obstacle.h"
#include "solvers/smoke/smoke_state.h"

namespace decant {

/// Something that smoke goes round.
struct SmokeObstacle {
  Obstacle obstacle;
  double stamp = 0.0;  ///< Changes when its shape does.
};

/// Takes in one step of the world, after which `solids.tracked` runs parallel to `near`. Returns
/// whether any cell may have changed.
bool trackObstacles(SolidsState& solids, const GridFrame& frame,
                    std::span<const SmokeObstacle> near, double dt);

/// The cells that must be marked again.
[[nodiscard]] CellRange staleCells(const SolidsState& solids);

/// Starts the tracks afresh, once those cells have been marked.
void restartTracks(SolidsState& solids, const GridFrame& frame,
                   std::span<const SmokeObstacle> near);

/// All the cells that an obstacle can make solid.
[[nodiscard]] inline CellRange cellsNear(const GridFrame& frame, const Obstacle& obstacle) {
  return frame.cellsAround(obstacle.reach.center, obstacle.reach.radius + frame.cellSize);
}

}  // namespace decant
