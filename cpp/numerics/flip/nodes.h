#pragma once

#include "numerics/grid/grid.h"

// Loops that reach the last face along every axis, and so the ghosts on the high sides.

namespace decant {

/// A field in which those ghosts have neighbours too.
[[nodiscard]] inline Field makeNodeField(const Grid& grid) {
  return Field(grid.size() + grid.strides()[2]);
}

[[nodiscard]] inline FaceField makeNodeFields(const Grid& grid) {
  return {makeNodeField(grid), makeNodeField(grid), makeNodeField(grid)};
}

/// Calls `work(index)` for each group of lanes, on all threads.
void forEachNodeGroup(ThreadPool& threads, const Grid& grid, const auto& work) {
  grid.forEachRow(threads, {.high = grid.cells() + 1}, [work](const Row& row) {
    for (Index i = row.first; i < row.end; i += Grid::kGroup) work(i);
  });
}

/// The sum of `valueAt(neighbour)` over the six neighbours.
[[nodiscard]] Float4 sumAround(Index i, const std::array<Index, 3>& strides, const auto& valueAt) {
  return (valueAt(i - 1) + valueAt(i + 1)) + (valueAt(i - strides[1]) + valueAt(i + strides[1])) +
         (valueAt(i - strides[2]) + valueAt(i + strides[2]));
}

}  // namespace decant
