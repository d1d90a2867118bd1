#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "base/lanes.h"

namespace decant {

[[nodiscard]] double dotProduct(std::span<const double> a, std::span<const double> b);
/// `sum` += `scale` × `term`, over the length of `term`.
void addScaled(std::span<double> sum, double scale, std::span<const double> term);

/// Has `change` work on four vectors at once, which it is given with one in each lane.
template <std::size_t Size>
void changeFour(std::span<std::array<double, Size>, kLaneCount> vectors, const auto& change) {
  std::array<Double4, Size> lanes;
  for (std::size_t i = 0; i < Size; ++i) {
    lanes[i] = {vectors[0][i], vectors[1][i], vectors[2][i], vectors[3][i]};
  }
  change(lanes);
  for (std::size_t i = 0; i < Size; ++i) {
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) vectors[lane][i] = lanes[i][lane];
  }
}

/// The lower half of a symmetric matrix that is zero far from its diagonal. Unlike Eigen's sparse
/// factorizations it keeps its storage, so solving again allocates nothing.
class BandMatrix {
 public:
  /// Becomes zero. `band` is how far from the diagonal an entry may be.
  void reset(std::size_t size, std::size_t band);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t band() const { return band_; }
  /// Needs `column` <= `row`.
  [[nodiscard]] double& at(std::size_t row, std::size_t column) {
    return entries_[(row + 1) * band_ + column];
  }
  [[nodiscard]] double at(std::size_t row, std::size_t column) const {
    return entries_[(row + 1) * band_ + column];
  }

  /// Becomes its Cholesky factor L. False if it is not positive definite.
  [[nodiscard]] bool factor();
  /// Once factored, these turn x into L⁻¹x and L⁻ᵀx. One after the other, they solve. Each
  /// lane is a vector of its own.
  void solveLower(std::span<Double4> x) const;
  void solveUpper(std::span<Double4> x) const;

 private:
  [[nodiscard]] std::size_t firstColumn(std::size_t row) const {
    return row > band_ ? row - band_ : 0;
  }
  [[nodiscard]] std::span<const double> partOf(std::size_t row, std::size_t from,
                                               std::size_t to) const {
    return {&entries_[(row + 1) * band_ + from], to - from};
  }

  std::size_t size_ = 0;
  std::size_t band_ = 0;
  std::vector<double> entries_;
};

/// A symmetric matrix as those of its diagonals that are not all zero, which is the quickest form
/// to multiply by.
class Diagonals {
 public:
  /// Takes room for any matrix as large as this one.
  void reserve(const BandMatrix& matrix) {
    offsets_.reserve(matrix.band() + 1);
    entries_.reserve((matrix.band() + 1) * matrix.size());
  }
  /// `matrix` must not have been factored.
  void assign(const BandMatrix& matrix);
  void multiply(std::span<const double> x, std::span<double> product) const;

 private:
  std::size_t size_ = 0;
  std::vector<std::size_t> offsets_;  ///< From the main diagonal.
  std::vector<double> entries_;       ///< End to end.
};

}  // namespace decant
