#include "solvers/flip/particle_mover.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace decant {
namespace {

constexpr std::size_t kMovedInChunk = 1024;
constexpr float kSideGap = 0.1F;
// From a cell's centre to its corner.
constexpr float kHalfDiagonal = 0.87F;
constexpr float kMostThickening = 0.5F;

std::span<Particle> atMost(std::span<Particle> particles, std::size_t count) {
  return particles.first(std::min(particles.size(), count));
}

/// As a step begins, the last one's recoveries become history. Returns whether any of this step's
/// is left.
bool beginRecoveries(const FlipSubstep& step, std::span<Particle> particles) {
  bool hasStuck = false;
#pragma clang loop unroll(disable)
  for (Particle& particle : particles) {
    if (particle.recovery == Recovery::kSlid && !particle.wasStuck) continue;
    if (step.isFirst) {
      particle.wasStuck = std::exchange(particle.recovery, Recovery::kSlid) != Recovery::kSlid;
    }
    hasStuck |= particle.recovery != Recovery::kSlid;
  }
  return hasStuck;
}

float rootOfGreatest(const Float4& squares) {
  return std::sqrt(std::max({squares[0], squares[1], squares[2], squares[3]}));
}

}  // namespace

[[gnu::cold]] ParticleMover::ParticleMover(const GridFrame& frame, const OpenSides& sides,
                                           const SolidField& solids, Lattices& lattices)
    : grid_(frame.grid()),
      frame_{.origin = frame.origin, .unit = frame.cellSize},
      solids_(solids),
      lattices_(lattices.lanes()) {
  constexpr float kNoBound = 1e30F;
  std::array bounds{Vec3f{-kNoBound}, Vec3f{kNoBound}};
  for (int side = 0; side < 6; ++side) {
    if (sides[side]) continue;
    const int axis = side / 2;
    const bool isHigh = side % 2 != 0;
    bounds[side % 2][axis] = isHigh ? static_cast<float>(frame.cells[axis]) - kSideGap : kSideGap;
    Vec3 inward{0.0};
    inward[axis] = isHigh ? -1.0 : 1.0;
    const Vec3 corner = frame_.toWorld(isHigh ? frame.cells : Cell(0));
    sides_.emplace_back(Plane{.up = inward, .height = glm::dot(inward, corner)});
  }
  low_ = toLanes(bounds[0], -kNoBound);
  high_ = toLanes(bounds[1], kNoBound);
  pastLayer_ = {spreadPoint(low_ + (kWallLayer - kSideGap)),
                spreadPoint(high_ - (kWallLayer - kSideGap))};
}

ParticleMover::Tally ParticleMover::move(const FlipSubstep& step,
                                         std::span<const GridObstacle> obstacles,
                                         std::span<Particle> particles) {
  const Box<Vec3> box{.low = frame_.origin, .high = frame_.toWorld(grid_.cells())};
  obstacles_.clear();
  solidTravel_ = 0.0F;
  for (const auto& [obstacle, stamp] : obstacles) {
    obstacles_.push_back(obstacle);
    solidTravel_ =
        std::max(solidTravel_, static_cast<float>(travelWithin(obstacle, box) / frame_.unit));
  }
  for (const PlaneCollider& side : sides_) {
    obstacles_.push_back({.collider = &side, .reach = side.bounds()});
  }

  tallies_.resize((particles.size() + kMovedInChunk - 1) / kMovedInChunk);
  step.threads.parallelFor(tallies_.size(), 1, [&](std::size_t chunk) {
    tallies_[chunk] =
        moveChunk(step, atMost(particles.subspan(chunk * kMovedInChunk), kMovedInChunk));
  });
  Tally total;
  for (const Tally& tally : tallies_) {
    total = {.topSpeed = std::max(total.topSpeed, tally.topSpeed),
             .topLiquidSpeed = std::max(total.topLiquidSpeed, tally.topLiquidSpeed),
             .slowed = total.slowed + tally.slowed,
             .hasStuck = total.hasStuck || tally.hasStuck};
  }
  return total;
}

