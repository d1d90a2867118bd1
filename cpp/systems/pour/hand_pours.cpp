// Pours that a hand makes.

#include <algorithm>
#include <cmath>
#include <string>

#include "base/error.h"
#include "geometry/pouring_lip.h"
#include "systems/pour/pour_system.h"

namespace decant {
namespace {

// A pour is close enough within this share of it, or within a few drops. m³.
constexpr double kCloseShare = 0.005;
constexpr double kFewDrops = 1.5e-7;
// Asked for no volume, a hand fills the target this far.
constexpr double kUsualFill = 0.85;

std::string inMilliliters(double volume) {
  const auto tenths = static_cast<long long>(std::round(std::min(volume, 1e9) * 1e7));
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " ml";
}

void requirePossible(bool holds, const std::string& otherwise) {
  if (!holds) throw Error(ErrorCode::kImpossiblePour, otherwise);
}

bool hasOpenMouth(const Vessel& vessel) {
  return std::ranges::any_of(vessel.shape().mouths(), [&](const Mouth& mouth) {
    return !(vessel.state().closed && mouth.hasLid);
  });
}

/// How much more it can take as it stands, m³.
double roomIn(const Vessel& target, const Vec3& up) {
  const Shape& shape = target.shape();
  const Vec3 localUp = target.state().motion.destination().directionToLocal(up);
  const Mouth& inlet = shape.mouths()[inletOf(shape, target.state().closed)];
  requirePossible(hasOpenMouth(target), "target is closed; set target.closed = false first.");
  requirePossible(glm::dot(inlet.normal, localUp) > 0.3,
                  "target has no open mouth that faces up; stand it upright first.");
  const double capacity = shape.capacity(localUp);
  const bool isFunnel = shape.mouths().size() > 1 && capacity < 1e-3 * shape.volume();
  return isFunnel ? kInfinity : std::max(capacity - target.layers().bulk(), 0.0);
}

double settleVolume(const Vessel& vessel, const Vessel& target, const Vec3& up,
                    std::optional<double> asked) {
  requirePossible(!vessel.layers().empty(), "The body is empty; add some liquid to pour.");
  requirePossible(hasOpenMouth(vessel), "The body is closed; set body.closed = false first.");
  const double room = roomIn(target, up);
  const Stance stance = Stance::facing(vessel, target, up);
  const Shape& shape = vessel.shape();
  double dregs = kInfinity;
  for (int i = 1; i <= 8; ++i) {
    dregs = std::min(
        dregs, shape.cutBelow(stance.surfaceAt(shape, Stance::kSteepest * i / 8, 0.0)).volume);
  }
  const double held = vessel.layers().volume();
  const double spare = held - (dregs > 1e-3 * shape.volume() ? std::min(dregs, held) : 0.0);
  const double headroom = (1.0 - kUsualFill) * (room + target.layers().volume());
  const double volume =
      asked.value_or(room == kInfinity ? spare : std::min(spare, room - headroom));
  requirePossible(volume > 0.0, "target is full; take some out of it first.");
  constexpr double kRounding = 1.0 + 1e-9;
  requirePossible(volume <= spare * kRounding,
                  "volume is " + inMilliliters(volume) + ", and the body has only " +
                      inMilliliters(spare) + " to pour; ask for less.");
  requirePossible(volume <= room * kRounding, "volume is " + inMilliliters(volume) +
                                                  ", and target has room for only " +
                                                  inMilliliters(room) + "; ask for less.");
  return volume;
}

Pour::State stateIn(const Hand& hand, const Pour& pour) {
  switch (hand.phase()) {
    case Hand::Phase::kTipping:
    case Hand::Phase::kRighting:
      return pour.isCancelled ? Pour::State::kReturning : Pour::State::kPouring;
    case Hand::Phase::kReturning:
      return pour.emitted > 0.0 || pour.isCancelled ? Pour::State::kReturning : pour.state;
    default:
      return pour.isCancelled ? Pour::State::kReturning : pour.state;
  }
}

}  // namespace

Id PourSystem::pourInto(Id body, Id target, std::optional<double> volume) {
  const Vessel& vessel = vessels_.get(body);
  const Vessel& receiver = vessels_.get(target);
  const auto holdOf = [&](Id id) { return std::ranges::find(pours_.holds, id, &Hold::body); };
  requirePossible(body != target, "target is the body itself; pass another.");
  requirePossible(glm::length(world_.settings.gravity) >= Hand::kLeastGravity,
                  "Nothing pours without gravity; set world.gravity first.");
  requirePossible(holdOf(target) == pours_.holds.end(),
                  "target is itself being poured from; wait for target.pour.finished.");
  const double wanted = settleVolume(vessel, receiver, upAgainst(world_.settings.gravity), volume);

  const Id id = pours_.start({.body = body, .target = target, .wanted = wanted}).id;
  if (const auto hold = holdOf(body); hold != pours_.holds.end()) {
    Pour& former = *findById(pours_.all, std::exchange(hold->pour, id));
    former.isCancelled = former.isCancelled || former.state != Pour::State::kReturning;
    former.finish();
    hold->hand.reconsider();
  } else {
    pours_.holds.push_back(
        {.body = body, .pour = id, .hand = Hand(vessel.state().motion.destination())});
  }
  return id;
}

PourLimit PourSystem::limitOf(Id body, Id target, double volume) const {
  const Vessel& vessel = vessels_.get(body);
  const Vec3& gravity = world_.settings.gravity;
  const Stance stance = Stance::facing(vessel, vessels_.get(target), upAgainst(gravity));
  return {.flow = stance.fastestFlow(vessel, volume, glm::length(gravity)),
          .diameter = 2.0 * std::sqrt(vessel.shape().mouths()[stance.mouth].area / kPi)};
}

void PourSystem::stepHold(Hold& hold) {
  Vessel& vessel = vessels_.edit(hold.body);
  Pour& pour = *findById(pours_.all, hold.pour);
  pour.emitted += vessel.state().poured;
  const PourTask task{
      .vessel = vessel,
      .target = pour.isCancelled ? nullptr : vessels_.find(pour.target),
      .owed = pour.wanted - pour.emitted,
      .tolerance = std::min(std::max(kCloseShare * pour.wanted, kFewDrops), 0.25 * pour.wanted),
      .isStreaming = freeLiquid_.isStreaming(hold.body),
      .gravity = world_.settings.gravity,
      .obstacles =
          hold.hand.isAboutToPlan() ? world_.solids.kinematic() : std::span<const Obstacle>{}};
  vessel.drive(hold.hand.step(task, world_.settings.step));
  pour.state = stateIn(hold.hand, pour);
  if (hold.hand.phase() == Hand::Phase::kDone) pour.finish();
}

void PourSystem::stepHands() {
  for (Hold& hold : pours_.holds) stepHold(hold);
  std::erase_if(pours_.holds,
                [](const Hold& hold) { return hold.hand.phase() == Hand::Phase::kDone; });
}

void PourSystem::endFrame(const FrameEnd& /*frame*/) {
  for (const Hold& hold : pours_.holds) vessels_.edit(hold.body).lead(world_.clock.sinceStep);
}

}  // namespace decant
