#include "solvers/jet/jet.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace decant {
namespace {

// Parcels that crawl along a wall merge when nearer than this, which bounds their number. m.
constexpr double kMergeDistance = 2e-3;

/// Neighbours are a step's travel apart unless they have gone separate ways.
bool haveParted(const Parcel& older, const Parcel& newer, double dt) {
  const double speed = std::max(glm::length(older.velocity), glm::length(newer.velocity));
  const double slack = 4.0 * kMergeDistance + std::sqrt(newer.section);
  return glm::distance(older.position, newer.position) > 3.0 * speed * dt + slack;
}

bool canMerge(const Parcel& older, const Parcel& newer) {
  return !older.landed && older.isOnWall() && newer.isOnWall() && older.wall == newer.wall &&
         older.liquid.medium.phase == newer.liquid.medium.phase &&
         glm::distance(older.position, newer.position) < kMergeDistance;
}

/// Parts and merges neighbours, and drops the landed parcels that nothing is falling towards.
void tidy(std::vector<Parcel>& parcels, double dt) {
  for (std::size_t i = 1; i < parcels.size(); ++i) {
    Parcel& parcel = parcels[i];
    if (parcel.landed || haveParted(parcels[i - 1], parcel, dt)) parcel.followsOlder = false;
  }

  std::size_t kept = 0;
  for (std::size_t i = 0; i < parcels.size(); ++i) {
    const Parcel& parcel = parcels[i];
    const bool isFollowed = i + 1 < parcels.size() && parcels[i + 1].followsOlder;
    if (parcel.landed && !isFollowed) continue;
    if (kept > 0 && parcel.followsOlder && canMerge(parcels[kept - 1], parcel)) {
      parcels[kept - 1].liquid.mixIn(parcel.liquid);
      continue;
    }
    if (kept != i) parcels[kept] = parcel;
    ++kept;
  }
  parcels.resize(kept);
}

}  // namespace

void Jet::step(const Surroundings& surroundings, double dt, std::vector<Arrival>& arrivals) {
  for (Strand& strand : strands_) {
    for (Parcel& parcel : strand.parcels) {
      if (parcel.landed) continue;
      const Fate fate = stepParcel(parcel, source_, surroundings, dt);
      if (fate.kind == Fate::Kind::kFlying) continue;
      arrivals.push_back({.fate = fate,
                          .liquid = parcel.liquid,
                          .position = parcel.position,
                          .normal = parcel.wallNormal});
      parcel.landed = true;
      (fate.kind == Fate::Kind::kEscaped ? brokenUp_ : landed_) += parcel.liquid.volume;
    }
    tidy(strand.parcels, dt);
    strand.wasFlowing = std::exchange(strand.flowing, false);
  }
}

void Jet::emit(const Outlet& outlet, double dt) {
  const auto sameSpout = [&outlet](const Strand& strand) {
    return strand.spout.mouth == outlet.spout.mouth && strand.spout.sector == outlet.spout.sector;
  };
  const auto found = std::ranges::find_if(strands_, sameSpout);
  Strand& strand = found != strands_.end() ? *found : strands_.emplace_back();
  strand.parcels.push_back({.liquid = outlet.liquid,
                            .position = outlet.position,
                            .velocity = outlet.velocity,
                            .across = outlet.across,
                            .halfWidth = outlet.halfWidth,
                            .section = outlet.section,
                            .flow = outlet.liquid.volume / dt,
                            .wall = outlet.clings ? source_ : kNoId,
                            .clings = outlet.clings,
                            .followsOlder = strand.wasFlowing && !strand.parcels.empty()});
  strand.spout = outlet.spout;
  strand.flowing = true;
  emitted_ += outlet.liquid.volume;
}

void Jet::detach() {
  for (Strand& strand : strands_) strand.flowing = false;
}

bool Jet::isIdle() const {
  return std::ranges::all_of(strands_, [](const Strand& strand) { return strand.parcels.empty(); });
}

Box<Vec3> Jet::reach(const Vec3& gravity, double dt) const {
  Box<Vec3> box;
  double fastestSquared = 0.0;
  for (const Strand& strand : strands_) {
    for (const Parcel& parcel : strand.parcels) {
      box.include(parcel.position);
      fastestSquared = std::max(fastestSquared, glm::dot(parcel.velocity, parcel.velocity));
    }
  }
  const double travel = (std::sqrt(fastestSquared) + glm::length(gravity) * dt) * dt + kClingReach;
  return {.low = box.low - travel, .high = box.high + travel};
}

Amount Jet::inFlight() const {
  Amount sum;
  for (const Strand& strand : strands_) {
    for (const Parcel& parcel : strand.parcels) {
      if (!parcel.landed) sum += parcel.liquid;
    }
  }
  return sum;
}

}  // namespace decant
