#include "numerics/grid/pressure_solver.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// Floats cannot bring a residual much further down than this.
constexpr double kLeastReduction = 1e-6;

}  // namespace

void PressureSolver::prepare(ThreadPool& threads, const CellFlags& isFixed, Scratch& scratch) {
  const Grid& grid = matrix_.grid;
  const auto weights = dataOf(matrix_.weights);
  const auto strides = grid.strides();
  const auto sumOverFaces = [=, dimensions = grid.dimensions()](Index i, const auto& counts) {
    Float4 sum;
    for (int axis = 0; axis < dimensions; ++axis) {
      const Index next = strides[axis];
      sum += counts(i - next, fourAt(weights[axis], i)) +
             counts(i + next, fourAt(weights[axis], i + next));
    }
    return sum;
  };

  float* diagonal = matrix_.diagonal.data();
  grid.forEachRow(threads, grid.interior(), [=, &isFixed](const Row& row) {
    Index i = row.first;
    for (; i < row.end; i += Grid::kGroup) {
      sumOverFaces(i, [](Index, const Float4& weight) { return weight; }).store(diagonal + i);
    }
    std::fill(diagonal + row.end, diagonal + i, 0.0F);
    if (isFixed.empty()) return;
    for (i = row.first; i < row.end; ++i) diagonal[i] = isFixed[i] != 0 ? 0.0F : diagonal[i];
  });

  auto& [leaks, runNumbers, unused] = scratch;
  grid.forEachGroup(threads, [=, to = leaks.data()](Index i) {
    const auto towardsFixed = [=](Index neighbor, const Float4& weight) {
      return select(Float4() < fourAt(diagonal, neighbor), Float4(), weight);
    };
    sumOverFaces(i, towardsFixed).store(to + i);
  });
  matrix_.findEvenRows(threads);
  multigrid_.prepare(threads, matrix_, leaks);
  sealed_.find(matrix_, leaks, runNumbers);
}

PressureSolver::Outcome PressureSolver::solve(ThreadPool& threads, Field& pressure, Field& sources,
                                              Scratch& scratch, const Limits& limits) {
  const Grid& grid = matrix_.grid;
  auto& [residual, estimate, product] = scratch;
  sealed_.removeMeans(threads, sources);
  Outcome outcome;
  if (limits.startsFromZero) {
    outcome.sources = outcome.residual = copyUnknowns(threads, sources, residual);
  } else {
    outcome = {.sources = copyUnknowns(threads, sources, sources),
               .residual = findResidual(threads, pressure, sources, residual)};
  }
  if (outcome.residual > outcome.sources) {
    keepFixedCells(threads, pressure);
    outcome.residual = findResidual(threads, pressure, sources, residual);
  }
  const double goal =
      std::max(limits.tolerance * outcome.sources, kLeastReduction * outcome.residual);

  Field& direction = sources;
  for (Field* field : {&direction, &estimate, &product}) grid.clearGhosts(field->data());
  float* const p = pressure.data();
  float* const r = residual.data();
  float* const d = direction.data();
  float* const z = estimate.data();
  float* const q = product.data();

  // One iteration at least: a smooth error hardly shows in the residual, and would linger.
  double lastAlignment = 0.0;
  do {
    // The first estimate is the first direction.
    const bool isFirst = outcome.iterations == 0;
    const double alignment =
        multigrid_.estimate(threads, matrix_, {.b = r, .x = isFirst ? d : z, .previous = q});
    if (!isFirst) {
      grid.forEachGroup(threads,
                        [=, kept = static_cast<float>(alignment / lastAlignment)](Index i) {
                          (fourAt(z, i) + kept * fourAt(d, i)).store(d + i);
                        });
    }
    lastAlignment = alignment;
    const double curvature = multiply(threads, direction, product);
    if (!(alignment > 0.0 && curvature > 0.0)) break;

    const auto length = static_cast<float>(alignment / curvature);
    outcome.residual = std::sqrt(grid.sumOfGroups(threads, [=](Index i) {
      (fourAt(p, i) + length * fourAt(d, i)).store(p + i);
      const Float4 left = fourAt(r, i) - length * fourAt(q, i);
      left.store(r + i);
      return left * left;
    }));
  } while (++outcome.iterations < limits.mostIterations && outcome.residual > goal);

  sealed_.removeMeans(threads, pressure);
  return outcome;
}

