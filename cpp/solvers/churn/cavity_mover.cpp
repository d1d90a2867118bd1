#include "solvers/churn/cavity_mover.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// Lengths are in cells.
constexpr float kWallGap = 0.1F;
// The grid's clearance is between cell centres, and may be too great by this much.
constexpr float kClearanceSlack = 0.5F;
constexpr int kWallsInCorner = 3;

/// A cavity's distances, read in the cells of a grid.
class Distances {
 public:
  Distances(const Voxels& map, const GridFrame& grid)
      : map_(map),
        origin_(toLanes(grid.origin)),
        cellSize_(static_cast<float>(grid.cellSize)),
        toCells_(toLanes(Vec3f{1.0F}, 1.0F / cellSize_)),
        low_((toLanes(map.origin) - origin_) / cellSize_),
        high_((toLanes(map.last()) - origin_) / cellSize_) {}

  /// The gradient, and then the distance.
  [[nodiscard]] Float4 at(const Float4& place) const {
    return map_.sampleAt(origin_ + place * cellSize_) * toCells_;
  }
  [[nodiscard]] Float4 within(const Float4& place) const { return clamp(place, low_, high_); }

 private:
  const Voxels& map_;
  Float4 origin_;
  float cellSize_;
  Float4 toCells_;
  Float4 low_;
  Float4 high_;
};

/// Whether a move crosses the cavity's surface where no wall is.
bool goesOut(const Distances& cavity, const Distances& walls, const Float4& start,
             const Float4& end) {
  const float after = cavity.at(end)[3];
  if (after <= 0.0F) return false;
  const float before = std::min(cavity.at(start)[3], 0.0F);
  return walls.at(start + (end - start) * (before / (before - after)))[3] < -0.5F * kWallGap;
}

/// Takes a point out to its gap from a wall, and takes from a velocity what goes into that wall.
void standOff(const Float4& wall, Float4& point, Float4& velocity) {
  const Float4 out = toLanes(toVector(wall)) / std::sqrt(squaredLength(wall) + 1e-12F);
  const Float4 depth = max(spread<3>(wall) + kWallGap, 0.0F);
  point -= out * depth;
  velocity -= select(depth > 0.0F, out * max(Float4((velocity * out).sum()), 0.0F), 0.0F);
}

}  // namespace

CavityMover::Tally CavityMover::move(const FlipSubstep& step, const LatticeLanes& lattices,
                                     const Room& room, std::vector<Particle>& particles,
                                     std::vector<Leaver>& leavers) {
  carry(step, lattices, particles);
  if (!room.map.isSealed(room.isShut)) letOut(room, leavers);
  meetWalls(step, room);

  Float4 topSpeed;
  Float4 given;
  const Float4 fall = toLanes(step.fall);
  std::size_t staying = 0;
  for (std::size_t i = 0; i < trips_.size(); ++i) {
    const Trip& trip = trips_[i];
    given += trip.velocity - fall - toLanes(particles[i].velocity) * (1.0F / kSpacingsInCell);
    topSpeed = max(topSpeed, Float4(squaredLength(trip.velocity) * trip.carried));
    particles[staying].position = toVector(trip.end * kSpacingsInCell);
    particles[staying].velocity = toVector(trip.velocity * kSpacingsInCell);
    staying += trip.hasLeft ? 0 : 1;
  }
  particles.resize(staying);
  return {.topSpeed = std::sqrt(topSpeed[0]), .given = given};
}

