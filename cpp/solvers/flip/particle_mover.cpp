#include "solvers/flip/particle_mover.h"

#include <algorithm>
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
    const std::span rest = particles.subspan(chunk * kMovedInChunk);
    tallies_[chunk] = moveChunk(step, rest.first(std::min(rest.size(), kMovedInChunk)));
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
  const LatticeLanes lattices = lattices_;
  const Float4 fall = toLanes(step.fall);
  const Float4 dt = step.dt;
  const Float4 kept = step.kept;
  const Float4 farthest = step.speedLimit * step.dt + 1.0F;
  const std::array inside{low_ + (kWallLayer - kSideGap), high_ - (kWallLayer - kSideGap)};
  const float squaredLimit = step.speedLimit * step.speedLimit;
  const float gridFriction = step.diffusion() > 0.0F ? 1.0F : 0.0F;
  // A path that stays this far from every solid needs no tracing. With no solids, none does.
  const float margin = obstacles_.size() > sides_.size()
                           ? kHalfDiagonal + kMostThickening + kWallLayer + solidTravel_
                           : -std::numeric_limits<float>::infinity();
  Tally tally;
  for (Particle& particle : particles) {
    if (step.isFirst)
      particle.wasStuck = std::exchange(particle.recovery, Recovery::kSlid) != Recovery::kSlid;
    const Float4 start = LatticeLanes::placeOf(particle);
    // The first three lanes come from the faces, and the last from the centres.
    const auto [carry, kick] = lattices.sample(start);
    const Float4 fill = spread<LatticeLanes::kCenters>(carry);
    const float clearance = kick[LatticeLanes::kCenters];
    Float4 velocity = toLanes(particle.velocity) * (1.0F / kSpacingsInCell);
    const Float4 flown = velocity + fall;
    Float4 carried = shareCarried(fill);
    if (lattices.isOutside(start)) carried = 0.0F;
    velocity = flown + carried * (kept * velocity + kick - flown);
    const Float4 path = clamp(flown * dt + carried * (carry - flown * dt), -farthest, farthest);
    Float4 end = start + path;
    const float slipping = 1.0F - gridFriction * carried[0];

    if (const auto isBySide = (end < inside[0]) | (end > inside[1]);
        Float4::bitsOf(isBySide) != 0) {
      velocity = select(end < low_, max(velocity, 0.0F),
                        select(end > high_, min(velocity, 0.0F), velocity));
      end = clamp(end, low_, high_);
      const float slip = std::sqrt(squaredLength(select(isBySide, 0.0F, velocity)));
      velocity = select(isBySide, velocity, velocity * step.keptByFriction(slip, slipping));
    }
    if (const float free = clearance - margin; free < 0.0F || free * free < squaredLength(path)) {
      Trip trip{.start = toVector(start),
                .end = toVector(end),
                .velocity = toVector(velocity),
                .slipping = slipping};
      const Recovery recovery = passSolids(step, trip);
      particle.recovery = std::max(particle.recovery, recovery);
      end = toLanes(trip.end);
      velocity = recovery == Recovery::kHeld ? carried * carry / dt : toLanes(trip.velocity);
    }

    float squaredSpeed = squaredLength(velocity);
    if (squaredSpeed > squaredLimit) {
      velocity *= std::sqrt(squaredLimit / squaredSpeed);
      squaredSpeed = squaredLimit;
      ++tally.slowed;
    }
    tally.hasStuck = tally.hasStuck || particle.recovery != Recovery::kSlid;
    tally.topSpeed = std::max(tally.topSpeed, squaredSpeed);
    tally.topLiquidSpeed = std::max(tally.topLiquidSpeed, squaredSpeed * carried[0]);
    particle.position = toVector(end * kSpacingsInCell);
    particle.velocity = toVector(velocity * kSpacingsInCell);
  }
  tally.topSpeed = std::sqrt(tally.topSpeed);
  tally.topLiquidSpeed = std::sqrt(tally.topLiquidSpeed);
  return tally;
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
  if (solids_.gap[i] > kHalfDiagonal + kWallLayer || lattices_.isOutside(toLanes(trip.end))) return;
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