ParticleMover::Tally ParticleMover::moveChunk(const FlipSubstep& step,
                                              std::span<Particle> particles) const {
  const Vec3x4 fall = Vec3x4::all(step.fall);
  const Float4 dt = step.dt;
  const Float4 kept = step.kept;
  const Float4 farthest = step.speedLimit * step.dt + 1.0F;
  const Float4 squaredLimit = step.speedLimit * step.speedLimit;
  const Float4 gridFriction = step.diffusion() > 0.0F ? 1.0F : 0.0F;
  // A path that stays this far from every solid needs no tracing. With no solids, none does.
  const Float4 margin = obstacles_.size() > sides_.size()
                            ? kHalfDiagonal + kMostThickening + kWallLayer + solidTravel_
                            : -std::numeric_limits<float>::infinity();
  const auto bounded = [&](const Float4& along) { return clamp(along, -farthest, farthest); };

  constexpr std::size_t kAhead = LatticeLanes::kBatchSize;
  Tally tally{.hasStuck = beginRecoveries(step, atMost(particles, kAhead))};
  Float4 topSpeed;
  Float4 topLiquidSpeed;
  const LatticeLanes::Batch* batch = nullptr;
  for (std::size_t first = 0; first < particles.size(); first += kLaneCount) {
    const std::span<Particle> rest = particles.subspan(first);
    const std::size_t group = first / kLaneCount % LatticeLanes::kGroupsInBatch;
    if (group == 0) batch = &lattices_.sample(atMost(rest, kAhead));
    // This runs a batch ahead, and so brings those particles into the cache in good time.
    if (rest.size() > kAhead) {
      tally.hasStuck |= beginRecoveries(step, atMost(rest.subspan(kAhead), kLaneCount));
    }
    const auto& [start, own] = batch->groups[group];
    const LatticeLanes::Sample& sample = batch->samples[group];
    const Vec3x4 flown = own + fall;
    const Float4 carried = select(lattices_.isOutside(start), 0.0F, shareCarried(sample.fill()));
    const Vec3x4 path =
        alongEachAxis(bounded, flown * dt + (sample.carry() - flown * dt) * carried);
    ParticleLanes moved{.place = start + path,
                        .velocity = flown + (own * kept + sample.kick() - flown) * carried};
    const Float4 slipping = 1.0F - gridFriction * carried;
    meetSides(step, slipping, moved);

    const unsigned real = rest.size() < kLaneCount ? (1U << rest.size()) - 1U : 0xFU;
    const Float4 free = sample.clearance() - margin;
    if (unsigned near = real & Float4::bitsOf(free * abs(free) < dot(path, path)); near != 0) {
      std::array<Vec3f, kLaneCount> ends;
      std::array<Vec3f, kLaneCount> velocities;
      moved.place.store(ends);
      moved.velocity.store(velocities);
      for (; near != 0; near &= near - 1) {
        const int lane = std::countr_zero(near);
        Trip trip{.start = start[lane],
                  .end = ends[lane],
                  .velocity = velocities[lane],
                  .slipping = slipping[lane]};
        const Recovery recovery = passSolids(step, trip);
        rest[lane].recovery = std::max(rest[lane].recovery, recovery);
        tally.hasStuck |= recovery != Recovery::kSlid;
        ends[lane] = trip.end;
        velocities[lane] = recovery == Recovery::kHeld
                               ? sample.carry()[lane] * carried[lane] / step.dt
                               : trip.velocity;
      }
      moved = {.place = Vec3x4::of(ends), .velocity = Vec3x4::of(velocities)};
    }

    Float4 squaredSpeed = dot(moved.velocity, moved.velocity);
    if (const auto isFast = squaredSpeed > squaredLimit; Float4::any(isFast)) {
      moved.velocity = moved.velocity * select(isFast, sqrt(squaredLimit / squaredSpeed), 1.0F);
      squaredSpeed = min(squaredSpeed, squaredLimit);
      tally.slowed += std::popcount(real & Float4::bitsOf(isFast));
    }
    if (real != 0xFU) {
      const Float4 count = static_cast<float>(rest.size());
      squaredSpeed = select(Float4(0.0F, 1.0F, 2.0F, 3.0F) < count, squaredSpeed, 0.0F);
    }
    topSpeed = max(topSpeed, squaredSpeed);
    topLiquidSpeed = max(topLiquidSpeed, squaredSpeed * carried);
    moved.store(rest);
  }
  tally.topSpeed = rootOfGreatest(topSpeed);
  tally.topLiquidSpeed = rootOfGreatest(topLiquidSpeed);
  return tally;
}

/// Keeps particles within the closed sides, and applies their friction.
[[gnu::always_inline]] inline void ParticleMover::meetSides(const FlipSubstep& step,
                                                            const Float4& slipping,
                                                            ParticleLanes& moved) const {
  const auto isBeside = [](const Float4& at, const Float4& low, const Float4& high) {
    return (at < low) | (at > high);
  };
  const auto isAcrossX = isBeside(moved.place.x, pastLayer_[0].x, pastLayer_[1].x);
  const auto isAcrossY = isBeside(moved.place.y, pastLayer_[0].y, pastLayer_[1].y);
  const auto isAcrossZ = isBeside(moved.place.z, pastLayer_[0].z, pastLayer_[1].z);
  const auto isBySide = isAcrossX | isAcrossY | isAcrossZ;
  if (!Float4::any(isBySide)) return;

  const Vec3x4 low = spreadPoint(low_);
  const Vec3x4 high = spreadPoint(high_);
  const auto stopped = [](const Float4& speed, const Float4& at, const Float4& least,
                          const Float4& most) {
    return select(((at < least) & (speed < 0.0F)) | ((at > most) & (speed > 0.0F)), 0.0F, speed);
  };
  const auto within = [](const auto&... bounded) { return clamp(bounded...); };
  const Vec3x4 velocity = alongEachAxis(stopped, moved.velocity, moved.place, low, high);
  const Vec3x4 slip{.x = select(isAcrossX, 0.0F, velocity.x),
                    .y = select(isAcrossY, 0.0F, velocity.y),
                    .z = select(isAcrossZ, 0.0F, velocity.z)};
  const Float4 kept = select(isBySide, step.keptByFriction(sqrt(dot(slip, slip)), slipping), 1.0F);
  moved = {.place = alongEachAxis(within, moved.place, low, high),
           .velocity = velocity - slip + slip * kept};
}

