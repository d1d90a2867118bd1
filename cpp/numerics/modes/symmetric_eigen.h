#pragma once

#include <array>
#include <cstddef>

namespace decant {

inline constexpr std::size_t kDenseSize = 40;

using DenseVector = std::array<double, kDenseSize>;
using DenseMatrix = std::array<DenseVector, kDenseSize>;

/// Finds the `count` greatest eigenvalues of a symmetric matrix, in descending order, and turns its
/// first rows into their unit eigenvectors. Only `matrix[i][j]` with j >= i is read. False if that
/// fails.
[[nodiscard]] bool diagonalize(DenseMatrix& matrix, DenseVector& eigenvalues, std::size_t count);

}  // namespace decant
