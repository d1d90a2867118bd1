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

double hemisphereRadius(double volume) { return std::cbrt(1.5 * volume / kPi); }

/// From a puddle's edge to a point on its floor; negative inside.
double gapTo(const Puddle& puddle, const Vec3& point) {
  const Vec3 arm = point - puddle.center;
  const bool sameFloor = std::abs(glm::dot(arm, puddle.normal)) < kSameFloor;
  return sameFloor ? glm::length(arm) - puddle.radius : kInfinity;
}

/// Keeps the centre at the centre of the liquid.
void pourIn(Puddle& puddle, const Portion& liquid, const Vec3& point) {
  puddle.layers.add(liquid);
  const double volume = puddle.layers.volume();
  puddle.center += alongPlane(point - puddle.center, puddle.normal) * (liquid.volume / volume);
  puddle.radius = std::max(puddle.radius, hemisphereRadius(volume));
  puddle.asleep = false;
}

}  // namespace

void Puddles::receive(const Portion& liquid, const Vec3& point, const Vec3& normal, IdSource& ids) {
  const double radius = hemisphereRadius(liquid.volume);
  // A puddle that is running into another is passed over, so that it does empty.
  const auto gap = [&](const Puddle& puddle) {
    return std::pair{puddle.drainsInto != kNoId, gapTo(puddle, point)};
  };
  const auto nearest = std::ranges::min_element(puddles_, {}, gap);
  if (nearest != puddles_.end() &&
      (gapTo(*nearest, point) < radius || puddles_.size() >= kMostPuddles)) {
    pourIn(*nearest, liquid, point);
    return;
  }
  Puddle puddle{.id = ids.next(), .center = point, .normal = normal, .radius = radius};
  puddle.layers.add(liquid);
  puddles_.push_back(std::move(puddle));
}

void Puddles::step(double gravity, double dt) {
  for (Puddle& puddle : puddles_) {
    if (puddle.asleep || puddle.layers.empty()) continue;
    if (puddle.drainsInto != kNoId) {
      drain(puddle, dt);
      continue;
    }
    const double before = puddle.radius;
    puddle.radius =
        spreadRadius(puddle.layers.meanMedium(), puddle.layers.volume(), before, gravity, dt);
    puddle.asleep = puddle.radius - before < kLeastFrontSpeed * dt;
    findContacts(puddle);
  }
  std::erase_if(puddles_, [](const Puddle& puddle) { return puddle.layers.empty(); });
}

void Puddles::findContacts(Puddle& puddle) {
  for (Puddle& other : puddles_) {
    const bool touches = &other != &puddle && other.drainsInto == kNoId &&
                         gapTo(other, puddle.center) < puddle.radius;
    if (!touches) continue;
    const bool isSmaller = puddle.layers.volume() < other.layers.volume();
    Puddle& smaller = isSmaller ? puddle : other;
    smaller.drainsInto = isSmaller ? other.id : puddle.id;
    smaller.timeToDrain = kMergeTime;
    smaller.asleep = false;
    if (isSmaller) return;
  }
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
  target->radius = std::sqrt(square(target->radius) + share * square(puddle.radius));
  puddle.radius *= std::sqrt(1.0 - share);
  for (std::size_t layer = puddle.layers.size(); layer-- > 0;) {
    pourIn(*target, puddle.layers.take(layer, share * puddle.layers[layer].volume), puddle.center);
  }
}

void Puddles::remove(Id id) {
  std::erase_if(puddles_, [id](const Puddle& puddle) { return puddle.id == id; });
}

void Puddles::wakeAll() {
  for (Puddle& puddle : puddles_) puddle.asleep = false;
}

bool Puddles::isAsleep() const { return std::ranges::all_of(puddles_, &Puddle::asleep); }

}  // namespace decant
