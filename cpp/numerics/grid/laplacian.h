#pragma once

#include <algorithm>
#include <array>

#include "numerics/grid/grid.h"

namespace decant {

/// The matrix of a pressure equation: (A x)ᵢ = diagonalᵢ xᵢ − Σ weight x over the neighbours.
/// A cell whose diagonal is 0 is not an unknown.
struct Laplacian {
  explicit Laplacian(const Grid& layout)
      : grid(layout),
        weights(layout.makeFaceField()),
        diagonal(layout.makeField()),
        isEven(layout.size() / Grid::kGroup) {}

  /// Clears it, for a window on the same fields.
  void moveTo(const Grid& window) {
    grid = window;
    for (Field& field : weights) std::ranges::fill(field, 0.0F);
    std::ranges::fill(diagonal, 0.0F);
  }

  /// Follows any change of the weights or the diagonal.
  void findEvenRows(ThreadPool& threads);

  Grid grid;
  FaceField weights;
  Field diagonal;
  /// By a row's first group: whether its unknowns have a weight of 1 towards all unknowns beside
  /// them. Such rows are the most, and reading their weights would take longer than all the rest.
  CellFlags isEven;
};

/// The sum of a field over the neighbours of each cell in the group at `here`.
template <int Dimensions>
[[nodiscard]] Float4 sumOfNeighbors(const float* here, const std::array<Index, 3>& strides) {
  Float4 sum = fourAt(here, -1) + fourAt(here, 1);
  for (int axis = 1; axis < Dimensions; ++axis) {
    sum += fourAt(here, -strides[axis]) + fourAt(here, strides[axis]);
  }
  return sum;
}

/// A `Laplacian` as a loop over groups of lanes reads it.
template <int Dimensions>
class LaplacianLanes {
 public:
  explicit LaplacianLanes(const Laplacian& matrix)
      : weights_(dataOf(matrix.weights)),
        diagonal_(matrix.diagonal.data()),
        isEven_(matrix.isEven.data()),
        strides_(matrix.grid.strides()) {}

  [[nodiscard]] Float4 diagonal(Index i) const { return fourAt(diagonal_, i); }

  /// `value` in the cells that are unknowns, and 0 in the others.
  [[nodiscard]] Float4 onUnknowns(Index i, const Float4& value) const {
    return select(Float4() < diagonal(i), value, Float4());
  }

  /// Σ weight × x over the neighbours.
  [[nodiscard]] Float4 pull(const float* x, Index i) const {
    const auto along = [&](int axis, Index next) {
      const float* weights = weights_[axis] + i;
      return fourAt(weights, 0) * fourAt(x + i, -next) +
             fourAt(weights, next) * fourAt(x + i, next);
    };
    Float4 sum = along(0, 1);
    for (int axis = 1; axis < Dimensions; ++axis) sum += along(axis, strides_[axis]);
    return sum;
  }

  /// b − A x, given that pull, in the cells that are unknowns.
  [[nodiscard]] Float4 residual(const float* b, const float* x, Index i, const Float4& pull) const {
    return onUnknowns(i, (fourAt(b, i) - diagonal(i) * fourAt(x, i)) + pull);
  }

  /// Calls `work(pullAt)` with the quickest way to the pull in the row that starts at `first`. Here
  /// x must be 0 wherever it is not an unknown.
  [[gnu::always_inline]] void withPull(const float* x, Index first, const auto& work) const {
    if (isEven_[first / Grid::kGroup] == 0) {
      work([&](Index i) { return pull(x, i); });
    } else {
      work([&](Index i) { return sumOfNeighbors<Dimensions>(x + i, strides_); });
    }
  }

 private:
  std::array<const float*, 3> weights_;
  const float* diagonal_;
  const std::uint8_t* isEven_;
  std::array<Index, 3> strides_;
};

}  // namespace decant
