#pragma once

#include <span>

#include "numerics/grid/obstacle_tracks.h"
#include "solvers/smoke/substep.h"

namespace decant {

/// Marks afresh which cells of a range the obstacles make solid, and gives their faces the
/// obstacles' velocities. Those cells lose their smoke, and the ones left behind take their
/// neighbours'.
///
/// A cell is solid if its centre is inside an obstacle. Where a wall is so thin that it passes
/// between two centres, the nearer cell is solid. So every wall is at least a cell thick.
void markObstacles(const Substep& step, const CellRange& range, std::span<const GridObstacle> near,
                   SolidsState& solids);

/// The faces across `axis` that lie between two cells of a range.
[[nodiscard]] inline CellRange facesWithin(const Grid& grid, CellRange range, int axis) {
  ++range.low[axis];
  return range.within(grid.faces(axis));
}

}  // namespace decant
