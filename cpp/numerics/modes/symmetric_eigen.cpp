#include "numerics/modes/symmetric_eigen.h"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <span>
#include <utility>

#include "numerics/modes/band_matrix.h"

namespace decant {
namespace {

// One fixed size, so that it is compiled once and allocates nothing.
constexpr int kSize = kDenseSize;

/// Householder's reduction (Golub and Van Loan 2013, §8.3.1). Each row is left holding, after the
/// diagonal, the normal of its mirror, of length √2. Eigen's own brings in 15 kB of matrix
/// products.
void tridiagonalize(DenseMatrix& matrix, std::span<double> diagonal, std::span<double> beside) {
  for (std::size_t k = 0; k < kDenseSize; ++k) {
    diagonal[k] = matrix[k][k];
    if (k + 1 == kDenseSize) break;
    const std::span<double> mirror = std::span(matrix[k]).subspan(k + 1);
    const double length = std::copysign(std::sqrt(dotProduct(mirror, mirror)), mirror.front());
    beside[k] = -length;
    mirror.front() += length;
    const double squared = length * mirror.front();
    const double scale = squared > 0.0 ? 1.0 / std::sqrt(squared) : 0.0;
    for (double& entry : mirror) entry *= scale;

    const auto rest = [&](std::size_t i) { return std::span(matrix[k + 1 + i]).subspan(k + 1); };
    DenseVector room{};
    const std::span<double> image = std::span(room).first(mirror.size());
    for (std::size_t i = 0; i < mirror.size(); ++i) image[i] = dotProduct(rest(i), mirror);
    addScaled(image, -0.5 * dotProduct(image, mirror), mirror);
    for (std::size_t i = 0; i < mirror.size(); ++i) {
      addScaled(rest(i), -mirror[i], image);
      addScaled(rest(i), -image[i], mirror);
    }
  }
}

}  // namespace

bool diagonalize(DenseMatrix& matrix, DenseVector& eigenvalues, std::size_t count) {
  DenseMatrix mirrors = matrix;
  for (std::size_t i = 0; i < kDenseSize; ++i) {
    for (std::size_t j = 0; j < i; ++j) mirrors[i][j] = mirrors[j][i];
  }
  using Solver = Eigen::SelfAdjointEigenSolver<Eigen::Matrix<double, kSize, kSize>>;
  Solver::RealVectorType diagonal;
  Solver::SubDiagonalType beside;
  tridiagonalize(mirrors, {diagonal.data(), kDenseSize}, {beside.data(), kDenseSize - 1});
  // Eigen judges what is negligible as if the greatest entry were 1.
  const double scale = diagonal.cwiseAbs().maxCoeff();
  if (!(scale > 0.0)) return false;
  Solver solver;
  solver.computeFromTridiagonal(diagonal / scale, beside / scale);

  for (int i = 0; std::cmp_less(i, count); ++i) {
    eigenvalues[i] = scale * solver.eigenvalues()[kSize - 1 - i];
    for (int j = 0; j < kSize; ++j) matrix[i][j] = solver.eigenvectors()(j, kSize - 1 - i);
    for (std::size_t k = kDenseSize - 1; k-- > 0;) {
      const std::span<const double> mirror = std::span(mirrors[k]).subspan(k + 1);
      const std::span<double> tail = std::span(matrix[i]).subspan(k + 1);
      addScaled(tail, -dotProduct(mirror, tail), mirror);
    }
  }
  return solver.info() == Eigen::Success;
}

}  // namespace decant
