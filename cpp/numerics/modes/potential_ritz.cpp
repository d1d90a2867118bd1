#include "numerics/modes/potential_ritz.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/modes/harmonics.h"

namespace decant {
namespace {

static_assert(kModeCount + kHarmonicCount == kDenseSize);

// The harmonics nearly repeat the cut's modes. This share added to their energy keeps the two from
// cancelling down to the error of the quadrature.
constexpr double kRidge = 1e-4;
constexpr std::size_t kUsualRows = 1536;

void transpose(DenseMatrix& matrix) {
  for (std::size_t i = 0; i < kDenseSize; ++i) {
    for (std::size_t j = 0; j < i; ++j) std::swap(matrix[i][j], matrix[j][i]);
  }
}

}  // namespace

PotentialRitz::PotentialRitz() { rows_.reserve(kUsualRows); }

void PotentialRitz::begin(const ModeShapes& cutModes, const PerMode& wavenumbers, double depth) {
  cutModes_ = cutModes;
  wavenumbers_ = wavenumbers;
  depth_ = depth;
  lift_ = static_cast<float>(0.5 * std::min(depth, 1.5));
  energy_ = mass_ = {};
  turns_ = {};
}

PotentialRitz::PerTrial PotentialRitz::surfaceValuesAt(const Vec2& point) const {
  PerTrial values;
  std::ranges::copy(cutModes_.valuesAt(point), values.begin());
  const auto harmonics = harmonicsAt({point, 0.0F}, lift_);
  for (std::size_t i = 0; i < kHarmonicCount; ++i) values[kModeCount + i] = harmonics[i].w;
  return values;
}

void PotentialRitz::addSurface(std::span<const WeightedPoint> surface) {
  // A wave holds no volume, so each function's mean is taken out.
  rows_.clear();
  double area = 0.0;
  DenseVector sums{};
  for (const WeightedPoint& point : surface) {
    const PerTrial& values = rows_.emplace_back(surfaceValuesAt(point.at));
    for (std::size_t i = 0; i < kDenseSize; ++i) sums[i] += point.weight * values[i];
    area += point.weight;
  }
  for (std::size_t row = 0; row < surface.size(); ++row) {
    const double root = std::sqrt(surface[row].weight);
    for (std::size_t i = 0; i < kDenseSize; ++i) {
      rows_[row][i] = static_cast<float>((rows_[row][i] - sums[i] / area) * root);
    }
  }
  addProductsTo(mass_);
}

void PotentialRitz::addSlice(std::span<const WeightedPoint> slice, double depth, double thickness) {
  // cosh k(h - d)/cosh kh, and its rate of change upwards.
  PerMode fade;
  PerMode growth;
  for (std::size_t i = 0; i < kModeCount; ++i) {
    const double k = wavenumbers_[i];
    const double direct = std::exp(-k * depth) / (1.0 + std::exp(-2.0 * k * depth_));
    const double echo = direct * std::exp(-2.0 * k * (depth_ - depth));
    // Flushed to zero long before a float would turn subnormal, and slow.
    fade[i] = direct > 1e-9 ? static_cast<float>(direct + echo) : 0.0F;
    growth[i] = direct > 1e-9 ? static_cast<float>(k * (direct - echo)) : 0.0F;
  }

  rows_.resize(3 * slice.size());
  auto row = rows_.begin();
  for (const WeightedPoint& point : slice) {
    PerTrial& x = *row++;
    PerTrial& y = *row++;
    PerTrial& z = *row++;
    const auto root = static_cast<float>(std::sqrt(point.weight * thickness));
    const ModeShapes::Sample sample = cutModes_.sampleAt(point.at);
    for (std::size_t i = 0; i < kModeCount; ++i) {
      x[i] = root * sample.slopesX[i] * fade[i];
      y[i] = root * sample.slopesY[i] * fade[i];
      z[i] = root * sample.values[i] * growth[i];
    }
    const auto harmonics = harmonicsAt({point.at, -depth}, lift_);
    for (std::size_t i = 0; i < kHarmonicCount; ++i) {
      x[kModeCount + i] = root * harmonics[i].x;
      y[kModeCount + i] = root * harmonics[i].y;
      z[kModeCount + i] = root * harmonics[i].z;
    }
    const Vec3f arm = Vec3f{point.at, -depth} * root;
    for (std::size_t i = 0; i < kDenseSize; i += kLaneCount) {
      const Vec3x4 turn =
          cross(Vec3x4::all(arm),
                {.x = Float4::load(&x[i]), .y = Float4::load(&y[i]), .z = Float4::load(&z[i])});
      (Float4::load(&turns_[0][i]) + turn.x).store(&turns_[0][i]);
      (Float4::load(&turns_[1][i]) + turn.y).store(&turns_[1][i]);
      (Float4::load(&turns_[2][i]) + turn.z).store(&turns_[2][i]);
    }
  }
  addProductsTo(energy_);
}

void PotentialRitz::addProductsTo(DenseMatrix& sums) const {
  // Blocks of four by eight stay in registers, and a batch of rows stays in the nearest cache.
  constexpr std::size_t kBatch = 96;
  constexpr std::size_t kWidth = 2 * kLaneCount;
  std::array<PerTrial, kDenseSize> products{};
  for (std::size_t first = 0; first < rows_.size(); first += kBatch) {
    const auto batch = std::span(rows_).subspan(first, std::min(kBatch, rows_.size() - first));
    for (std::size_t i = 0; i < kDenseSize; i += kLaneCount) {
      for (std::size_t j = 0; j <= i; j += kWidth) {
        std::array<Float4, kLaneCount> left{};
        std::array<Float4, kLaneCount> right{};
        for (const PerTrial& row : batch) {
          for (std::size_t a = 0; a < kLaneCount; ++a) {
            left[a] += Float4::load(&row[j]) * row[i + a];
            right[a] += Float4::load(&row[j + kLaneCount]) * row[i + a];
          }
        }
        for (std::size_t a = 0; a < kLaneCount; ++a) {
          float* product = &products[i + a][j];
          (Float4::load(product) + left[a]).store(product);
          (Float4::load(product + kLaneCount) + right[a]).store(product + kLaneCount);
        }
      }
    }
  }
  for (std::size_t i = 0; i < kDenseSize; ++i) {
    for (std::size_t j = 0; j <= i; ++j) sums[j][i] = sums[i][j] += products[i][j];
  }
}

bool PotentialRitz::solve(ModeShapes& shapes, std::array<Result, kModeCount>& results) {
  // With the energy as LLᵀ, the eigenvalues of L⁻¹ M L⁻ᵀ are 1/κ.
  factor_.reset(kDenseSize, kDenseSize - 1);
  for (std::size_t i = 0; i < kDenseSize; ++i) {
    for (std::size_t j = 0; j <= i; ++j) factor_.at(i, j) = energy_[i][j];
    if (i >= kModeCount) factor_.at(i, i) *= 1.0 + kRidge;
  }
  if (!factor_.factor()) return false;
  const auto solveRows = [this](std::size_t count, auto solve) {
    for (std::size_t first = 0; first < count; first += kLaneCount) {
      changeFour(std::span(mass_).subspan(first).first<kLaneCount>(),
                 [&](std::span<Double4> lanes) { (factor_.*solve)(lanes); });
    }
  };
  solveRows(kDenseSize, &BandMatrix::solveLower);
  transpose(mass_);
  solveRows(kDenseSize, &BandMatrix::solveLower);
  DenseVector inverses{};
  if (!diagonalize(mass_, inverses, kModeCount) || !(inverses[kModeCount - 1] > 0.0)) return false;
  solveRows(kModeCount, &BandMatrix::solveUpper);

  std::array<PerMode, kDenseSize> weights;
  for (std::size_t mode = 0; mode < kModeCount; ++mode) {
    Result& result = results[mode];
    result = {.kappa = 1.0 / inverses[mode]};
    for (std::size_t i = 0; i < kDenseSize; ++i) {
      const double weight = mass_[mode][i] * std::sqrt(result.kappa);
      weights[i][mode] = static_cast<float>(weight);
      result.turn += weight * Vec3{turns_[0][i], turns_[1][i], turns_[2][i]};
    }
  }
  combine(weights, shapes);
  return true;
}

void PotentialRitz::combine(const std::array<PerMode, kDenseSize>& weights,
                            ModeShapes& shapes) const {
  const SplineGrid& grid = cutModes_.grid;
  for (std::size_t node = 0; node < grid.nodeCount(); ++node) {
    // A smooth function's coefficient is its value less an eighth of its second differences.
    std::array<float, kHarmonicCount> coefficients{};
    for (const Vec2& step : {Vec2{0, 0}, Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
      const float share = step == Vec2{0.0} ? 1.5F : -0.125F;
      const auto harmonics = harmonicsAt({grid.nodePlace(node) + step * grid.cell, 0.0F}, lift_);
      for (std::size_t i = 0; i < kHarmonicCount; ++i) coefficients[i] += share * harmonics[i].w;
    }
    PerMode sum{};
    for (std::size_t i = 0; i < kDenseSize; ++i) {
      addScaled(sum, i < kModeCount ? cutModes_.nodes[node][i] : coefficients[i - kModeCount],
                weights[i]);
    }
    shapes.nodes[node] = sum;
  }
}

}  // namespace decant
