#pragma once

#include <array>
#include <cstddef>

namespace decant {

inline constexpr std::size_t kDenseSize = 40;

using DenseVector = std::array<double, kDenseSize>;
using DenseMatrix = std::array<DenseVector, kDenseSize>;

/// Turns a symmetric matrix, of which only `matrix[i][j]` with j >= i is read, into its unit
/// eigenvectors, one to a row, from the greatest eigenvalue down. False if that fails.
[[nodiscard]] bool diagonalize(DenseMatrix& matrix, DenseVector& eigenvalues);

}  // namespace decant
