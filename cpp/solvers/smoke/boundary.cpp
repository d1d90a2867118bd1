#include "solvers/smoke/boundary.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

using Type = SmokeWall::Type;

int axisOf(int side) { return side / 2; }
bool isHigh(int side) { return side % 2 != 0; }
float inwardSign(int side) { return isHigh(side) ? -1.0F : 1.0F; }

/// Writes `valuesAt(index)` to the cells of a row, and to no others.
void writeRow(float* field, const Row& row, const auto& valuesAt) {
  Index i = row.first;
#pragma clang loop unroll(disable)
  for (; i + Grid::kGroup <= row.end; i += Grid::kGroup) valuesAt(i).store(field + i);
#pragma clang loop vectorize(disable) unroll(disable)
  for (; i < row.end; ++i) field[i] = valuesAt(i)[0];
}

}  // namespace

Boundary::Boundary(const Grid& grid, const SmokeWalls& walls) : grid_(grid), walls_(walls) {
  const Cell& cells = grid.cells();
  for (int side = 0; side < sideCount(); ++side) {
    flows_[side].assign(cells.x * cells.y * cells.z / cells[axisOf(side)],
                        static_cast<float>(walls[side].velocity[axisOf(side)]));
  }
}

CellRange Boundary::reach() const {
  CellRange range = grid_.interior();
  for (int side = 0; side < sideCount(); ++side) {
    if (walls_[side].type != Type::kOpen) continue;
    if (isHigh(side)) {
      ++range.high[axisOf(side)];
    } else {
      --range.low[axisOf(side)];
    }
  }
  return range;
}

bool Boundary::isMoving() const {
  return std::ranges::any_of(walls_,
                             [](const SmokeWall& wall) { return wall.velocity != Vec3(0.0); });
}

void Boundary::carryFlow(const FaceField& velocity, const FaceField& weights, float courant) {
  for (int side = 0; side < sideCount(); ++side) {
    if (walls_[side].type != Type::kOpen) continue;
    const float* u = velocity[axisOf(side)].data();
    const float* isOpen = weights[axisOf(side)].data();
    const Index in = inwardFrom(side);
    float* flow = flows_[side].data();
    grid_.forEachCell(facesOn(side), [&](const Cell&, Index i) {
      // Implicit upwinding. Air that comes in brings no momentum, so no draught can feed itself.
      const float upwind = inwardSign(side) * u[i] > 0.0F ? 0.0F : u[i + in];
      const float cells = isOpen[i] * courant * std::abs(u[i]);
      *flow++ = (u[i] + cells * upwind) / (1.0F + cells);
    });
  }
}

void Boundary::imposeFlow(int axis, float* component) const {
  for (const int side : {2 * axis, 2 * axis + 1}) {
    const float* flow = flows_[side].data();
    grid_.forEachCell(facesOn(side), [&](const Cell&, Index i) { component[i] = *flow++; });
  }
}

void Boundary::extend(int axis, float* field, const FaceField& velocity) const {
  for (int side = 0; side < sideCount(); ++side) {
    if (axisOf(side) == axis) continue;
    const SmokeWall& wall = walls_[side];
    const CellRange ghosts = ghostsBehind(side, axis);
    const Index in = inwardFrom(side);
    const float sign = inwardSign(side);
    const bool blowsIn = sign * wall.velocity[axisOf(side)] > 0.0;

    if (wall.type == Type::kOpen) {
      const float* flow = velocity[axisOf(side)].data() + std::max<Index>(in, 0);
      const Index back = axis == kCentered ? 0 : grid_.strides()[axis];
      grid_.forEachCell(ghosts, [=](const Cell&, Index i) {
        field[i] = sign * (flow[i] + flow[i - back]) > 0.0F ? 0.0F : field[i + in];
      });
    } else if (axis == kCentered ? blowsIn : wall.type == Type::kSolid) {
      const auto value = static_cast<float>(axis == kCentered ? 0.0 : wall.velocity[axis]);
      grid_.forEachRow(ghosts, [=](const Row& row) {
        writeRow(field, row, [value](Index) { return Float4(value); });
      });
    } else {
      grid_.forEachRow(ghosts, [=](const Row& row) {
        writeRow(field, row, [=](Index i) { return fourAt(field, i + in); });
      });
    }
  }
}

Index Boundary::inwardFrom(int side) const {
  const Index stride = grid_.strides()[axisOf(side)];
  return isHigh(side) ? -stride : stride;
}

CellRange Boundary::facesOn(int side) const {
  const int axis = axisOf(side);
  CellRange range = grid_.interior();
  range.low[axis] = isHigh(side) ? range.high[axis] : 0;
  range.high[axis] = range.low[axis] + 1;
  return range;
}

/// With the edges that it shares with the sides before it.
CellRange Boundary::ghostsBehind(int side, int staggeredAxis) const {
  const int axis = axisOf(side);
  CellRange range = staggeredAxis == kCentered ? grid_.interior() : grid_.faces(staggeredAxis);
  for (int earlier = 0; earlier < axis; ++earlier) {
    if (earlier == staggeredAxis) continue;
    --range.low[earlier];
    ++range.high[earlier];
  }
  range.low[axis] = isHigh(side) ? range.high[axis] : -1;
  range.high[axis] = range.low[axis] + 1;
  return range;
}

}  // namespace decant
