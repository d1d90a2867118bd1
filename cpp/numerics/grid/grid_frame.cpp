#include "numerics/grid/grid_frame.h"

namespace decant {

bool GridFrame::isWithin(std::int64_t mostCells) const {
  return (dimensions == 3 || (dimensions == 2 && cells.z == 1)) &&
         cells == glm::clamp(cells, 1, kMostCellsAcross) &&
         std::int64_t{cells.x} * cells.y * cells.z <= mostCells &&
         grid().size() <= Grid::kLargestSize;
}

Vec3 GridFrame::placeOf(const Vec3& point) const {
  return flatten((point - origin) / cellSize - 0.5);
}

bool GridFrame::holds(const Vec3& place) const {
  constexpr double kRounding = 1e-4;
  const Box<Vec3> box{.low = Vec3(-0.5), .high = Vec3(cells) - 0.5};
  return box.squaredDistanceTo(place) < square(kRounding);
}

Cell GridFrame::cellAt(const Vec3& place) const {
  return glm::clamp(Cell(glm::floor(place + 0.5)), Cell(0), cells - 1);
}

CellRange GridFrame::cellsIn(const Box<Vec3>& box) const {
  const CellRange all = grid().withGhosts();
  const auto limit = [&](const Vec3& v) {
    return Cell(glm::clamp(v, Vec3(all.low), Vec3(all.high)));
  };
  return {.low = limit(glm::ceil(placeOf(box.low))),
          .high = limit(glm::floor(placeOf(box.high)) + 1.0)};
}

}  // namespace decant
