#include "solvers/drops/drops.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace decant {
namespace {

// Enough work to be worth waking a thread for.
constexpr std::size_t kDropsInChunk = 256;
constexpr std::size_t kMostInSplash = 32;
// Droplets finer than this would not be seen, and would hang in the air. m.
constexpr double kFinestSpray = 5e-4;

/// How the droplets of a splash leave. These are estimates.
struct Spray {
  Range rise;    ///< Over the surface, rad.
  Range kick;    ///< As a share of the speed of the impact.
  double drift;  ///< The share that they keep of the speed along the surface.
};

// A crown lies low on a solid. On liquid it stands up round the crater, which takes most of the
// blow.
constexpr Spray kOffSolid{
    .rise = {.low = 0.25, .high = 1.1}, .kick = {.low = 0.45, .high = 0.9}, .drift = 0.7};
constexpr Spray kOffLiquid{
    .rise = {.low = 0.95, .high = 1.4}, .kick = {.low = 0.3, .high = 0.65}, .drift = 0.25};

// Drops look for each other in cells of at least this size, m, and among this many at most.
constexpr double kLeastCell = 8e-3;
constexpr int kMostNeighbors = 8;
constexpr std::uint32_t kNoDrop = std::numeric_limits<std::uint32_t>::max();

/// The usual spatial hash (Teschner and others 2003).
std::size_t hashOf(const Vec3& place) {
  // Adding 1.5 × 2⁵² rounds a double to a whole number, and leaves that in its low bits. Unlike a
  // cast, this is defined however large the number is.
  constexpr double kRounder = 0x1.8p52;
  const auto bits = [](double x) {
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(x + kRounder));
  };
  return (bits(place.x) * 73'856'093U) ^ (bits(place.y) * 19'349'663U) ^
         (bits(place.z) * 83'492'791U);
}

/// Drops that are drawing apart, as those of one splash are, do not meet.
bool meet(const Drop& a, const Drop& b) {
  const Vec3 gap = b.position - a.position;
  if (glm::dot(gap, gap) > square(0.5 * (a.diameter + b.diameter))) return false;
  const bool wallBetween =
      glm::dot(a.wallNormal, b.wallNormal) < 0.0 ||
      (a.isOnWall() != b.isOnWall() && glm::dot(gap, a.wallNormal - b.wallNormal) < 0.0);
  return !wallBetween && glm::dot(gap, b.velocity - a.velocity) <= 0.0;
}

}  // namespace

void Drops::launch(const Arrival& arrival) {
  Drop drop = dropOf(arrival);
  // Past the budget for spray, drops that start from the same parcel or puddle stay as one drop.
  const bool joinsLast = drops_.size() >= kSprayBudget && drops_.back().stock == drop.stock &&
                         drops_.back().position == drop.position &&
                         drops_.back().velocity == drop.velocity;
  if (joinsLast) {
    join(drops_.back(), drop);
  } else {
    add(drop);
  }
}

void Drops::splash(const Arrival& arrival) { scatter(dropOf(arrival), arrival.impact); }

void Drops::step(const Surroundings& surroundings, double dt, ThreadPool& threads,
                 std::vector<Arrival>& arrivals) {
  const bool wasAsleep = isAsleep();
  const std::size_t count = drops_.size();
  if (outcomes_.size() < count) {
    outcomes_.resize(drops_.capacity());
    hasCoasted_.resize(drops_.capacity());
  }
  openAir_.survey(surroundings);
  threads.parallelFor(count, kDropsInChunk, [&](std::size_t i) {
    Drop& drop = drops_[i];
    const Medium& medium = mediumOf(drop);
    hasCoasted_[i] = coast(drop, medium, openAir_, surroundings.gravity, dt) ? 1 : 0;
    if (hasCoasted_[i] == 0) outcomes_[i] = stepDrop(drop, medium, surroundings, dt);
  });

  // Splashing and tearing append drops, so none is held by reference across them.
  for (std::size_t i = 0; i < count; ++i) {
    if (hasCoasted_[i] == 0) settle(i, surroundings, arrivals);
    const Drop& drop = drops_[i];
    if (isTornByAir(mediumOf(drop), drop.diameter, glm::length(drop.velocity)) && !drop.isEmpty() &&
        !drop.isOnWall() && drops_.size() < kSprayBudget) {
      tear(i);
    }
  }
  if (!wasAsleep) mergeTouching();
  removeEmpty();
}