[[gnu::noinline]] Recovery ParticleMover::passSolids(const FlipSubstep& step, Trip& trip) const {
  const Cell cell = cellOf(trip.start);
  const Index i = grid_.indexOf(cell);
  const Vec3f arm = trip.start - Vec3f(cell) - 0.5F;
  const float clearance = solids_.clearance[i];
  if (clearance < 0.0F &&
      clearance + glm::dot(arm, SolidField::vectorAt(solids_.normal, i)) < 0.0F &&
      isBuried(trip.start)) {
    trip.end = nearestFree(trip.start);
    return Recovery::kHeld;
  }
  standOff(step, trip, SolidField::vectorAt(solids_.motion, i) * step.dt);
  const float reach = glm::length(arm) + glm::distance(trip.start, trip.end) + solidTravel_;
  return reach + SolidField::kStandOff < clearance ? Recovery::kSlid : sweep(trip);
}

/// Keeps a particle off the nearest solid, and applies that solid's friction. The solid is taken as
/// the plane recorded for the cell that the particle ends in.
void ParticleMover::standOff(const FlipSubstep& step, Trip& trip, const Vec3f& solidMove) const {
  const Vec3f place = trip.end - solidMove;
  const Cell cell = cellOf(place);
  const Index i = grid_.indexOf(cell);
  if (solids_.gap[i] > kHalfDiagonal + kWallLayer || lattices_.isOutside(trip.end)) return;
  Vec3f out = SolidField::vectorAt(solids_.normal, i);
  float gap = solids_.gap[i] + glm::dot(out, place - Vec3f(cell) - 0.5F);
  if (gap < -kMostThickening && solids_.clearance[i] > solids_.gap[i]) {
    // It is on the other side of a thin wall from the centre.
    out = -out;
    gap = -2.0F * kMostThickening - gap;
  }
  if (gap > kWallLayer) return;

  const Vec3f motion = SolidField::vectorAt(solids_.motion, i);
  float parting = glm::dot(trip.velocity - motion, out);
  const Vec3f slip = trip.velocity - motion - parting * out;
  if (gap < SolidField::kStandOff) {
    const Vec3f raised = trip.end + out * (SolidField::kStandOff - gap);
    trip.end = toVector(clamp(toLanes(raised), low_, high_));
    parting = std::max(parting, 0.0F);
  }
  trip.velocity =
      motion + parting * out + slip * step.keptByFriction(glm::length(slip), trip.slipping);
}

Recovery ParticleMover::sweep(Trip& trip) const {
  const std::span all(obstacles_);
  Vec3 position;
  const auto sweepPast = [&](std::span<const Obstacle> obstacles) {
    position = frame_.toWorld(trip.start);
    return sweepPoint(obstacles, position, frame_.toWorld(trip.end));
  };
  std::optional<Contact> contact = sweepPast(all.first(all.size() - sides_.size()));
  if (!contact) return Recovery::kSlid;
  // The sides matter only to a path that was turned towards one.
  const Float4 turned = toLanes(frame_.toLocal(position));
  if (Float4::bitsOf((turned < low_ - kSideGap) | (turned > high_ + kSideGap)) != 0) {
    contact = sweepPast(all);
  }
  trip.end = frame_.toLocal(position);
  if (!contact) return Recovery::kSlid;
  const Vec3f out = contact->normal;
  const Vec3f motion = contact->obstacle->velocityAt(position) / frame_.unit;
  trip.velocity -= out * std::min(glm::dot(trip.velocity - motion, out), 0.0F);
  return contact->recovery;
}

/// A particle is inside a solid only if that was put on top of it.
bool ParticleMover::isBuried(const Vec3f& place) const {
  const Vec3 point = frame_.toWorld(place);
  return std::ranges::any_of(obstacles_, [&](const Obstacle& obstacle) {
    const Vec3 local = obstacle.start.toLocal(point);
    return obstacle.collider->roughProximity(local, 0.0).distance < -kContactGap;
  });
}

/// The same place in the nearest cell along an axis that is wholly free, if there is one.
[[gnu::cold]] Vec3f ParticleMover::nearestFree(const Vec3f& place) const {
  const Cell start = cellOf(place);
  const Cell& cells = grid_.cells();
  for (int steps = 1; steps < std::max({cells.x, cells.y, cells.z}); ++steps) {
    for (int side = 0; side < 6; ++side) {
      Cell shift{0};
      shift[side / 2] = side % 2 == 0 ? -steps : steps;
      if (grid_.interior().holds(start + shift) &&
          solids_.gap[grid_.indexOf(start + shift)] > kHalfDiagonal + solidTravel_) {
        return place + Vec3f(shift);
      }
    }
  }
  return place;
}

Cell ParticleMover::cellOf(const Vec3f& place) const {
  return glm::clamp(place, Vec3f(0.0F), Vec3f(grid_.cells() - 1));
}

}  // namespace decant
