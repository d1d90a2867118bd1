#pragma once

#include <algorithm>
#include <array>

#include "numerics/grid/grid.h"

namespace decant {

/// The matrix of a pressure equation: (A x)ᵢ = diagonalᵢ xᵢ − Σ weight x over the neighbours.
/// A cell whose diagonal is 0 is not an unknown.
struct Laplacian {
  explicit Laplacian(const Grid& layout)
      : grid(layout), weights(layout.makeFaceField()), diagonal(layout.makeField()) {}

  /// Clears it, for a window on the same fields.
  void moveTo(const Grid& window) {
    grid = window;
    for (Field& field : weights) std::ranges::fill(field, 0.0F);
    std::ranges::fill(diagonal, 0.0F);
  }

  Grid grid;
  FaceField weights;
  Field diagonal;
};

/// A `Laplacian` as a loop over groups of lanes reads it.
template <int Dimensions>
class LaplacianLanes {
 public:
  explicit LaplacianLanes(const Laplacian& matrix)
      : weights_(dataOf(matrix.weights)),
        diagonal_(matrix.diagonal.data()),
        strides_(matrix.grid.strides()) {}

  [[nodiscard]] Float4 diagonal(Index i) const { return fourAt(diagonal_, i); }

  /// `value` in the cells that are unknowns, and 0 in the others.
  [[nodiscard]] Float4 onUnknowns(Index i, const Float4& value) const {
    return select(Float4() < diagonal(i), value, Float4());
  }

  /// Σ weight × `valueAt(neighbour)`.
  [[nodiscard]] Float4 overNeighbors(Index i, const auto& valueAt) const {
    Float4 sum =
        fourAt(weights_[0], i) * valueAt(i - 1) + fourAt(weights_[0], i + 1) * valueAt(i + 1);
    for (int axis = 1; axis < Dimensions; ++axis) {
      const Index next = strides_[axis];
      sum += fourAt(weights_[axis], i) * valueAt(i - next) +
             fourAt(weights_[axis], i + next) * valueAt(i + next);
    }
    return sum;
  }

  /// A x, which means nothing in cells that are not unknowns.
  [[nodiscard]] Float4 times(const float* x, Index i) const {
    return diagonal(i) * fourAt(x, i) - overNeighbors(i, [x](Index at) { return fourAt(x, at); });
  }

 private:
  std::array<const float*, 3> weights_;
  const float* diagonal_;
  std::array<Index, 3> strides_;
};

}  // namespace decant
