#include "numerics/modes/cut_laplacian.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

constexpr std::size_t kBlock = kLaneCount;
// Of the order of the lowest eigenvalue, in a frame where the cut is two units long.
constexpr double kShift = 1.0;
// A faint stiffness between neighbouring nodes, which decides those that the cut barely touches.
constexpr double kTie = 1e-2;
// The widest band, of a square grid.
constexpr std::size_t kMostBand = 26;

}  // namespace

CutLaplacian::CutLaplacian() {
  for (BandMatrix* matrix : {&shifted_, &mass_}) matrix->reset(SplineGrid::kMostNodes, kMostBand);
  massDiagonals_.reserve(mass_);
}

bool CutLaplacian::solve(std::span<const WeightedPoint> cut, ModeShapes& shapes,
                         PerMode& wavenumbers) {
  assemble(cut, shapes.grid);
  massDiagonals_.assign(mass_);
  if (!shifted_.factor()) return false;
  start(shapes.grid);
  reduced_ = {};
  for (std::size_t first = 0; first < kDenseSize; first += kBlock) {
    Block block;
    for (std::size_t i = 0; i < kBlock; ++i) block[i] = directions_[first + i].weighed;
    applyInverse(block);
    for (std::size_t j = first; j < first + kBlock; ++j) {
      orthogonalize(block[j - first], std::min(j + kBlock, kDenseSize), reduced_[j]);
      if (j + kBlock < kDenseSize) accept(block[j - first], j + kBlock);
    }
  }
  // The matrix is symmetric, and each column was measured down to its diagonal.
  for (std::size_t i = 0; i < kDenseSize; ++i) {
    for (std::size_t j = i + 1; j < kDenseSize; ++j) reduced_[i][j] = reduced_[j][i];
  }

  DenseVector inverses{};
  if (!diagonalize(reduced_, inverses, kModeCount) || !(inverses[kModeCount - 1] > 0.0))
    return false;
  for (std::size_t mode = 0; mode < kModeCount; ++mode) {
    NodeVector shape{};
    for (std::size_t j = 0; j < kDenseSize; ++j) {
      addScaled(shape, reduced_[mode][j], directions_[j].vector);
    }
    for (std::size_t node = 0; node < shape.size(); ++node) {
      shapes.nodes[node][mode] = static_cast<float>(shape[node]);
    }
    wavenumbers[mode] = static_cast<float>(std::sqrt(std::max(1.0 / inverses[mode] - kShift, 0.0)));
  }
  return true;
}

void CutLaplacian::project(ModeShapes& shapes) const {
  std::array<PerMode, kDenseSize> parts{};
  for (std::size_t j = 0; j < kDenseSize; ++j) {
    for (std::size_t node = 0; node < mass_.size(); ++node) {
      addScaled(parts[j], static_cast<float>(directions_[j].weighed[node]), shapes.nodes[node]);
    }
  }
  for (std::size_t node = 0; node < mass_.size(); ++node) {
    PerMode sum{};
    for (std::size_t j = 0; j < kDenseSize; ++j) {
      addScaled(sum, static_cast<float>(directions_[j].vector[node]), parts[j]);
    }
    shapes.nodes[node] = sum;
  }
}

void CutLaplacian::assemble(std::span<const WeightedPoint> cut, const SplineGrid& grid) {
  const std::size_t stride = grid.stride();
  shifted_.reset(grid.nodeCount(), 2 * stride + 2);
  mass_.reset(grid.nodeCount(), 2 * stride + 2);
  struct Spline {
    std::size_t node;
    double value;
    Vec2 slope;
  };
  std::array<Spline, 9> splines{};
  for (const WeightedPoint& point : cut) {
    std::size_t count = 0;
    grid.forSplinesAt(point.at, [&](std::size_t node, float value, float slopeX, float slopeY) {
      splines[count++] = {.node = node, .value = value, .slope = {slopeX, slopeY}};
    });
    for (std::size_t i = 0; i < count; ++i) {
      const Spline& a = splines[i];
      for (const Spline& b : std::span(splines).first(i + 1)) {
        const double mass = point.weight * a.value * b.value;
        mass_.at(a.node, b.node) += mass;
        shifted_.at(a.node, b.node) += point.weight * glm::dot(a.slope, b.slope) + kShift * mass;
      }
    }
  }

  const auto tie = [this](std::size_t a, std::size_t b, double stiffness) {
    shifted_.at(a, a) += stiffness;
    shifted_.at(b, b) += stiffness;
    shifted_.at(a, b) -= stiffness;
  };
  const double aspect = grid.cell.y / grid.cell.x;
  for (std::size_t node = 0; node < grid.nodeCount(); ++node) {
    if (node % stride > 0) tie(node, node - 1, kTie * aspect);
    if (node >= stride) tie(node, node - stride, kTie / aspect);
  }
}

void CutLaplacian::start(const SplineGrid& grid) {
  constant_ = {};
  std::fill_n(constant_.vector.begin(), grid.nodeCount(), 1.0);
  massDiagonals_.multiply(constant_.vector, constant_.weighed);
  const double area = dotProduct(constant_.vector, constant_.weighed);
  for (double& entry : constant_.weighed) entry /= area;

  // There is one starting vector for each symmetry of a rectangle. Each is multiplied by a
  // polynomial, so that it holds a share of every mode of that symmetry.
  Block block{};
  for (std::size_t index = 0; index < kBlock; ++index) {
    NodeVector seed{};
    for (std::size_t node = 0; node < grid.nodeCount(); ++node) {
      const Vec2 p = grid.nodePlace(node);
      const Vec2 squared = p * p;
      const double bends = 1.0 + squared.x * (2.0 + 3.0 * squared.x - 9.0 * squared.y) - squared.y;
      seed[node] = std::array{p.x, p.y, p.x * p.y, 1.0 + squared.y}[index] * bends;
    }
    massDiagonals_.multiply(seed, block[index]);
  }
  // The inverse is applied once, so that they are as smooth outside the cut as those that follow.
  applyInverse(block);
  for (std::size_t index = 0; index < kBlock; ++index) {
    DenseVector parts{};
    orthogonalize(block[index], index, parts);
    accept(block[index], index);
  }
}

void CutLaplacian::applyInverse(Block& block) const {
  changeFour(std::span(block), [this](std::span<Double4> lanes) {
    shifted_.solveLower(lanes);
    shifted_.solveUpper(lanes);
  });
}

void CutLaplacian::orthogonalize(NodeVector& vector, std::size_t count, DenseVector& parts) const {
  const auto removeFrom = [&](std::size_t first) {
    for (std::size_t i = first; i < count; ++i) {
      const double part = dotProduct(directions_[i].weighed, vector);
      addScaled(vector, -part, directions_[i].vector);
      parts[i] += part;
    }
  };
  // In exact arithmetic only the last two blocks have a part in the vector. A second pass over all
  // the directions removes what rounding has added.
  removeFrom(count - std::min(count, 2 * kBlock));
  removeFrom(0);
  addScaled(vector, -dotProduct(constant_.weighed, vector), constant_.vector);
}

void CutLaplacian::accept(const NodeVector& vector, std::size_t index) {
  Direction& direction = directions_[index];
  direction = {};
  NodeVector weighed{};
  massDiagonals_.multiply(vector, weighed);
  const double squared = dotProduct(vector, weighed);
  if (!(squared > 0.0)) return;
  addScaled(direction.vector, 1.0 / std::sqrt(squared), vector);
  addScaled(direction.weighed, 1.0 / std::sqrt(squared), weighed);
}

}  // namespace decant
