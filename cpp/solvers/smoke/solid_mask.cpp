#include "solvers/smoke/solid_mask.h"

#include <algorithm>
#include <cmath>

#include "numerics/grid/sampling.h"

namespace decant {
namespace {

constexpr int kMostClearance = 64;

/// Walks from face to face (Amanatides and Woo 1987), and leaves `cell` at the last that is free.
Vec3f walk(const Grid& grid, const CellFlags& flags, Cell& cell, const Vec3f& shift) {
  const Vec3f start(cell);
  const Vec3f perCell = 1.0F / glm::max(glm::abs(shift), 1e-9F);
  Vec3f atFace = 0.5F * perCell;
  float reached = 1.0F;
  while (true) {
    int axis = atFace.y < atFace.x ? 1 : 0;
    if (atFace.z < atFace[axis]) axis = 2;
    if (atFace[axis] >= 1.0F) break;
    Cell next = cell;
    next[axis] += shift[axis] > 0.0F ? 1 : -1;
    if (isSolid(flags[grid.indexOf(next)])) {
      reached = atFace[axis];
      break;
    }
    cell = next;
    atFace[axis] += perCell[axis];
  }
  return glm::clamp(start + reached * shift, Vec3f(cell) - 0.5F, Vec3f(cell) + 0.5F);
}

/// The corners that can be reached from one through faces. Both are sets, with a bit a corner.
unsigned flood(unsigned joined, unsigned free) {
  for (unsigned before = 0; joined != before;) {
    before = joined;
    const unsigned alongX = ((joined & 0x55U) << 1U) | ((joined & 0xaaU) >> 1U);
    const unsigned alongY = ((joined & 0x33U) << 2U) | ((joined & 0xccU) >> 2U);
    const unsigned alongZ = (joined << 4U) | (joined >> 4U);
    joined |= (alongX | alongY | alongZ) & free;
  }
  return joined;
}

[[gnu::noinline]] void markAlso(std::uint8_t* to, const std::uint8_t* from, Index count) {
  for (Index i = 0; i < count; ++i) to[i] |= from[i];
}

}  // namespace

float sampleAmongSolids(const Grid& grid, const CellFlags& flags, const float* field, Cell cell,
                        const Vec3f& shift) {
  if (isSolid(flags[grid.indexOf(cell)])) return 0.0F;
  const CellCorners corners(grid, walk(grid, flags, cell, shift));
  unsigned free = 0;
  for (unsigned corner = 0; corner < corners.count(); ++corner) {
    free |= isSolid(flags[corners.index(corner)]) ? 0U : 1U << corner;
  }
  const unsigned joined = flood(1U << corners.cornerAt(cell), free);
  float sum = 0.0F;
  float total = 0.0F;
  for (unsigned corner = 0; corner < corners.count(); ++corner) {
    if ((joined & (1U << corner)) == 0) continue;
    const float weight = corners.weight(corner);
    sum += weight * field[corners.index(corner)];
    total += weight;
  }
  return sum / total;
}

Clearance::Clearance(const Grid& grid)
    : cells_(grid.size()),
      isNear_(grid.size()),
      wasNear_(grid.size()),
      leastInRow_(grid.rowCount()) {}

void Clearance::measure(const Grid& grid, const CellFlags& flags) {
  std::ranges::transform(flags, isNear_.begin(), isSolid);
  std::ranges::fill(leastInRow_, static_cast<float>(kInfinity));
  if (!std::ranges::contains(isNear_, std::uint8_t{1})) return;

  // The solids are dilated by 1, 2, 4… cells, and each cell keeps the last distance that did not
  // reach it. Dilation wraps round the end of a row, which only makes some clearances smaller.
  std::ranges::fill(cells_, 0);
  const Cell& size = grid.cells();
  const int most = std::clamp(std::max({size.x, size.y, size.z}) / 4, 2, kMostClearance);
  for (int reach = 1; reach <= most; reach *= 2) {
    for (int axis = 0; axis < grid.dimensions(); ++axis) {
      const Index shift = std::min(grid.strides()[axis] * ((reach + 1) / 2), grid.size());
      wasNear_ = isNear_;
      markAlso(isNear_.data(), wasNear_.data() + shift, grid.size() - shift);
      markAlso(isNear_.data() + shift, wasNear_.data(), grid.size() - shift);
    }
    std::ranges::transform(isNear_, cells_, cells_.begin(), [reach](auto isNear, auto known) {
      return isNear != 0 ? known : static_cast<std::uint8_t>(reach);
    });
  }
  grid.forEachRow(grid.interior(), [&, cells = cells_.data()](const Row& row) {
    std::uint8_t least = kMostClearance;
    for (Index i = row.first; i < row.end; ++i) least = std::min(least, std::uint8_t{cells[i]});
    leastInRow_[grid.numberOf(row)] = least;
  });
}

}  // namespace decant