double PressureSolver::measureInflow(ThreadPool& threads, const FaceField& velocity,
                                     Field& inflow) const {
  const Grid& grid = matrix_.grid;
  const auto inflowAt = [u = dataOf(velocity), strides = grid.strides(), axes = grid.dimensions(),
                         diagonal = matrix_.diagonal.data(), to = inflow.data()](Index i) {
    const auto across = [&](int axis) {
      return fourAt(u[axis], i) - fourAt(u[axis], i + strides[axis]);
    };
    Float4 net = across(0) + across(1);
    if (axes == 3) net += across(2);
    net = select(Float4() < fourAt(diagonal, i), net, Float4());
    net.store(to + i);
    return net * net;
  };
  return std::sqrt(grid.sumOfGroups(threads, inflowAt));
}

void PressureSolver::subtractGradient(ThreadPool& threads, const Field& pressure,
                                      FaceField& velocity) const {
  const Grid& grid = matrix_.grid;
  for (int axis = 0; axis < grid.dimensions(); ++axis) {
    const auto pushRow = [p = pressure.data(), u = velocity[axis].data(),
                          next = grid.strides()[axis],
                          weights = matrix_.weights[axis].data()](const Row& row) {
      // The last face along x may start a group that runs on into the next row.
      Index i = row.first;
      for (; i + Grid::kGroup <= row.end; i += Grid::kGroup) {
        const Float4 rise = fourAt(p, i) - fourAt(p, i - next);
        (fourAt(u, i) - select(Float4() < fourAt(weights, i), rise, Float4())).store(u + i);
      }
      for (; i < row.end; ++i) u[i] -= weights[i] > 0.0F ? p[i] - p[i - next] : 0.0F;
    };
    grid.forEachRow(threads, grid.faces(axis), pushRow);
  }
}

double PressureSolver::findResidual(ThreadPool& threads, const Field& pressure,
                                    const Field& sources, Field& residual) const {
  return std::sqrt(matrix_.grid.withDimensions([&]<int Dimensions> {
    return matrix_.grid.sumOfGroups(
        threads, [a = LaplacianLanes<Dimensions>(matrix_), b = sources.data(), x = pressure.data(),
                  to = residual.data()](Index i) {
          const Float4 left = a.residual(b, x, i, a.pull(x, i));
          left.store(to + i);
          return left * left;
        });
  }));
}

/// Writes A x, and returns x · A x. Where it is not an unknown, x must be 0.
double PressureSolver::multiply(ThreadPool& threads, const Field& x, Field& product) const {
  return matrix_.grid.withDimensions([&]<int Dimensions> {
    return matrix_.grid.sumOfRows(threads, [a = LaplacianLanes<Dimensions>(matrix_),
                                            from = x.data(), to = product.data()](const Row& row) {
      Float4 sum;
      a.withPull(from, row.first, [&](const auto& pullAt) {
        for (Index i = row.first; i < row.end; i += Grid::kGroup) {
          const Float4 result = a.onUnknowns(i, a.diagonal(i) * fourAt(from, i) - pullAt(i));
          sum += result * fourAt(from, i);
          result.store(to + i);
        }
      });
      return sum;
    });
  });
}

/// Writes 0 in the other cells, and returns the 2-norm.
double PressureSolver::copyUnknowns(ThreadPool& threads, const Field& from, Field& to) const {
  return std::sqrt(matrix_.grid.sumOfGroups(
      threads, [x = from.data(), copy = to.data(), diagonal = matrix_.diagonal.data()](Index i) {
        const Float4 value = select(Float4() < fourAt(diagonal, i), fourAt(x, i), Float4());
        value.store(copy + i);
        return value * value;
      }));
}

/// Zeroes the pressure in every cell that is solved for. It drops a first guess that is worse than
/// none.
void PressureSolver::keepFixedCells(ThreadPool& threads, Field& pressure) const {
  matrix_.grid.forEachGroup(
      threads, [p = pressure.data(), diagonal = matrix_.diagonal.data()](Index i) {
        select(Float4() < fourAt(diagonal, i), Float4(), fourAt(p, i)).store(p + i);
      });
}

}  // namespace decant