void CavityMover::carry(const FlipSubstep& step, const LatticeLanes& lattices,
                        std::span<const Particle> particles) {
  trips_.resize(padToLanes(particles.size()));
  nearWall_.resize(trips_.size());
  const Vec3x4 fall = Vec3x4::all(step.fall);
  const Float4 dt = step.dt;
  const Float4 kept = step.kept;
  const auto atMost = [](const Vec3x4& vector, const Float4& most) {
    return alongEachAxis([&](const Float4& along) { return clamp(along, -most, most); }, vector);
  };
  const auto pointsOf = [](const Vec3x4& v) { return transpose(v.x, v.y, v.z, 0.0F); };
  std::size_t count = 0;
  const LatticeLanes::Batch* batch = nullptr;
  for (std::uint32_t first = 0; first < particles.size(); first += kLaneCount) {
    const std::size_t left = particles.size() - first;
    const std::size_t group = first / kLaneCount % LatticeLanes::kGroupsInBatch;
    if (group == 0) {
      batch = &lattices.sample(particles.subspan(first, std::min(left, LatticeLanes::kBatchSize)));
    }
    const auto& [start, own] = batch->groups[group];
    const LatticeLanes::Sample& sample = batch->samples[group];
    const Float4 carried = shareCarried(sample.fill());
    const Vec3x4 flown = own + fall;
    const Vec3x4 path = atMost(flown * dt + (sample.carry() - flown * dt) * carried, kFarthestMove);
    const auto starts = pointsOf(start);
    const auto ends = pointsOf(start + path);
    const auto velocities =
        pointsOf(atMost(flown + (own * kept + sample.kick() - flown) * carried, step.speedLimit));
    const Float4 free = sample.clearance() - (kClearanceSlack + kWallLayer);
    const unsigned real = left < kLaneCount ? (1U << left) - 1U : 0xFU;
    const unsigned near = real & Float4::bitsOf(free * abs(free) < dot(path, path));
    for (std::uint32_t lane = 0; lane < kLaneCount; ++lane) {
      Trip& trip = trips_[first + lane];
      trip.start = starts[lane];
      trip.end = ends[lane];
      trip.velocity = velocities[lane];
      trip.carried = carried[lane];
      trip.hasLeft = false;
      nearWall_[count] = first + lane;
      count += (near >> lane) & 1U;
    }
  }
  trips_.resize(particles.size());
  nearWall_.resize(count);
}

void CavityMover::letOut(const Room& room, std::vector<Leaver>& leavers) {
  const Distances cavity(room.map.cavity(), room.grid);
  const Distances walls(room.map.walls(room.isShut), room.grid);
  const double size = room.grid.cellSize;
  for (Trip& trip : trips_) {
    trip.hasLeft = goesOut(cavity, walls, trip.start, trip.end);
    if (!trip.hasLeft) continue;
    leavers.push_back({.position = room.grid.origin + Vec3{toVector(trip.end)} * size,
                       .velocity = Vec3{toVector(trip.velocity)} * size,
                       .isSpray = trip.carried < 0.5F});
  }
}

void CavityMover::meetWalls(const FlipSubstep& step, const Room& room) {
  const Distances walls(room.map.walls(room.isShut), room.grid);
  const auto keepIf = [this](const auto& isStillNear) {
    std::size_t count = 0;
    for (const std::uint32_t i : nearWall_) {
      nearWall_[count] = i;
      count += isStillNear(trips_[i]) ? 1 : 0;
    }
    nearWall_.resize(count);
  };
  keepIf([&](Trip& trip) {
    trip.end = walls.within(trip.end);
    trip.wall = walls.at(trip.end);
    return trip.wall[3] > -kWallLayer;
  });
  const float gridFriction = step.diffusion() > 0.0F ? 1.0F : 0.0F;
  keepIf([&](Trip& trip) {
    const Float4 out = toLanes(toVector(trip.wall));
    const Float4 slip =
        trip.velocity - out * ((trip.velocity * out).sum() / (squaredLength(out) + 1e-12F));
    const float kept =
        step.keptByFriction(std::sqrt(squaredLength(slip)), 1.0F - gridFriction * trip.carried);
    trip.velocity += slip * (kept - 1.0F);
    standOff(trip.wall, trip.end, trip.velocity);
    // One that had not reached this wall has reached no other.
    return trip.wall[3] > 0.0F;
  });
  for (int wall = 1; wall < kWallsInCorner; ++wall) {
    keepIf([&](Trip& trip) {
      trip.wall = walls.at(trip.end);
      standOff(trip.wall, trip.end, trip.velocity);
      return trip.wall[3] > 0.0F;
    });
  }
  for (const std::uint32_t i : nearWall_) {
    if (walls.at(trips_[i].end)[3] > 0.0F) trips_[i].end = trips_[i].start;
  }
}

}  // namespace decant
