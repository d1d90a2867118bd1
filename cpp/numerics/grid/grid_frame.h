#pragma once

#include "geometry/primitives.h"
#include "numerics/grid/grid.h"

namespace decant {

/// Where a grid stands in the world. A 2-D grid lies in the plane z = origin.z.
struct GridFrame {
  static constexpr int kMostCellsAcross = 4096;

  Cell cells{1};
  int dimensions = 3;
  double cellSize = 1.0;  ///< m.
  Vec3 origin{0.0};       ///< Its least corner.

  [[nodiscard]] Grid grid() const { return {cells, dimensions}; }

  /// Whether it is a grid at all, and one of no more cells than this.
  [[nodiscard]] bool isWithin(std::int64_t mostCells) const;

  /// A vector without the part that points out of a 2-D grid.
  [[nodiscard]] Vec3 flatten(const Vec3& v) const {
    return {v.x, v.y, dimensions == 3 ? v.z : 0.0};
  }

  [[nodiscard]] Vec3 centerOf(const Cell& cell) const {
    return origin + flatten(Vec3(cell) + 0.5) * cellSize;
  }

  /// A point in units of cells, with each cell's centre at whole numbers.
  [[nodiscard]] Vec3 placeOf(const Vec3& point) const;
  /// Whether a place is in the grid or on its boundary.
  [[nodiscard]] bool holds(const Vec3& place) const;
  /// The cell of a place that the grid holds.
  [[nodiscard]] Cell cellAt(const Vec3& place) const;
  /// The cells and ghosts whose centres lie in a box, which may be infinite.
  [[nodiscard]] CellRange cellsIn(const Box<Vec3>& box) const;
  [[nodiscard]] CellRange cellsAround(const Vec3& center, double radius) const {
    return cellsIn({.low = center - radius, .high = center + radius});
  }

  /// With its ghosts.
  [[nodiscard]] Box<Vec3> bounds() const {
    return {.low = centerOf(Cell(-1)), .high = centerOf(cells)};
  }

  static void fields(auto& self, auto& visit) {
    visit(self.cells.x, self.cells.y, self.cells.z, self.dimensions, self.cellSize, self.origin);
  }
};

}  // namespace decant