void Drops::settle(std::size_t index, const Surroundings& surroundings,
                   std::vector<Arrival>& arrivals) {
  const Outcome& outcome = outcomes_[index];
  const double volume = drops_[index].volume;
  outcome.pushBack(mediumOf(drops_[index]).density * volume, drops_[index].position, surroundings);
  const double splashed = outcome.splashed * volume;
  if (splashed > kLeastSplash && drops_.size() < kSprayBudget) {
    Drop spray = drops_[index];
    spray.volume = splashed;
    drops_[index].setVolume(volume - splashed);
    stocks_.addDrop(spray.stock);
    scatter(spray, outcome.impact);
  }
  if (outcome.fate.kind == Fate::Kind::kFlying) return;
  Drop& drop = drops_[index];
  arrivals.push_back({.fate = outcome.fate,
                      .liquid = end(drop),
                      .source = drop.source,
                      .position = drop.position,
                      .velocity = drop.velocity,
                      .normal = drop.wallNormal,
                      .impact = outcome.impact,
                      .isDrop = true});
}

void Drops::wake() {
  for (Drop& drop : drops_) drop.held = false;
}

bool Drops::isAsleep() const { return std::ranges::all_of(drops_, &Drop::held); }

Amount Drops::total() const {
  Amount sum;
  for (const Stock& stock : stocks_.all()) sum += stock.liquid;
  sum.volume = 0.0;
  for (const Drop& drop : drops_) sum.volume += drop.volume;
  return sum;
}

Box<Vec3> Drops::reach(const Vec3& gravity, double dt) const {
  Box<Vec3> box;
  for (const Drop& drop : drops_) {
    box.include(drop.position);
    box.include(drop.position + drop.shift + drop.velocity * dt);
  }
  const double margin = glm::length(gravity) * square(dt) + kClingReach;
  return {.low = box.low - margin, .high = box.high + margin};
}

bool Drops::isConsistent() const {
  std::vector<std::uint32_t> counts(stocks_.all().size());
  for (const Drop& drop : drops_) {
    if (drop.stock >= counts.size() || drop.volume <= 0.0 || drop.diameter <= 0.0) return false;
    ++counts[drop.stock];
  }
  return std::ranges::equal(counts, stocks_.all(), {}, {}, &Stock::drops);
}

Drop Drops::dropOf(const Arrival& arrival) {
  Drop drop;
  drop.position = arrival.position;
  drop.velocity = arrival.velocity;
  drop.shift = arrival.shift;
  drop.source = arrival.source;
  drop.stock = stocks_.deposit(arrival.liquid);
  drop.setVolume(arrival.liquid.volume);
  return drop;
}

Portion Drops::end(Drop& drop) {
  return stocks_.withdraw(drop.stock, std::exchange(drop.volume, 0.0));
}

void Drops::removeEmpty() {
  // The last takes the place of one that has ended, so that the rest need not move.
  for (std::size_t i = drops_.size(); i-- > 0;) {
    if (!drops_[i].isEmpty()) continue;
    drops_[i] = drops_.back();
    drops_.pop_back();
  }
}

void Drops::add(const Drop& drop) {
  drops_.push_back(drop);
  if (drops_.size() <= kMostDrops) return;
  constexpr std::size_t kRecent = 64;
  const auto distance = [&](const Drop& other) {
    const bool mixes = !other.isEmpty() && mediumOf(other).phase == mediumOf(drop).phase;
    return mixes ? glm::distance(other.position, drop.position) : kInfinity;
  };
  const std::span<Drop> recent = std::span{drops_}.last(kRecent + 1).first(kRecent);
  Drop& nearest = *std::ranges::min_element(recent, {}, distance);
  if (distance(nearest) == kInfinity) return;
  join(nearest, drops_.back());
  drops_.pop_back();
}

