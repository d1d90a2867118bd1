#pragma once

#include <array>
#include <vector>

#include "solvers/smoke/smoke_state.h"

namespace decant {

/// In place of an axis, for a field whose values are at the cells' centres.
inline constexpr int kCentered = -1;

/// What a grid's walls ask of the faces on them and of the ghosts behind them.
///
/// A ghost behind a solid wall holds the wall's own velocity, which belongs half a cell nearer.
/// Beyond an open wall is still, clear air at ambient pressure.
class Boundary {
 public:
  Boundary(const Grid& grid, const SmokeWalls& walls);

  /// The interior, and the ghosts behind open walls.
  [[nodiscard]] CellRange reach() const;
  [[nodiscard]] bool isMoving() const;

  /// Works out the flow through the walls a step later. `courant` is that over the cell size.
  void carryFlow(const FaceField& velocity, const FaceField& weights, float courant);
  /// Writes that flow into a field of one component.
  void imposeFlow(int axis, float* component) const;

  /// Fills the ghosts of the velocity along `axis`, or of a field that is `kCentered`. Those behind
  /// an open wall depend on which way `velocity` crosses it.
  void extend(int axis, float* field, const FaceField& velocity) const;

  /// Calls `work(ghost, inner)` for each ghost, after any ghost that is its `inner`.
  void forEachGhost(const auto& work) const {
    for (int side = 0; side < sideCount(); ++side) {
      const Index in = inwardFrom(side);
      grid_.forEachCell(ghostsBehind(side, kCentered),
                        [&](const Cell&, Index i) { work(i, i + in); });
    }
  }

 private:
  [[nodiscard]] int sideCount() const { return 2 * grid_.dimensions(); }
  [[nodiscard]] Index inwardFrom(int side) const;
  [[nodiscard]] CellRange facesOn(int side) const;
  [[nodiscard]] CellRange ghostsBehind(int side, int staggeredAxis) const;

  Grid grid_;
  SmokeWalls walls_;
  std::array<std::vector<float>, 6> flows_;
};

}  // namespace decant
