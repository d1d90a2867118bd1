#include "solvers/smoke/momentum.h"

#include <algorithm>
#include <cmath>

#include "numerics/grid/laplacian.h"
#include "numerics/grid/viscous_sweeps.h"
#include "solvers/smoke/advection.h"

namespace decant {
namespace {

constexpr double kStabilityMargin = 0.9;

/// The weights of a face's neighbours in the viscous Laplacian, along each axis.
class ViscousWeights {
 public:
  ViscousWeights(const Substep& step, int axis)
      : weights_(step.weights[axis].data()), strides_(step.grid.strides()), axis_(axis) {}

  [[nodiscard]] auto isFree(Index i) const { return Float4() < fourAt(weights_, i); }

  struct Sums {
    Float4 weights;
    Float4 pull;  ///< Σ weight × the neighbour's velocity.
  };

  /// A wall that lies alongside is half a cell away, and so pulls twice as hard.
  [[nodiscard]] Sums along(int axis, const float* u, Index i) const {
    const Index next = strides_[axis];
    const Float4 low = axis == axis_ ? 1.0F : 2.0F - fourAt(weights_, i - next);
    const Float4 high = axis == axis_ ? 1.0F : 2.0F - fourAt(weights_, i + next);
    return {.weights = low + high, .pull = low * fourAt(u, i - next) + high * fourAt(u, i + next)};
  }

 private:
  const float* weights_;
  std::array<Index, 3> strides_;
  int axis_;
};

/// The fields of one sweep of (1 − ν dt ∇²) u = b.
struct Sweep {
  const float* b;
  const float* latest;
  const float* earlier;
  float* next;
  float boost;
};

/// Whether a wall or a solid lies beside any cell of a row but its first and its last.
bool isHemmedIn(const Substep& step, const Row& row) {
  for (int axis = 1; axis < step.grid.dimensions(); ++axis) {
    if (row.start[axis] == 0 || row.start[axis] + 1 == step.grid.cells()[axis]) return true;
  }
  return step.clearance.leastIn(step.grid.numberOf(row)) == 0.0F;
}

template <int Dimensions>
void relax(const Substep& step, int axis, const Sweep& sweep) {
  const auto work =
      [&step, s = sweep, viscous = ViscousWeights(step, axis), strides = step.grid.strides(),
       diffusion = static_cast<float>(step.diffusion()),
       inTheOpen =
           static_cast<float>(1.0 / (1.0 + 2 * Dimensions * step.diffusion()))](const Row& row) {
        const auto boosted = [&](Index i, const Float4& jacobi) {
          return fourAt(s.earlier, i) + s.boost * (jacobi - fourAt(s.earlier, i));
        };
        const Index openEnd = isHemmedIn(step, row) ? row.first : row.end - Grid::kGroup;
        for (Index i = row.first; i < row.end;) {
          ViscousWeights::Sums sums;
          for (int along = 0; along < Dimensions; ++along) {
            const ViscousWeights::Sums more = viscous.along(along, s.latest, i);
            sums = {.weights = sums.weights + more.weights, .pull = sums.pull + more.pull};
          }
          const Float4 b = fourAt(s.b, i);
          const Float4 jacobi = (b + diffusion * sums.pull) / (1.0F + diffusion * sums.weights);
          select(viscous.isFree(i), boosted(i, jacobi), b).store(s.next + i);

          // In the open, every weight is 1.
          for (i += Grid::kGroup; i < openEnd; i += Grid::kGroup) {
            const Float4 pull = sumOfNeighbors<Dimensions>(s.latest + i, strides);
            boosted(i, (fourAt(s.b, i) + diffusion * pull) * inTheOpen).store(s.next + i);
          }
        }
      };
  step.grid.forEachRow(step.threads, step.grid.interior(), work);
  step.complete(axis, sweep.next);
}

/// Applies viscosity to one advected component in `scratch.components`, and writes the result to
/// the gas.
void diffuse(const Substep& step, int axis) {
  float* b = step.scratch.components[axis].data();
  step.complete(axis, b);
  const std::array targets{step.gas.velocity[axis].data(), step.scratch.scalar.data()};
  Sweep sweep{.b = b, .latest = b, .earlier = b};
  for (ViscousSweeps sweeps(step.grid, step.diffusion()); sweeps.left() > 0;) {
    sweep.boost = sweeps.next();
    sweep.next = targets[sweeps.left() % 2];
    step.grid.withDimensions([&]<int Dimensions> { relax<Dimensions>(step, axis, sweep); });
    sweep = {.b = b, .latest = sweep.next, .earlier = sweep.latest};
  }
}

/// One explicit step of one component, into `scratch.components`.
void difference(const Substep& step, int axis) {
  const auto work = [u = step.gas.velocity[axis].data(), to = step.scratch.components[axis].data(),
                     viscous = ViscousWeights(step, axis), transport = Transport(step, axis),
                     strides = step.grid.strides(), dimensions = step.grid.dimensions(),
                     diffusion = static_cast<float>(step.diffusion()),
                     isUpwind = step.settings.advectionOrder == 1](Index i) {
    const auto speed = [&](int along) {
      return max(abs(transport.low(along, i)), abs(transport.high(along, i)));
    };
    Float4 courant;
    for (int along = 0; along < dimensions; ++along) courant += speed(along);

    const Float4 here = fourAt(u, i);
    Float4 change;
    for (int along = 0; along < dimensions; ++along) {
      const Float4 low = fourAt(u, i - strides[along]);
      const Float4 high = fourAt(u, i + strides[along]);
      // Central differences grow unless this much diffuses. Upwinding adds what viscosity lacks.
      const Float4 upwinding =
          isUpwind ? speed(along) : max(Float4(), courant * speed(along) - 2.0F * diffusion);
      const ViscousWeights::Sums sums = viscous.along(along, u, i);
      change += 0.5F * (transport.low(along, i) * (low + here) -
                        transport.high(along, i) * (here + high) +
                        upwinding * (low + high - 2.0F * here)) +
                diffusion * (sums.pull - sums.weights * here);
    }
    select(viscous.isFree(i), here + change, here).store(to + i);
  };
  step.grid.forEachGroup(step.threads, work);
}

}  // namespace

void stepMomentumStably(const Substep& step) {
  advectVelocity(step);
  for (int axis = 0; axis < step.grid.dimensions(); ++axis) diffuse(step, axis);
}

void stepMomentumExplicitly(const Substep& step) {
  for (int axis = 0; axis < step.grid.dimensions(); ++axis) difference(step, axis);
  for (int axis = 0; axis < step.grid.dimensions(); ++axis) {
    float* u = step.gas.velocity[axis].data();
    step.grid.forEachGroup(step.threads, [u, from = step.scratch.components[axis].data()](Index i) {
      fourAt(from, i).store(u + i);
    });
    step.complete(axis, u);
  }
}

double longestExplicitStep(const GridFrame& frame, double kinematicViscosity, double speed) {
  const double rate =
      (speed + 2.0 * frame.dimensions * kinematicViscosity / frame.cellSize) / frame.cellSize;
  return rate > 0.0 ? kStabilityMargin / rate : kInfinity;
}

}  // namespace decant
