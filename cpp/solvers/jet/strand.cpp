#include "solvers/jet/strand.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "solvers/jet/rim_cut.h"
#include "solvers/jet/sheet.h"

namespace decant {
namespace {

// Parcels that crawl along a wall merge when nearer than this, which bounds their number. m.
constexpr double kMergeDistance = 2e-3;
// A sheet has several strands, and each is wide, so its parcels may lie further apart. m.
constexpr double kSheetMergeDistance = 3e-3;
// A thick liquid creeps out of its outlet. It makes a new parcel only when it has gone this far, or
// a tenth as far in this many seconds. m.
constexpr double kCreepingParcel = 3e-4;
constexpr double kLongestCreep = 0.03;
// However fine the thread, a parcel parts into no more drops than this.
constexpr double kMostDropsInParcel = 32.0;

bool mixes(const Parcel& a, const Parcel& b) {
  return a.liquid.medium.phase == b.liquid.medium.phase;
}

/// Neighbours are a step's travel apart unless they have gone separate ways.
bool haveParted(const Parcel& older, const Parcel& newer, double dt) {
  const double speed = std::max(glm::length(older.velocity), glm::length(newer.velocity));
  if (hangsThick(older)) dt = std::max(dt, older.age - newer.age);
  const double slack = 4.0 * kMergeDistance + std::sqrt(newer.section);
  return glm::distance(older.position, newer.position) > 3.0 * speed * dt + slack;
}

bool canMerge(const Parcel& older, const Parcel& newer) {
  const double nearest = newer.spreading > 0.0 ? kSheetMergeDistance : kMergeDistance;
  return !older.landed && older.isOnWall() && newer.isOnWall() && older.wall == newer.wall &&
         mixes(older, newer) && glm::distance(older.position, newer.position) < nearest;
}

Parcel* followerOf(std::vector<Parcel>& parcels, std::size_t i) {
  return i + 1 < parcels.size() && parcels[i + 1].followsOlder ? &parcels[i + 1] : nullptr;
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
    if (parcel.landed && followerOf(parcels, i) == nullptr) continue;
    if (kept > 0 && parcel.followsOlder && canMerge(parcels[kept - 1], parcel)) {
      parcels[kept - 1].liquid.mixIn(parcel.liquid);
      continue;
    }
    if (kept != i) parcels[kept] = parcel;
    ++kept;
  }
  parcels.resize(kept);
}

/// Turns a parcel into drops, one for each wavelength of it or each drip. What is left over goes to
/// its `follower`, and so into the next drop.
void part(Parcel& parcel, Parcel* follower, double gravity, double dt,
          std::vector<Arrival>& arrivals) {
  const Medium& medium = parcel.liquid.medium;
  const double volume = parcel.liquid.volume;
  const double diameter = parcel.diameter();
  const double wavelength = rippleWavelength(medium, diameter);
  double size = std::max(0.25 * kPi * square(diameter) * wavelength, volume / kMostDropsInParcel);
  if (parcel.drips && gravity > 0.0) {
    size = std::max(size, dripVolume(medium, edgeTipDiameter(medium, gravity), gravity));
  }
  const bool passesOn = follower != nullptr && mixes(parcel, *follower);
  const double wavelengths = volume / size;
  const auto count = static_cast<int>(passesOn ? wavelengths : std::max(wavelengths + 0.5, 1.0));

  const double speed = glm::length(parcel.velocity);
  const Vec3 along = directionOr(parcel.velocity, Vec3{0.0});
  // Drops are spaced a wavelength apart, but no further than the parcel can have stretched. That
  // limits a blob which is wider than it is long.
  const double farthest = 0.5 * speed * parcel.age;
  for (int drop = 0; drop < count; ++drop) {
    const double left = count - drop;
    const double ahead = passesOn ? (wavelengths - drop - 0.5) * wavelength - 0.5 * speed * dt
                                  : (left - 0.5 * (count + 1)) * wavelength;
    arrivals.push_back(
        {.fate = {.kind = Fate::Kind::kDrop},
         .liquid = parcel.liquid.split(passesOn ? size : parcel.liquid.volume / left),
         .position = parcel.position,
         .velocity = parcel.velocity,
         .shift = along * std::clamp(ahead, -farthest, farthest)});
  }
  if (passesOn && parcel.liquid.volume > 0.0) follower->liquid.mixIn(parcel.liquid);
  if (follower != nullptr) follower->followsOlder = false;
  parcel.landed = true;
}

/// Surface tension draws the free end of a thread back along it, and it merges with the next parcel
/// when it gets there. Returns the tail's extra move in this step. `older` has already taken the
/// step.
Vec3 drawBack(Parcel& tail, Parcel& older, double& lead, double dt) {
  const double stride = dt * threadRetractionSpeed(tail.liquid.medium, tail.diameter());
  const double travel = stride + std::min(std::exchange(lead, 0.0), stride);
  const Vec3 gap = older.position - (tail.position + tail.velocity * dt);
  if (!older.isFalling() || travel == 0.0) return Vec3{0.0};
  if (glm::length(gap) > travel) return glm::normalize(gap) * travel;
  lead = travel - glm::length(gap);
  if (mixes(older, tail)) {
    older.liquid.mixIn(tail.liquid);
    tail.landed = true;
  }
  tail.followsOlder = false;
  return Vec3{0.0};
}

/// Whether ripples part it in the first half of the coming step, or it is too short to be a thread.
bool isDueToPart(const Parcel& parcel, bool isAlone, double dt) {
  const Medium& medium = parcel.liquid.medium;
  if (!parcel.isFalling() || parcel.age == 0.0 || medium.surfaceTension <= 0.0) return false;
  return isAlone || parcel.drips ||
         parcel.growthLeft < 0.5 * dt * rippleGrowthRate(medium, parcel.diameter());
}

void handOn(Parcel& parcel, const Outcome& outcome, std::vector<Arrival>& arrivals) {
  const auto arrive = [&](const Fate& fate, const Portion& liquid) {
    arrivals.push_back({.fate = fate,
                        .liquid = liquid,
                        .position = parcel.position,
                        .velocity = parcel.velocity,
                        .normal = parcel.wallNormal,
                        .impact = outcome.impact,
                        .gas = parcel.gas,
                        .flow = parcel.flow});
  };
  const double splashed = outcome.splashed * parcel.liquid.volume;
  if (splashed > kLeastSplash) arrive({.kind = Fate::Kind::kSplash}, parcel.liquid.split(splashed));
  if (outcome.fate.kind == Fate::Kind::kFlying) return;
  arrive(outcome.fate, parcel.liquid);
  parcel.landed = true;
}

/// The wavelengths in one step's flow, taking the thread to part once it has fallen for as long as
/// its ripples would need at its first diameter.
double wavelengthsIn(const Parcel& parcel, double gravity, double dt) {
  const Medium& medium = parcel.liquid.medium;
  if (medium.surfaceTension <= 0.0) return 0.0;
  const double life = parcel.growthLeft / rippleGrowthRate(medium, parcel.diameter());
  const double speed = parcel.flow / parcel.section + 0.6 * gravity * life;
  return speed * dt / rippleWavelength(medium, std::sqrt(4.0 / kPi * parcel.flow / speed));
}

/// Adds the outlet's liquid to the parcel that is still creeping out of it, if there is one.
bool swell(Parcel& newest, const Outlet& outlet, double dt) {
  const double reach = kCreepingParcel * (newest.age < kLongestCreep ? 1.0 : 0.1);
  if (!hangsThick(newest) || newest.liquid.medium.phase != outlet.liquid.medium.phase ||
      glm::distance(newest.position, outlet.position) > reach) {
    return false;
  }
  newest.liquid.mixIn(outlet.liquid);
  newest.velocity = outlet.velocity;
  newest.flow += (outlet.liquid.volume / dt - newest.flow) * dt / (newest.age + dt);
  return true;
}

}  // namespace

