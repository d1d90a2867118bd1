#include "solvers/churn/churn.h"

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <utility>

namespace decant {
namespace {

// In a substep, liquid crosses at most this many cells, unless the substep would then be shorter
// than the least, in seconds. That bounds the work.
constexpr double kMostCellsCrossed = 2.5;
constexpr double kShortestSubstep = 1.0 / 480.0;
// The shortest waves grow if a substep is much over √(Δx / g).
constexpr double kWaveSteps = 0.7;
// A particle trades its own velocity for the grid's at this rate, which stands for the eddies that
// are too small for the grid. 1/s.
constexpr double kEddyDamping = 12.0;
// Bubbles and spray go on damping a drink that has been set down, long after its waves have ceased
// to break. So the rate rises to this over these seconds. Both are estimates.
constexpr double kSettlingDamping = 40.0;
constexpr Range kSettlingRamp{.low = 0.7, .high = 1.7};
// Air gets behind liquid that is pulled from a wall by fingers far finer than a cell, and so takes
// away most of the suction. An estimate.
constexpr float kSuction = 0.4F;
// A blow that is this many times what liquid may cross in a substep, or a turn of this many radians
// in one, can do no more. Beyond those, floats would overflow.
constexpr double kHardestBlow = 4.0;
constexpr double kMostTurn = 1.0;
// The mean pressure is over no longer than this, however long a frame is. s.
constexpr double kLongestMean = 0.1;
// Liquid that needs substeps is too rough for the last of the pressure to show.
constexpr double kRoughTolerance = 0.02;

ParticleLanes lanesOf(const Lump& lump) {
  return {.place = Vec3x4::all(lump.place), .velocity = Vec3x4::all(lump.velocity)};
}

}  // namespace

std::span<const Leaver> Churn::step(ThreadPool& threads, const Shaking& shaking) {
  if (std::exchange(state_.isShut, shaking.isShut) != shaking.isShut) enclose();
  if (std::exchange(isFrameNew_, false) || state_.pressureTime > kLongestMean) {
    std::ranges::fill(state_.pressureSum, 0.0F);
    state_.pressureTime = 0.0;
    state_.given = Vec3{0.0};
  }
  balance_.reset();
  const double size = cellSize();
  const double speed = state_.topSpeed + glm::length(shaking.push) / size;
  const double rate =
      std::max(speed / kMostCellsCrossed, std::sqrt(shaking.weight / size) / kWaveSteps);
  const double count =
      std::max(std::ceil(shaking.dt * std::min(rate, 1.0 / kShortestSubstep) - 1e-6), 1.0);
  const double dt = shaking.dt / count;
  const double damping =
      std::lerp(kEddyDamping, kSettlingDamping,
                glm::smoothstep(kSettlingRamp.low, kSettlingRamp.high, shaking.sinceShaken));
  const FlipSubstep substep{
      .threads = threads,
      .dt = static_cast<float>(dt),
      .fall = atMost(shaking.push / (count * size), kHardestBlow * CavityMover::kFarthestMove / dt),
      .kept = static_cast<float>(std::exp(-damping * dt)),
      .viscosity = static_cast<float>(std::min(shaking.viscosity / square(size), 1e9)),
      .speedLimit = static_cast<float>(CavityMover::kFarthestMove / dt),
      .isFirst = true,
      .suction = kSuction,
      .tolerance = count > 1.0 ? kRoughTolerance : FlipSubstep::kFineTolerance};

  Workspace& work = *work_;
  leavers_.clear();
  movingLumps_ = state_.lumps;
  for (int i = 0; i < static_cast<int>(count) && !state_.particles.empty(); ++i) {
    turn(shaking, 1.0 / count);
    work.lattices.collect(threads, state_.particles);
    CellRange occupied = work.lattices.occupied();
    const LatticeLanes lattices = work.lattices.lanes();
    for (const Lump& lump : movingLumps_) {
      if (lump.wet == 0.0F || lattices.isOutside(lump.place)) continue;
      const std::array alone{lanesOf(lump)};
      const Float4 mass{lump.mass(), 0.0F, 0.0F, 0.0F};
      lattices.deposit(alone, &mass);
      const Cell cell = lattices.cellOf(alone.front().place)[0];
      occupied.include({.low = cell, .high = cell + 1});
    }
    work.lattices.noteWritten(occupied);
    work.flow.measure(threads, state_.cells);
    work.flow.solve(substep, occupied, state_.cells);
    state_.given += Vec3{toVector(move(substep))} * (size * particleVolume());
    for (std::size_t cell = 0; cell < state_.pressureSum.size(); ++cell) {
      state_.pressureSum[cell] += state_.cells.pressure[cell] * substep.dt;
    }
    state_.pressureTime += dt;
  }
  surveyFlow();
  return leavers_;
}

/// Adds the Euler, centrifugal and Coriolis forces of this share of the step.
void Churn::turn(const Shaking& shaking, double share) {
  if (shaking.turning == Vec3{0.0} && shaking.turningChange == Vec3{0.0}) return;
  const double dt = share * shaking.dt;
  const Vec3 turning = atMost(shaking.turning, kMostTurn / dt);
  const Vec3 change = atMost(shaking.turningChange * share, kMostTurn / dt);
  const Quat coriolis = glm::normalize(Quat{1.0, -turning * dt});
  std::array<Float4, 3> fromArm;
  std::array<Float4, 3> fromVelocity;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 way = glm::dmat3{1.0}[axis];
    fromArm[axis] =
        toLanes(-glm::cross(change, way) - dt * glm::cross(turning, glm::cross(turning, way)));
    fromVelocity[axis] = toLanes(coriolis * way);
  }
  const auto apply = [&](const Vec3f& arm, Vec3f& velocity) {
    Float4 sum;
    for (int axis = 0; axis < 3; ++axis) {
      sum += fromArm[axis] * arm[axis] + fromVelocity[axis] * velocity[axis];
    }
    velocity = toVector(sum);
  };
  const Vec3f pivot = (shaking.pivot - state_.grid.origin) / cellSize();
  for (Particle& each : state_.particles)
    apply(each.position - pivot * kSpacingsInCell, each.velocity);
  for (Lump& lump : movingLumps_) apply(lump.place - pivot, lump.velocity);
}

Float4 Churn::move(const FlipSubstep& step) {
  const LatticeLanes lattices = work_->lattices.lanes();
  Float4 given;
  for (Lump& lump : movingLumps_) {
    if (lump.wet == 0.0F) continue;
    LatticeLanes::Sample sample;
    lattices.sample(std::array{lanesOf(lump)}, &sample);
    const Vec3f velocity = lump.velocity * step.kept + sample.kick()[0];
    given += toLanes(velocity - lump.velocity - step.fall) * lump.mass();
    lump.velocity = velocity;
    lump.place += velocity * step.dt;
  }
  const CavityMover::Tally tally =
      mover_.move(step, lattices, {.map = *map_, .grid = state_.grid, .isShut = state_.isShut},
                  state_.particles, leavers_);
  state_.topSpeed = tally.topSpeed;
  return given + tally.given;
}

}  // namespace decant
