#include "numerics/grid/multigrid.h"

#include <algorithm>
#include <array>

namespace decant {
namespace {

using Equation = Multigrid::Equation;

// Two Jacobi sweeps, weighted by the roots of the Chebyshev polynomial over the waves that the
// next level cannot see. They smooth as well as a red-black sweep, and fill every lane.
constexpr std::array<float, 2> kSweepWeights2d{0.5617F, 1.3895F};
constexpr std::array<float, 2> kSweepWeights3d{0.5695F, 1.7319F};  // NOLINT(*-std-numbers): not √3.

const std::array<float, 2>& sweepWeights(const Grid& grid) {
  return grid.dimensions() == 3 ? kSweepWeights3d : kSweepWeights2d;
}

/// Calls `work(index)` with the first fine cell of each fine row under a coarse row.
void forEachRowUnder(const Grid& fine, const Row& coarse, const auto& work) {
  const Cell low = 2 * coarse.start;
  const Cell high = glm::min(low + 2, fine.cells());
  for (int z = low.z; z < high.z; ++z) {
    for (int y = low.y; y < high.y; ++y) work(Cell{0, y, z}, fine.indexOf({0, y, z}));
  }
}

/// Adds `scale` times `valueAt` of each pair of fine cells in a row to the coarse cell over them.
void addPairs(float* sums, const Row& coarse, Index fine, const Float4& scale,
              const auto& valueAt) {
  for (Index i = coarse.first; i < coarse.end; i += Grid::kGroup, fine += 2 * Grid::kGroup) {
    std::array<Float4, 2> values;
    for (Index half = 0; half < 2; ++half) values[half] = valueAt(fine + half * Grid::kGroup);
    const Float4 pairs = Float4::shuffle<0, 2, 4, 6>(values[0], values[1]) +
                         Float4::shuffle<1, 3, 5, 7>(values[0], values[1]);
    (fourAt(sums, i) + scale * pairs).store(sums + i);
  }
}

void clearRow(float* field, const Row& row) { std::fill(field + row.first, field + row.end, 0.0F); }

void coarsen(ThreadPool& threads, const Laplacian& fine, const float* fineLeaks, Laplacian& coarse,
             float* leaks) {
  const int dimensions = fine.grid.dimensions();
  const float perFace = dimensions == 3 ? 0.25F : 0.5F;
  const float* diagonal = fine.diagonal.data();
  const auto onUnknowns = [diagonal](Index i, const Float4& value) {
    return select(Float4() < fourAt(diagonal, i), value, Float4());
  };

  coarse.grid.forEachRow(threads, coarse.grid.interior(), [&](const Row& row) {
    clearRow(leaks, row);
    for (int axis = 0; axis < dimensions; ++axis) clearRow(coarse.weights[axis].data(), row);
    forEachRowUnder(fine.grid, row, [&](const Cell& start, Index first) {
      // A fixed cell is half a fine cell further from the coarse centre: resistances in series.
      addPairs(leaks, row, first, perFace, [&](Index i) {
        const Float4 leak = onUnknowns(i, fourAt(fineLeaks, i));
        return 2.0F * leak / (1.0F + 0.5F * leak);
      });
      for (int axis = 0; axis < dimensions; ++axis) {
        if (start[axis] % 2 != 0) continue;
        const Float4 isOuterFace = axis == 0 ? Float4(1.0F, 0.0F, 1.0F, 0.0F) : Float4(1.0F);
        const Index next = fine.grid.strides()[axis];
        const float* weights = fine.weights[axis].data();
        addPairs(coarse.weights[axis].data(), row, first, perFace, [&](Index i) {
          return isOuterFace * onUnknowns(i, onUnknowns(i - next, fourAt(weights, i)));
        });
      }
    });
  });

  coarse.grid.forEachGroup(threads, [&](Index i) {
    Float4 sum = fourAt(leaks, i);
    for (int axis = 0; axis < dimensions; ++axis) {
      const float* weights = coarse.weights[axis].data();
      sum += fourAt(weights, i) + fourAt(weights, i + coarse.grid.strides()[axis]);
    }
    sum.store(&coarse.diagonal[i]);
  });
  coarse.findEvenRows(threads);
}

/// A sweep from x = 0.
void start(ThreadPool& threads, const Laplacian& matrix, const float* b, float* to, float weight) {
  matrix.grid.forEachGroup(threads, [=, diagonals = matrix.diagonal.data()](Index i) {
    const Float4 diagonal = fourAt(diagonals, i);
    select(Float4() < diagonal, weight * fourAt(b, i) / diagonal, Float4()).store(to + i);
  });
}

/// Returns b · `to`.
[[gnu::noinline]] double sweep(ThreadPool& threads, const Laplacian& matrix, const float* b,
                               const float* from, float* to, float weight) {
  return matrix.grid.withDimensions([&]<int Dimensions> {
    const LaplacianLanes<Dimensions> a(matrix);
    return matrix.grid.sumOfRows(threads, [=, kept = 1.0F - weight](const Row& row) {
      Float4 sum;
      a.withPull(from, row.first, [&](const auto& pullAt) {
        for (Index i = row.first; i < row.end; i += Grid::kGroup) {
          const Float4 source = fourAt(b, i);
          const Float4 pulled = (source + pullAt(i)) * (weight / a.diagonal(i));
          const Float4 result = a.onUnknowns(i, kept * fourAt(from, i) + pulled);
          result.store(to + i);
          sum += result * source;
        }
      });
      return sum;
    });
  });
}

void restrictResidual(ThreadPool& threads, const Laplacian& fine, const Equation& equation,
                      const Grid& coarse, float* coarseB) {
  // Four times the mean, because the coarse cells are twice as far apart.
  const float scale = coarse.dimensions() == 3 ? 0.5F : 1.0F;
  coarse.withDimensions([&]<int Dimensions> {
    const LaplacianLanes<Dimensions> a(fine);
    coarse.forEachRow(threads, coarse.interior(), [=, &fine](const Row& row) {
      clearRow(coarseB, row);
      forEachRowUnder(fine.grid, row, [&](const Cell& /*start*/, Index first) {
        a.withPull(equation.x, first, [&](const auto& pullAt) {
          addPairs(coarseB, row, first, scale,
                   [&](Index i) { return a.residual(equation.b, equation.x, i, pullAt(i)); });
        });
      });
    });
  });
}

void addCorrection(ThreadPool& threads, const Laplacian& fine, float* x, const Grid& coarse,
                   const float* coarseX) {
  const float* diagonal = fine.diagonal.data();
  fine.grid.forEachRow(threads, fine.grid.interior(), [=](const Row& row) {
    Index over = coarse.indexOf(row.start / 2);
    for (Index i = row.first; i < row.end; i += Grid::kGroup, over += Grid::kGroup / 2) {
      const Float4 four = fourAt(coarseX, over);
      const Float4 corrected = fourAt(x, i) + Float4::shuffle<0, 0, 1, 1>(four, four);
      select(Float4() < fourAt(diagonal, i), corrected, Float4()).store(x + i);
    }
  });
}

}  // namespace

[[gnu::cold]] Multigrid::Multigrid(const Grid& grid) {
  for (Cell cells = grid.cells(); std::max({cells.x, cells.y, cells.z}) > 2;) {
    cells = (cells + 1) / 2;
    const Grid level(cells, grid.dimensions());
    coarse_.push_back({.matrix = Laplacian(level),
                       .b = level.makeField(),
                       .x = level.makeField(),
                       .previous = level.makeField()});
  }
}

void Multigrid::confineTo(Cell cells) {
  for (Level& level : coarse_) {
    cells = (cells + 1) / 2;
    level.matrix.moveTo(level.matrix.grid.window({.high = cells}));
    for (Field* field : {&level.b, &level.x, &level.previous}) std::ranges::fill(*field, 0.0F);
  }
}

void Multigrid::prepare(ThreadPool& threads, const Laplacian& finest, const Field& leaks) {
  const Laplacian* fine = &finest;
  const float* fineLeaks = leaks.data();
  for (Level& level : coarse_) {
    coarsen(threads, *fine, fineLeaks, level.matrix, level.b.data());
    fine = &level.matrix;
    fineLeaks = level.b.data();
  }
}

double Multigrid::estimate(ThreadPool& threads, const Laplacian& finest, const Equation& equation) {
  const auto [gentle, strong] = sweepWeights(finest.grid);
  const auto matrixAt = [&](std::size_t depth) -> const Laplacian& {
    return depth == 0 ? finest : coarse_[depth - 1].matrix;
  };
  const auto equationAt = [&](std::size_t depth) {
    return depth == 0 ? equation : coarse_[depth - 1].equation();
  };

  for (std::size_t depth = 0; depth <= coarse_.size(); ++depth) {
    const Laplacian& matrix = matrixAt(depth);
    const Equation level = equationAt(depth);
    start(threads, matrix, level.b, level.previous, gentle);
    sweep(threads, matrix, level.b, level.previous, level.x, strong);
    if (depth == coarse_.size()) break;
    restrictResidual(threads, matrix, level, coarse_[depth].matrix.grid, coarse_[depth].b.data());
  }
  double alignment = 0.0;
  for (std::size_t depth = coarse_.size() + 1; depth-- > 0;) {
    const Laplacian& matrix = matrixAt(depth);
    const Equation level = equationAt(depth);
    if (depth < coarse_.size()) {
      addCorrection(threads, matrix, level.x, coarse_[depth].matrix.grid, coarse_[depth].x.data());
    }
    sweep(threads, matrix, level.b, level.x, level.previous, strong);
    alignment = sweep(threads, matrix, level.b, level.previous, level.x, gentle);
  }
  return alignment;
}

}  // namespace decant
