#include "solvers/smoke/readings.h"

#include "numerics/grid/sampling.h"
#include "solvers/smoke/solid_mask.h"

namespace decant {
namespace {

const Field& fieldOf(const SmokeState& smoke, SmokeQuantity quantity) {
  return (quantity == SmokeQuantity::kDensity ? smoke.gas.density : smoke.gas.warmth).values;
}

double zeroOf(const SmokeState& smoke, SmokeQuantity quantity) {
  return quantity == SmokeQuantity::kTemperature ? smoke.settings.ambientTemperature : 0.0;
}

}  // namespace

Vec3 velocityAt(const SmokeState& smoke, const Vec3& point) {
  const GridFrame& frame = smoke.frame;
  const Vec3 place = frame.placeOf(point);
  Vec3 velocity{0.0};
  if (!frame.holds(place)) return velocity;
  // A ghost holds the value at its wall, which is only half a cell out.
  const Vec3 cells(frame.cells);
  const Vec3 stretched =
      glm::clamp(2.0 * place - glm::clamp(place, Vec3(0.0), cells - 1.0), Vec3(-1.0), cells);
  for (int axis = 0; axis < frame.dimensions; ++axis) {
    Vec3 amongFaces = stretched;
    amongFaces[axis] = glm::clamp(place[axis] + 0.5, 0.0, cells[axis]);
    velocity[axis] =
        CellCorners(frame.grid(), amongFaces).interpolate(smoke.gas.velocity[axis].data());
  }
  return velocity;
}

double quantityAt(const SmokeState& smoke, SmokeQuantity quantity, const Vec3& point) {
  const GridFrame& frame = smoke.frame;
  const Vec3 place = frame.placeOf(point);
  if (!frame.holds(place)) return zeroOf(smoke, quantity);
  const Grid grid = frame.grid();
  const Cell cell = frame.cellAt(place);
  if (quantity == SmokeQuantity::kSolid)
    return isSolid(smoke.solids.flags[grid.indexOf(cell)]) ? 1.0 : 0.0;
  const Vec3 shift = glm::clamp(place, Vec3(0.0), Vec3(frame.cells - 1)) - Vec3(cell);
  return zeroOf(smoke, quantity) +
         sampleAmongSolids(grid, smoke.solids.flags, fieldOf(smoke, quantity).data(), cell, shift);
}

void readCells(const SmokeState& smoke, SmokeQuantity quantity, std::vector<float>& values) {
  const Grid grid = smoke.frame.grid();
  const Cell& cells = grid.cells();
  const std::size_t perCell = quantity == SmokeQuantity::kVelocity ? 3 : 1;
  values.resize(perCell * cells.x * cells.y * cells.z);
  float* next = values.data();
  grid.forEachCell(grid.interior(), [&](const Cell& /*cell*/, Index i) {
    if (quantity == SmokeQuantity::kSolid) {
      *next++ = isSolid(smoke.solids.flags[i]) ? 1.0F : 0.0F;
    } else if (quantity == SmokeQuantity::kVelocity) {
      for (int axis = 0; axis < 3; ++axis) {
        const Field& u = smoke.gas.velocity[axis];
        *next++ = axis < grid.dimensions() ? 0.5F * (u[i] + u[i + grid.strides()[axis]]) : 0.0F;
      }
    } else {
      *next++ = static_cast<float>(zeroOf(smoke, quantity)) + fieldOf(smoke, quantity)[i];
    }
  });
}

}  // namespace decant
