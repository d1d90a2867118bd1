#include "solvers/puddle/puddles.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/primitives.h"
#include "laws/spreading.h"

namespace decant {
namespace {

// Two puddles become one over this time, so that neither is seen to jump. s.
constexpr double kMergeTime = 0.25;
// Floors nearer to each other than this are one floor. m.
constexpr double kSameFloor = 1e-3;
// An edge slower than a millimetre in a quarter of an hour has stopped. m/s.
constexpr double kLeastFrontSpeed = 1e-6;
// A smaller puddle soon stops spreading, and looks for neighbours only then. m.
constexpr double kSpeckRadius = 5e-3;

double hemisphereRadius(double volume) { return std::cbrt(1.5 * volume / kPi); }

/// From a puddle's edge to a point on its floor, if that is less than `limit`; negative inside.
double gapTo(const Puddle& puddle, const Vec3& point, double limit) {
  const Vec3 arm = point - puddle.center;
  if (glm::dot(arm, arm) >= square(puddle.radius + limit) ||
      std::abs(glm::dot(arm, puddle.normal)) >= kSameFloor) {
    return kInfinity;
  }
  return glm::length(arm) - puddle.radiusToward(arm);
}

/// Keeps the centre at the centre of the liquid, until the ground has given the puddle a shape.
void pourIn(Puddle& puddle, const Portion& liquid, const Vec3& point) {
  puddle.layers.add(liquid);
  puddle.asleep = false;
  if (puddle.isBounded()) return;
  const double volume = puddle.layers.volume();
  const Vec3 shift = alongPlane(point - puddle.center, puddle.normal) * (liquid.volume / volume);
  puddle.center += shift;
  puddle.radius = std::max(puddle.radius, hemisphereRadius(volume));
  for (Spoke& spoke : puddle.spokes) spoke.reach = std::max(spoke.reach - glm::length(shift), 0.0);
}

const Obstacle* ledgeOf(const Puddle& puddle, std::span<const Obstacle> colliders) {
  const auto found = std::ranges::lower_bound(colliders, puddle.ledge, {}, &Obstacle::owner);
  return found != colliders.end() && found->owner == puddle.ledge ? &*found : nullptr;
}

}  // namespace

void Puddles::receive(const Portion& liquid, const Landing& landing, IdSource& ids) {
  const double radius = hemisphereRadius(liquid.volume);
  if (Puddle* puddle = puddleToJoin(landing.point, radius)) {
    pourIn(*puddle, liquid, landing.point);
    noteChanged(*puddle);
    return;
  }
  Puddle puddle{.id = ids.next(),
                .center = landing.point,
                .normal = landing.normal,
                .across = basisAcross(landing.normal).u,
                .radius = radius,
                .ledge = landing.ledge,
                .ledgePose = landing.ledgePose};
  if (!recycled_.empty()) {
    puddle.layers = std::move(recycled_.back().layers);
    puddle.spokes = std::move(recycled_.back().spokes);
    puddle.spokes.clear();
    recycled_.pop_back();
  }
  puddle.layers.add(liquid);
  puddles_.push_back(std::move(puddle));
}

Puddle* Puddles::puddleToJoin(const Vec3& point, double radius) {
  Puddle* nearest = nullptr;
  double least = puddles_.size() < kMostPuddles ? radius : kInfinity;
  discs_.visitNear(puddles_, point, least, [&](std::size_t index) {
    Puddle& puddle = puddles_[index];
    // A puddle that is running into another is passed over, so that it does empty.
    const double gap = puddle.drainsInto == kNoId ? gapTo(puddle, point, least) : kInfinity;
    if (gap >= least) return true;
    least = gap;
    nearest = &puddle;
    return gap > 0.0;
  });
  if (nearest != nullptr || puddles_.size() < 2 * kMostPuddles) return nearest;
  return &*std::ranges::min_element(
      puddles_, {}, [&](const Puddle& puddle) { return glm::distance(puddle.center, point); });
}

void Puddles::ride(std::span<const Obstacle> colliders, const Vec3& gravity,
                   std::vector<Arrival>& drops) {
  for (Puddle& puddle : puddles_) {
    if (puddle.ledge == kNoId) continue;
    const Obstacle* ledge = ledgeOf(puddle, colliders);
    if (ledge == nullptr) {
      dissolve(puddle, Vec3{0.0}, drops);
      continue;
    }
    if (puddle.ledgePose != ledge->end) puddle.revision = ++lastRevision_;
    carry(puddle, ledge->end);
    noteChanged(puddle);
    if (!isLevel(puddle.normal, directionOr(-gravity, puddle.normal))) {
      dissolve(puddle, ledge->velocityAt(puddle.center), drops);
    }
  }
  removeEmpty();
}

void Puddles::step(std::span<const Obstacle> colliders, double gravity, double dt,
                   std::vector<Runoff>& runoffs, const Creep& creep) {
  for (Puddle& puddle : puddles_) {
    if (puddle.asleep || puddle.layers.empty()) continue;
    puddle.revision = ++lastRevision_;
    if (puddle.drainsInto != kNoId) {
      drain(puddle, dt);
      continue;
    }
    // Where the ground has cut it short, the rest spreads like a whole disc of the same depth.
    const double before = puddle.radius;
    const double disc = puddle.layers.volume() * (kPi * square(before) / puddle.area());
    puddle.radius = spreadRadius(puddle.layers.meanMedium(), disc, before, gravity, dt);
    bool runsOff = false;
    const Obstacle* ledge = ledgeOf(puddle, colliders);
    if (ledge != nullptr && ledge->reach.radius < kInfinity) {
      survey(puddle, colliders);
      runsOff = !creep.hasStoppedRunning() && runOff(puddle, *ledge, gravity, dt, runoffs);
    }
    noteChanged(puddle);
    const bool hasStopped = std::abs(puddle.radius - before) < kLeastFrontSpeed * dt;
    puddle.asleep = !runsOff && (hasStopped || creep.isPinned());
    if (!creep.isPinned() && (puddle.asleep || puddle.radius > kSpeckRadius)) findContacts(puddle);
  }
  removeEmpty();
}

void Puddles::findContacts(Puddle& puddle) {
  discs_.visitNear(puddles_, puddle.center, puddle.radius, [&](std::size_t index) {
    Puddle& other = puddles_[index];
    const double gap = gapTo(other, puddle.center, puddle.radius);
    const bool touches = gap < puddle.radius && &other != &puddle && other.drainsInto == kNoId &&
                         gap < puddle.radiusToward(other.center - puddle.center);
    if (!touches) return true;
    const bool isSmaller = puddle.layers.volume() < other.layers.volume();
    Puddle& smaller = isSmaller ? puddle : other;
    smaller.drainsInto = isSmaller ? other.id : puddle.id;
    smaller.timeToDrain = kMergeTime;
    smaller.asleep = false;
    return !isSmaller;
  });
}

void Puddles::drain(Puddle& puddle, double dt) {
  // The one that it runs into may have begun to run into a third, or may have been wiped up.
  Puddle* target = findById(puddles_, puddle.drainsInto);
  if (target == nullptr || target->layers.empty() || target == &puddle) {
    puddle.drainsInto = kNoId;
    return;
  }
  if (target->drainsInto != kNoId) {
    puddle.drainsInto = target->drainsInto;
    return;
  }

  const double share = puddle.timeToDrain > dt ? dt / puddle.timeToDrain : 1.0;
  puddle.timeToDrain -= dt;
  // The wetted area goes with the liquid, so the depth of each stays as it was.
  target->radius = std::sqrt(square(target->radius) + share * puddle.area() / kPi);
  puddle.radius *= std::sqrt(1.0 - share);
  for (std::size_t layer = puddle.layers.size(); layer-- > 0;) {
    pourIn(*target, puddle.layers.take(layer, share * puddle.layers[layer].volume), puddle.center);
  }
  noteChanged(*target);
}

void Puddles::removeEmpty() {
  for (Puddle& puddle : puddles_) {
    if (puddle.layers.empty()) recycled_.push_back(std::exchange(puddle, {}));
  }
  const auto isEmpty = [](const Puddle& puddle) { return puddle.layers.empty(); };
  if (std::erase_if(puddles_, isEmpty) > 0) discs_.forget();
}

void Puddles::remove(Id id) {
  const auto isIt = [id](const Puddle& puddle) { return puddle.id == id; };
  if (std::erase_if(puddles_, isIt) > 0) discs_.forget();
}

void Puddles::wakeAll() {
  for (Puddle& puddle : puddles_) puddle.asleep = false;
}

bool Puddles::isAsleep() const { return std::ranges::all_of(puddles_, &Puddle::asleep); }

bool Puddles::isAnyOnLedge() const {
  return std::ranges::any_of(puddles_, [](const Puddle& puddle) { return puddle.ledge != kNoId; });
}

}  // namespace decant