/// Divides `whole` into the droplets of a splash. It must already be counted in its stock, and not
/// be in the list of drops.
void Drops::scatter(const Drop& whole, const Impact& impact) {
  const double speed = impact.normalSpeed();
  const double typical =
      std::max(impact.isOnLiquid ? kCrownDropletShare * impact.diameter
                                 : splashDiameter(mediumOf(whole), impact.diameter, speed),
               kFinestSpray);
  const double wanted = std::min(whole.volume / (kPi / 6.0 * cube(typical)), double{kMostInSplash});
  const double room = std::min(2.0 - 2.0 * static_cast<double>(drops_.size()) / kSprayBudget, 1.0);
  const auto count = static_cast<std::size_t>(
      std::clamp(wanted * room + random_.between(0.0, 1.0), 1.0, double{kMostInSplash}));

  std::array<double, kMostInSplash> sizes{};
  double sum = 0.0;
  for (std::size_t i = 0; i < count; ++i) {
    sizes[i] = random_.between(0.3, 1.0);
    sum += cube(sizes[i]);
  }
  const PlaneBasis basis = basisAcross(impact.normal);
  const Spray& spray = impact.isOnLiquid ? kOffLiquid : kOffSolid;
  const Vec3 drift = impact.wallVelocity + spray.drift * alongPlane(impact.velocity, impact.normal);
  for (std::size_t i = 0; i < count; ++i) {
    const double turn = random_.between(0.0, 2.0 * kPi);
    const Vec3 outward = basis.u * std::cos(turn) + basis.v * std::sin(turn);
    // The smallest droplets leave fastest. None is as fast as the impact.
    const double rise = random_.between(spray.rise.low, spray.rise.high);
    const double kick =
        speed * (1.0 - 0.55 * sizes[i]) * random_.between(spray.kick.low, spray.kick.high);
    Drop droplet;
    droplet.position = whole.position;
    droplet.velocity = drift + (outward * std::cos(rise) + impact.normal * std::sin(rise)) * kick;
    droplet.shift = outward * (impact.isOnLiquid ? 0.5 * impact.diameter : impact.diameter);
    droplet.source = whole.source;
    droplet.stock = whole.stock;
    droplet.setVolume(whole.volume * cube(sizes[i]) / sum);
    if (i > 0) stocks_.addDrop(whole.stock);
    add(droplet);
  }
}

void Drops::tear(std::size_t index) {
  Drop& drop = drops_[index];
  const PlaneBasis basis = basisAcross(glm::normalize(drop.velocity));
  const double turn = random_.between(0.0, 2.0 * kPi);
  const double capillarySpeed =
      std::sqrt(mediumOf(drop).surfaceTension / (mediumOf(drop).density * drop.diameter));
  const Vec3 apart = (basis.u * std::cos(turn) + basis.v * std::sin(turn)) * capillarySpeed;
  drop.setVolume(0.5 * drop.volume);
  Drop half = drop;
  drop.velocity += apart;
  half.velocity -= apart;
  half.age = 0.0;
  stocks_.addDrop(half.stock);
  drops_.push_back(half);
}

/// `drop` takes in `other`. It stays where it is, since a point between them might be in a wall.
void Drops::join(Drop& drop, Drop& other) {
  const double volume = drop.volume + other.volume;
  drop.velocity = glm::mix(drop.velocity, other.velocity, other.volume / volume);
  if (drop.stock == other.stock) {
    stocks_.removeDrop(other.stock);
    other.volume = 0.0;
  } else {
    Portion liquid = end(drop);
    liquid.mixIn(end(other));
    drop.stock = stocks_.deposit(liquid);
  }
  drop.setVolume(volume);
  drop.held = false;
}

/// A drop looks only in its own cell. The grid lies differently in every step, so two that touch
/// across a cell's side soon share one.
void Drops::mergeTouching() {
  if (drops_.size() < 2) return;
  double cell = kLeastCell;
  for (const Drop& drop : drops_) cell = std::max(cell, 2.0 * drop.diameter);
  const double cellsInMeter = 1.0 / cell;
  const Vec3 offset{random_.between(0.0, 1.0), random_.between(0.0, 1.0),
                    random_.between(0.0, 1.0)};
  lastInCell_.assign(std::bit_ceil(2 * drops_.size()), kNoDrop);
  earlierInCell_.resize(drops_.size());

  for (std::uint32_t i = 0; i < drops_.size(); ++i) {
    Drop& drop = drops_[i];
    if (drop.isEmpty() || (drop.age == 0.0 && !drop.held)) continue;
    const std::size_t hash = hashOf(drop.position * cellsInMeter + offset);
    std::uint32_t& last = lastInCell_[hash & (lastInCell_.size() - 1)];
    std::uint32_t next = last;
    for (int looked = 0; looked < kMostNeighbors && next != kNoDrop; ++looked) {
      Drop& other = drops_[next];
      next = earlierInCell_[next];
      if (other.isEmpty() || !meet(drop, other) || mediumOf(drop).phase != mediumOf(other).phase) {
        continue;
      }
      const bool staysPut =
          drop.isOnWall() == other.isOnWall() ? drop.volume > other.volume : drop.isOnWall();
      join(staysPut ? drop : other, staysPut ? other : drop);
      break;
    }
    earlierInCell_[i] = std::exchange(last, i);
  }
}

}  // namespace decant
