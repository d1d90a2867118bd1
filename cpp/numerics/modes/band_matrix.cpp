#include "numerics/modes/band_matrix.h"

#include <cmath>

#include "base/lanes.h"

namespace decant {

double dotProduct(std::span<const double> a, std::span<const double> b) {
  Double4 lanes = 0.0;
  std::size_t i = 0;
  for (; i + kLaneCount <= a.size(); i += kLaneCount) {
    lanes += Double4::load(&a[i]) * Double4::load(&b[i]);
  }
  double sum = lanes.sum();
  for (; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

void addScaled(std::span<double> sum, double scale, std::span<const double> term) {
  std::size_t i = 0;
  for (; i + kLaneCount <= term.size(); i += kLaneCount) {
    (Double4::load(&sum[i]) + Double4::load(&term[i]) * scale).store(&sum[i]);
  }
  for (; i < term.size(); ++i) sum[i] += scale * term[i];
}

void BandMatrix::reset(std::size_t size, std::size_t band) {
  size_ = size;
  band_ = band;
  entries_.assign(size * (band + 1), 0.0);
}

void BandMatrix::multiply(std::span<const double> x, std::span<double> product) const {
  for (std::size_t row = 0; row < size_; ++row) {
    const std::size_t first = firstColumn(row);
    product[row] = dotProduct(partOf(row, first, row + 1), x.subspan(first));
    addScaled(product.subspan(first), x[row], partOf(row, first, row));
  }
}

bool BandMatrix::factor() {
  for (std::size_t row = 0; row < size_; ++row) {
    const std::size_t first = firstColumn(row);
    for (std::size_t column = first; column <= row; ++column) {
      const double rest =
          at(row, column) - dotProduct(partOf(row, first, column), partOf(column, first, column));
      if (column == row && !(rest > 0.0)) return false;
      at(row, column) = column < row ? rest / at(column, column) : std::sqrt(rest);
    }
  }
  return true;
}

void BandMatrix::solveLower(std::span<Double4> x) const {
  for (std::size_t row = 0; row < size_; ++row) {
    const std::size_t first = firstColumn(row);
    const Double4* known = &x[first];
    Double4 rest = x[row];
    for (const double entry : partOf(row, first, row)) rest -= *known++ * entry;
    x[row] = rest * (1.0 / at(row, row));
  }
}

void BandMatrix::solveUpper(std::span<Double4> x) const {
  for (std::size_t row = size_; row-- > 0;) {
    const std::size_t first = firstColumn(row);
    const Double4 found = x[row] *= 1.0 / at(row, row);
    Double4* rest = &x[first];
    for (const double entry : partOf(row, first, row)) *rest++ -= found * entry;
  }
}

}  // namespace decant
