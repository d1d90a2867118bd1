#include "numerics/modes/band_matrix.h"

#include <algorithm>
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

void Diagonals::assign(const BandMatrix& matrix) {
  size_ = matrix.size();
  offsets_.clear();
  entries_.clear();
  for (std::size_t offset = 0; offset <= matrix.band() && offset < size_; ++offset) {
    const std::size_t first = entries_.size();
    for (std::size_t row = offset; row < size_; ++row) {
      entries_.push_back(matrix.at(row, row - offset));
    }
    const auto isZero = [](double entry) { return entry == 0.0; };
    if (std::ranges::all_of(std::span(entries_).subspan(first), isZero)) {
      entries_.resize(first);
    } else {
      offsets_.push_back(offset);
    }
  }
}

void Diagonals::multiply(std::span<const double> x, std::span<double> product) const {
  const auto addProducts = [](double* sum, std::span<const double> a, const double* b) {
    std::size_t i = 0;
    for (; i + kLaneCount <= a.size(); i += kLaneCount) {
      (Double4::load(sum + i) + Double4::load(&a[i]) * Double4::load(b + i)).store(sum + i);
    }
    for (; i < a.size(); ++i) sum[i] += a[i] * b[i];
  };
  std::ranges::fill(product, 0.0);
  std::span<const double> rest = entries_;
  for (const std::size_t offset : offsets_) {
    const std::span<const double> diagonal = rest.first(size_ - offset);
    rest = rest.subspan(diagonal.size());
    addProducts(&product[offset], diagonal, x.data());
    if (offset > 0) addProducts(product.data(), diagonal, &x[offset]);
  }
}

}  // namespace decant
