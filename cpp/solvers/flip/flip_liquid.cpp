#include "solvers/flip/flip_liquid.h"

#include <algorithm>
#include <cmath>

#include "solvers/flip/flip_workspace.h"

namespace decant {
namespace {

// A step is due once the world's steps add up to within this share of it, which allows for
// rounding.
constexpr double kDueSlack = 1e-6;
// In a substep, liquid crosses at most this many cells and a solid half as many.
constexpr double kMostCellsCrossed = 2.5;
// The shortest waves grow if a substep is much over √(Δx / g).
constexpr double kWaveSteps = 0.7;
// Liquid is still below this share of √(g Δx), plus this many cells a second.
constexpr double kStillShare = 0.004;
constexpr double kStillCrossing = 1e-3;

}  // namespace

void FlipLiquid::Disposer::operator()(FlipWorkspace* work) const { delete work; }

bool FlipLiquid::advance(ThreadPool& threads, const Vec3& gravity,
                         std::span<const GridObstacle> near, double dt) {
  if (tracks_.follow(grid_, near, dt)) wake();
  if (!asleep_) sinceStep_ += dt;
  const auto due = asleep_ ? 0 : static_cast<int>(sinceStep_ / settings_.step + kDueSlack);
  if (due == 0 && !asleep_) return false;

  sinceStep_ -= due * settings_.step;
  for (int i = 0; i < due && !asleep_; ++i) {
    step(threads, gravity, near, {.low = 1.0 * i / due, .high = (i + 1.0) / due});
  }
  tracks_.restart(grid_, near);
  return due > 0;
}

/// `shares` is the part of the obstacles' tracks that the step takes.
void FlipLiquid::step(ThreadPool& threads, const Vec3& gravity, std::span<const GridObstacle> near,
                      const Range& shares) {
  const double size = grid_.cellSize;
  const double viscosity = liquid_.meanMedium().kinematicViscosity() / square(size);
  FlipWorkspace& work = *work_;
  ParticleMover::Tally tally;
  substeps_ = 0;
  for (double left = 1.0; left > 0.0; ++substeps_) {
    const double needed = std::ceil(left * settings_.step / longestSubstep(gravity, near));
    const double share = left / std::clamp(needed, 1.0, 1.0 * (kMostSubsteps - substeps_));
    const double dt = share * settings_.step;
    const FlipSubstep substep{.threads = threads,
                              .dt = static_cast<float>(dt),
                              .fall = gravity * (dt / size),
                              .kept = static_cast<float>(std::pow(1.0 - settings_.picRatio, share)),
                              .viscosity = static_cast<float>(std::min(viscosity, 1e9)),
                              .speedLimit = static_cast<float>(settings_.speedLimit / size),
                              .isFirst = substeps_ == 0};
    const double from = shares.high - left * shares.size();
    left -= share;
    moveObstacles(near, {.low = from, .high = shares.high - left * shares.size()});
    work.solids.mark(threads, work.obstacles);
    work.lattices.collect(threads, particles_);
    work.flow.measure(threads, cells_);
    work.flow.solve(substep, work.lattices.occupied(), cells_);
    tally = work.mover.move(substep, work.obstacles, particles_);
    flowSpeed_ = tally.topLiquidSpeed;
    slowed_ += tally.slowed;
  }
  if (tally.hasStuck) {
    for (const Particle& particle : particles_)
      collisions_.note(particle.recovery, particle.wasStuck);
  }
  noteSpeed(gravity, tally.topSpeed);
  ++revision_;
}

double FlipLiquid::longestSubstep(const Vec3& gravity, std::span<const GridObstacle> near) const {
  const Box<Vec3> box = grid_.bounds();
  double speed = flowSpeed_;
  for (std::size_t slot = 0; slot < near.size(); ++slot) {
    Obstacle whole = near[slot].obstacle;
    whole.start = tracks_.all[slot].marked;
    speed = std::max(speed, 2.0 * travelWithin(whole, box) / (tracks_.duration * grid_.cellSize));
  }
  const double waveRate = std::sqrt(glm::length(gravity) / grid_.cellSize);
  return 1.0 / std::max({speed / kMostCellsCrossed, waveRate / kWaveSteps, 1e-9});
}

void FlipLiquid::moveObstacles(std::span<const GridObstacle> near, const Range& shares) {
  work_->obstacles.clear();
  for (std::size_t slot = 0; slot < near.size(); ++slot) {
    const TrackedObstacle& track = tracks_.all[slot];
    Obstacle& part = work_->obstacles.emplace_back(near[slot]).obstacle;
    const bool hasMoved = track.marked != track.latest;
    part.start = hasMoved ? interpolate(track.marked, track.latest, shares.low) : track.latest;
    part.end = hasMoved ? interpolate(track.marked, track.latest, shares.high) : track.latest;
    part.velocity = {.linear = track.travel.linear / tracks_.duration,
                     .angular = track.travel.angular / tracks_.duration};
    const Sphere bounds = part.collider->bounds();
    part.reach.center = part.end.toWorld(bounds.center);
    part.reach.radius =
        bounds.radius + glm::distance(part.reach.center, part.start.toWorld(bounds.center));
  }
}

void FlipLiquid::noteSpeed(const Vec3& gravity, double topSpeed) {
  const double weight = glm::length(gravity) / grid_.cellSize;
  const bool isStill = topSpeed < kStillShare * std::sqrt(weight) + kStillCrossing;
  quietTime_ = isStill ? quietTime_ + settings_.step : 0.0;
  // To sleep it must stay still for longer than it pauses at the turn of its slowest swing.
  const double longest = std::max({grid_.cells.x, grid_.cells.y, grid_.cells.z});
  if (quietTime_ < 1.0 + (weight > 0.0 ? std::sqrt(longest / weight) : 0.0)) return;
  asleep_ = true;
  flowSpeed_ = 0.0;
  for (Particle& particle : particles_) particle.velocity = Vec3f{0.0F};
}

std::span<const PlaneCollider> FlipLiquid::closedSides() const {
  return work_->mover.closedSides();
}

bool FlipLiquid::surrounds(const Sphere& solid, const Vec3& up) const {
  return grid_.bounds().squaredDistanceTo(solid.center) < square(solid.radius) &&
         std::ranges::all_of(
             closedSides(),
             [&](const PlaneCollider& side) {
               return isCeiling(side, up) || side.proximity(solid.center).distance > 0.0;
             });
}

bool FlipLiquid::hasLeft(const Particle& particle) const {
  const Vec3f place = particle.position / kSpacingsInCell;
  for (int axis = 0; axis < 3; ++axis) {
    if (sides_[std::size_t{2} * axis] && place[axis] < 0.0F) return true;
    if (sides_[2 * axis + 1] && place[axis] > static_cast<float>(grid_.cells[axis])) return true;
  }
  return false;
}

}  // namespace decant
