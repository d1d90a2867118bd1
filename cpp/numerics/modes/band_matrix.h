#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace decant {

[[nodiscard]] double dotProduct(std::span<const double> a, std::span<const double> b);
/// `sum` += `scale` × `term`, over the length of `term`.
void addScaled(std::span<double> sum, double scale, std::span<const double> term);

/// The lower half of a symmetric matrix that is zero far from its diagonal. Unlike Eigen's sparse
/// factorizations it keeps its storage, so solving again allocates nothing.
class BandMatrix {
 public:
  /// Becomes zero. `band` is how far from the diagonal an entry may be.
  void reset(std::size_t size, std::size_t band);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Needs `column` <= `row`.
  [[nodiscard]] double& at(std::size_t row, std::size_t column) {
    return entries_[(row + 1) * band_ + column];
  }
  [[nodiscard]] double at(std::size_t row, std::size_t column) const {
    return entries_[(row + 1) * band_ + column];
  }

  void multiply(std::span<const double> x, std::span<double> product) const;

  /// Becomes its Cholesky factor L. False if it is not positive definite.
  [[nodiscard]] bool factor();
  /// Once factored, these turn x into L⁻¹x and L⁻ᵀx. One after the other, they solve.
  void solveLower(std::span<double> x) const;
  void solveUpper(std::span<double> x) const;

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

}  // namespace decant