void Strand::emit(const Outlet& outlet, Id source, double gravity, double dt) {
  spout = outlet.spout;
  if (pendant.feed(outlet, wasFlowing, gravity, dt)) return;
  if (wasFlowing && !parcels.empty() && swell(parcels.back(), outlet, dt)) {
    flowing = true;
    return;
  }

  Parcel parcel;
  parcel.gas = outlet.gas;
  parcel.liquid = outlet.liquid;
  parcel.position = outlet.position;
  parcel.velocity = outlet.velocity;
  parcel.across = outlet.across;
  parcel.halfWidth = outlet.halfWidth;
  parcel.section = outlet.section;
  parcel.flow = outlet.liquid.volume / dt;
  parcel.growthLeft = growthToPart(outlet.liquid.medium, std::sqrt(4.0 / kPi * outlet.section),
                                   parcel.flow / outlet.section);
  parcel.dribbles = outlet.clings;
  if (outlet.clings) parcel.wall = outlet.ledge != kNoId ? outlet.ledge : source;
  parcel.ripplePhase = ripplePhase =
      (wasFlowing ? ripplePhase : 0.0) + wavelengthsIn(parcel, gravity, dt);
  // The drop that hung there becomes the head of the thread.
  if (!pendant.layers.empty() && pendant.layers.top().medium.phase == parcel.liquid.medium.phase) {
    parcel.liquid.mixIn(pendant.layers.take(pendant.layers.size() - 1, kInfinity));
  }
  append(parcel);
}

