#pragma once

#include <span>
#include <vector>

#include "geometry/obstacle.h"
#include "numerics/grid/grid_frame.h"

namespace decant {

/// Something that the flow on a grid goes round.
struct GridObstacle {
  Obstacle obstacle;
  double stamp = 0.0;  ///< Changes when its shape does.
};

struct TrackedObstacle {
  Id id = kNoId;
  double stamp = 0.0;
  Pose marked;  ///< When the tracks were last restarted.
  Pose latest;
  Twist travel;     ///< Since then, in m and rad.
  CellRange cells;  ///< All that it has touched since then.
  bool isStale = true;

  static void fields(auto& self, auto& visit) {
    visit(self.id, self.stamp, self.marked, self.latest, self.travel, self.cells, self.isStale);
  }
};

/// Follows obstacles between a grid's own steps, which may be longer than the world's.
struct ObstacleTracks {
  std::vector<TrackedObstacle> all;
  CellRange edited;       ///< Where obstacles have come or gone, other than by moving.
  double duration = 0.0;  ///< Since the tracks were last restarted, s.

  /// Takes in one step of the world, after which `all` runs parallel to `near`. Returns whether any
  /// cell may have changed.
  bool follow(const GridFrame& frame, std::span<const GridObstacle> near, double dt);
  /// The cells that must be marked again.
  [[nodiscard]] CellRange staleCells() const;
  /// Starts afresh, once those cells have been marked.
  void restart(const GridFrame& frame, std::span<const GridObstacle> near);

  /// Whether tracks that were read from bytes stay in the grid.
  [[nodiscard]] bool fit(const Grid& grid) const;

  static void fields(auto& self, auto& visit) { visit(self.all, self.edited, self.duration); }
};

}  // namespace decant
