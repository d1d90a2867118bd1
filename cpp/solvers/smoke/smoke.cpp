#include "solvers/smoke/smoke.h"

#include <algorithm>
#include <cmath>

#include "solvers/smoke/advection.h"
#include "solvers/smoke/forces.h"
#include "solvers/smoke/momentum.h"
#include "solvers/smoke/obstacle_marking.h"

namespace decant {
namespace {

// A step is due once the world's steps add up to within this share of it, which allows for
// rounding.
constexpr double kStepSlack = 1e-6;
// It sleeps once no gas has crossed cells at this rate, 1/s, for this long, s.
constexpr double kStillRate = 1e-4;
constexpr double kTimeToSleep = 1.0;

}  // namespace

void Smoke::advance(ThreadPool& threads, const Vec3& gravity, std::span<const GridObstacle> near,
                    double dt) {
  if (state_.solids.tracks.follow(state_.frame, near, dt)) state_.stillFor = 0.0;
  if (isAsleep()) {
    state_.solids.tracks.duration = 0.0;
    return;
  }
  state_.sinceStep += dt;
  while (state_.sinceStep >= state_.step * (1.0 - kStepSlack)) {
    state_.sinceStep -= state_.step;
    step(threads, gravity, near);
  }
}

bool Smoke::isAsleep() const { return state_.stillFor >= kTimeToSleep; }

Substep Smoke::substep(ThreadPool& threads, double dt) {
  return {.threads = threads,
          .grid = work_->grid,
          .frame = state_.frame,
          .settings = state_.settings,
          .boundary = work_->boundary,
          .weights = work_->pressure.weights(),
          .solids = state_.solids.flags,
          .clearance = work_->clearance,
          .gas = state_.gas,
          .scratch = work_->scratch,
          .dt = dt};
}

void Smoke::step(ThreadPool& threads, const Vec3& gravity, std::span<const GridObstacle> near) {
  const SmokeSettings& settings = state_.settings;
  // An obstacle that has just been put there stops smoke at once.
  if (!state_.solids.tracks.edited.isEmpty()) followObstacles(substep(threads, 0.0), near);
  learnSolids(threads);

  state_.substeps = 0;
  Vec3 speeds{0.0};
  for (double left = state_.step; left > 0.0; ++state_.substeps) {
    const bool isExplicit = settings.isExplicit && state_.substeps < kMostSubsteps;
    speeds = topSpeedsAlongAxes(threads);
    const double longest =
        isExplicit
            ? longestExplicitStep(state_.frame, settings.kinematicViscosity, topSpeed(threads))
            : left;
    const double dt = left / std::max(1.0, std::ceil(left / longest));
    flow(substep(threads, dt), isExplicit, speeds, gravity, near);
    left -= dt;
  }

  const double still = kStillRate * state_.frame.cellSize;
  const bool isChanging =
      (settings.fading > 0.0 && state_.gas.density.peak > 0.0F) ||
      (settings.cooling > 0.0 && state_.gas.warmth.peak > 0.0F) || work_->boundary.isMoving() ||
      std::max({speeds.x, speeds.y, speeds.z}) > still || topSpeed(threads) > still;
  state_.stillFor = isChanging ? 0.0 : state_.stillFor + state_.step;
  ++revision_;
}

void Smoke::flow(const Substep& step, bool isExplicit, const Vec3& speeds, const Vec3& gravity,
                 std::span<const GridObstacle> near) {
  Gas& gas = state_.gas;
  advectCarried(step, gas.density, step.settings.fading, speeds);
  advectCarried(step, gas.warmth, step.settings.cooling, speeds);
  work_->boundary.carryFlow(gas.velocity, step.weights, step.courant());
  if (isExplicit) {
    stepMomentumExplicitly(step);
  } else {
    stepMomentumStably(step);
  }
  for (const SmokeSource& source : state_.sources) applySource(step, source);
  applyForces(step, gravity);
  for (int axis = 0; axis < step.grid.dimensions(); ++axis) {
    step.boundary.imposeFlow(axis, gas.velocity[axis].data());
  }
  // Moving obstacles arrive after the gas that they pushed aside in the last step has gone.
  followObstacles(step, near);
  learnSolids(step.threads);
  project(step);
}

void Smoke::project(const Substep& step) {
  PressureSolver& solver = work_->pressure;
  Gas& gas = state_.gas;
  Field& inflow = work_->scratch.scalar;
  const double before = solver.measureInflow(step.threads, gas.velocity, inflow);
  state_.pressureIterations =
      solver
          .solve(step.threads, gas.pressure, inflow, work_->scratch.components,
                 {.tolerance = step.settings.pressureTolerance})
          .iterations;
  solver.subtractGradient(step.threads, gas.pressure, gas.velocity);
  const double after = solver.measureInflow(step.threads, gas.velocity, inflow);
  state_.divergenceLeft = before > 0.0 ? after / before : 0.0;
  for (int axis = 0; axis < step.grid.dimensions(); ++axis) {
    step.boundary.extend(axis, gas.velocity[axis].data(), gas.velocity);
  }
}

void Smoke::followObstacles(const Substep& step, std::span<const GridObstacle> near) {
  SolidsState& solids = state_.solids;
  // The smoke may take several steps in one of the world's. The first has then used up the
  // obstacles' motion.
  if (solids.tracks.duration == 0.0) return;
  if (const CellRange stale = solids.tracks.staleCells(); !stale.isEmpty()) {
    const CellRange range = step.grid.widen(stale).within(step.boundary.reach());
    markObstacles(step, range, near, solids);
    openFaces(step.threads, range);
  }
  solids.tracks.restart(state_.frame, near);
}

/// Sets the weights of the faces between the cells of a range.
void Smoke::openFaces(ThreadPool& threads, const CellRange& range) {
  const Grid& grid = work_->grid;
  for (int axis = 0; axis < grid.dimensions(); ++axis) {
    const auto work = [flags = state_.solids.flags.data(), back = grid.strides()[axis],
                       weights = work_->pressure.weights()[axis].data()](const Cell&, Index i) {
      weights[i] = isFilled(flags[i] | flags[i - back]) ? 0.0F : 1.0F;
    };
    grid.forEachCell(threads, facesWithin(grid, range, axis), work);
  }
  work_->knowsSolids = false;
}

void Smoke::learnSolids(ThreadPool& threads) {
  if (work_->knowsSolids) return;
  CellFlags& flags = state_.solids.flags;
  work_->boundary.forEachGhost([&](Index ghost, Index inner) {
    flags[ghost] =
        (flags[ghost] & SolidFlag::kCovered) | (isSolid(flags[inner]) ? SolidFlag::kBehind : 0U);
  });
  work_->clearance.measure(work_->grid, flags);
  work_->pressure.prepare(threads, {}, work_->scratch.components);
  work_->knowsSolids = true;
}

/// At the cells' centres, m/s.
Vec3 Smoke::topSpeedsAlongAxes(ThreadPool& threads) const {
  const Grid& grid = work_->grid;
  Vec3 speeds{0.0};
  for (int axis = 0; axis < grid.dimensions(); ++axis) {
    const auto twice = [u = state_.gas.velocity[axis].data(), next = grid.strides()[axis]](
                           Index i) { return abs(fourAt(u, i) + fourAt(u, i + next)); };
    speeds[axis] = 0.5 * grid.maxOfGroups(threads, twice);
  }
  return speeds;
}

/// No cell's speeds along the axes add up to more than this, m/s.
double Smoke::topSpeed(ThreadPool& threads) const {
  const Grid& grid = work_->grid;
  return grid.maxOfGroups(threads, [u = dataOf(state_.gas.velocity), strides = grid.strides(),
                                    is3d = grid.dimensions() == 3](Index i) {
    const auto along = [&](int axis) {
      return max(abs(fourAt(u[axis], i)), abs(fourAt(u[axis], i + strides[axis])));
    };
    return along(0) + along(1) + (is3d ? along(2) : Float4());
  });
}

}  // namespace decant