void Strand::append(Parcel parcel) {
  parcel.followsOlder = (wasFlowing || flowing) && !parcels.empty();
  parcels.push_back(parcel);
  flowing = true;
}

void Strand::step(Id source, const Surroundings& surroundings, double dt,
                  std::vector<Arrival>& arrivals, Offcuts& offcuts, Stretching& stretching) {
  if (!pendant.layers.empty()) {
    // It hangs from its vessel, which would otherwise move into it.
    const auto wall = std::ranges::find(surroundings.obstacles, source, &Obstacle::owner);
    if (wall != surroundings.obstacles.end() && wall->isMoving()) {
      pendant.position = wall->end.toWorld(wall->start.toLocal(pendant.position));
    }
  }
  pendant.drip(surroundings.up, dt, arrivals);
  stretching.pull(parcels, flowing && !isBranch, surroundings.gravity, dt);
  const double gravity = glm::length(surroundings.gravity);
  for (std::size_t i = 0; i < parcels.size(); ++i) {
    Parcel& parcel = parcels[i];
    Parcel* follower = followerOf(parcels, i);
    const bool isTail = follower == nullptr && !(flowing && i + 1 == parcels.size());
    const bool hasOlder = i > 0 && parcel.followsOlder;
    if (isDueToPart(parcel, isTail && !hasOlder, dt)) part(parcel, follower, gravity, dt, arrivals);
    if (parcel.landed) continue;

    cutByRim(parcel, source, surroundings, dt, offcuts.byRims);
    const Vec3 shift = isTail && hasOlder && parcel.isFalling()
                           ? drawBack(parcel, parcels[i - 1], tailLead, dt)
                           : Vec3{0.0};
    if (parcel.landed) continue;
    Outcome outcome = stepParcel(parcel, shift, source, surroundings, dt);
    const double mass = parcel.liquid.medium.density * parcel.liquid.volume;
    handOn(parcel, outcome, arrivals);
    if (makesSheet(parcel, outcome)) spreadIntoSheet(parcel, outcome, offcuts.inSheets);
    outcome.pushBack(mass, parcel.position, surroundings);
  }
  tidy(parcels, dt);
  wasFlowing = std::exchange(flowing, false);
}

}  // namespace decant
