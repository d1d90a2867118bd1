#include "numerics/modes/symmetric_eigen.h"

#include <Eigen/Eigenvalues>

namespace decant {

bool diagonalize(DenseMatrix& matrix, DenseVector& eigenvalues) {
  // One fixed size, so that it is compiled once and allocates nothing.
  constexpr int kSize = kDenseSize;
  using Matrix = Eigen::Matrix<double, kSize, kSize>;
  Matrix lower;
  for (int i = 0; i < kSize; ++i) {
    for (int j = 0; j < kSize; ++j) lower(j, i) = matrix[i][j];
  }
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(lower);
  for (int i = 0; i < kSize; ++i) {
    eigenvalues[i] = solver.eigenvalues()[kSize - 1 - i];
    for (int j = 0; j < kSize; ++j) matrix[i][j] = solver.eigenvectors()(j, kSize - 1 - i);
  }
  return solver.info() == Eigen::Success;
}

}  // namespace decant
