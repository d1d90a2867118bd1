// What each hand is told in a step, and what comes of it.

#include <algorithm>
#include <cmath>

#include "systems/pour/pour_system.h"

namespace decant {
namespace {

// A pour is close enough within this share of it, or within a few drops. m³.
constexpr double kCloseShare = 0.015;
constexpr double kFewDrops = 3.5e-7;
// A faster pour would raise waves that top the target's rim. It may bring the target's capacity in
// the first of these, and the room that is left in the second. s.
constexpr double kQuickestFilling = 2.0;
constexpr double kQuickestTopping = 0.7;
// A measure that took less time than this would be a gulp and no stream. s.
constexpr double kQuickestPour = 1.0;
// Things that move further off than this many of a vessel's radii are no concern of its hand.
constexpr double kFurthestConcern = 12.0;

Pour::State stateIn(const Hand& hand, const Pour& pour) {
  if (pour.isCancelled || hand.hasServed()) return Pour::State::kReturning;
  return hand.phase() == Hand::Phase::kTipping ? Pour::State::kPouring : pour.state;
}

void assignPour(const Pour& pour, const Vec3& up, Errand& errand) {
  errand.order = {.volume = pour.wanted - pour.emitted, .flow = pour.flow, .height = pour.height};
  errand.tolerance = std::min(std::max(kCloseShare * pour.wanted, kFewDrops), 0.25 * pour.wanted);
  if (errand.target == nullptr) return;
  const Receiver receiver{.vessel = *errand.target, .pose = errand.targetPose, .up = up};
  const double capacity = receiver.capacity();
  const double room = std::max(capacity - errand.target->layers().bulk(), 0.0);
  errand.gentlest = std::min({capacity / kQuickestFilling, pour.wanted / kQuickestPour,
                              (room + 5.0 * errand.tolerance) / kQuickestTopping});
  // Something else may have filled it since the pour began.
  if (errand.target->holdsUpright()) errand.order.volume = std::min(errand.order.volume, room);
}

}  // namespace

Errand PourSystem::errandOf(const Vessel& vessel, const Vessel* target) {
  const Id body = vessel.id();
  return {.vessel = vessel,
          .target = target,
          .targetPose = target != nullptr ? standingPoseOf(*target) : Pose{},
          .isTargetInHand = target != nullptr && holdOn(target->id()) != nullptr,
          .isStreaming = freeLiquid_.isStreaming(body),
          .gravity = world_.settings.gravity,
          .areOthersBusy = std::ranges::any_of(pours_.holds,
                                               [body](const Hold& other) {
                                                 return other.body != body &&
                                                        other.hand.phase() != Hand::Phase::kPausing;
                                               }),
          .addBystanders = [this, body](FreeSpace& space) { addBystanders(body, space); }};
}

void PourSystem::addBystanders(Id body, FreeSpace& space) {
  for (const Obstacle& solid : world_.solids.kinematic()) {
    if (solid.owner == body) continue;
    const bool isVessel = solid.kind == SolidKind::kVessel;
    space.add({.collider = solid.collider,
               .pose = isVessel ? standingPoseOf(vessels_.get(solid.owner)) : solid.end,
               .owner = solid.owner});
  }
  for (const Hold& other : pours_.holds) {
    if (other.body == body) continue;
    const Collider& wall = vessels_.get(other.body).wall();
    other.hand.forEachClaim([&](const Pose& pose, double blur) {
      space.add(
          {.collider = &wall, .pose = pose, .owner = other.body, .isClaim = true, .blur = blur});
    });
  }
}

bool PourSystem::isAnythingMovingNear(const Vessel& vessel) {
  const auto [center, radius] = vessel.obstacle().reach;
  return std::ranges::any_of(world_.solids.kinematic(), [&](const Obstacle& solid) {
    return solid.isMoving() && holdOn(solid.owner) == nullptr &&
           glm::distance(solid.reach.center, center) <
               solid.reach.radius + kFurthestConcern * radius;
  });
}

void PourSystem::stepHold(Hold& hold, bool isRearranged) {
  Vessel& vessel = vessels_.edit(hold.body);
  Pour* pour = findById(pours_.all, hold.pour);
  Id target = hold.grip ? hold.grip->target : kNoId;
  if (pour != nullptr && pour->isFilling(pour->target)) {
    const Vessel* other = vessels_.find(pour->target);
    // A lid may have been put on either.
    pour->isCancelled = other == nullptr || !hasOpenMouth(*other) || !hasOpenMouth(vessel);
    if (!pour->isCancelled) target = pour->target;
  }
  // A hand judges its measure by the level, so it lets a shaken drink settle before it lifts it.
  const bool isStanding = vessel.state().motion.stepEnd() == hold.hand.home();
  if (pour != nullptr && !pour->isCancelled && vessel.churn() != nullptr && isStanding) return;
  Errand errand = errandOf(vessel, vessels_.find(target));
  errand.hasSceneMoved = isRearranged || isAnythingMovingNear(vessel);
  if (pour != nullptr) {
    pour->emitted += vessel.state().poured;
    assignPour(*pour, upAgainst(errand.gravity), errand);
  } else if (hold.grip) {
    errand.grip = &*hold.grip;
    errand.order = {.volume = vessel.layers().bulk(), .isCasual = true};
    if (errand.target != nullptr)
      errand.gentlest = errand.target->shape().volume() / kQuickestFilling;
  }
  vessel.drive(hold.hand.step(errand, world_.settings.step));

  if (pour == nullptr) return;
  pour->isCancelled = pour->isCancelled || hold.hand.hasGivenUp();
  pour->state = stateIn(hold.hand, *pour);
  if (hold.hand.phase() == Hand::Phase::kDone) pour->finish();
}

void PourSystem::stepHands() {
  const bool isRearranged = world_.solids.catchUp(pours_.rearrangementsSeen);
  for (Hold& hold : pours_.holds) stepHold(hold, isRearranged);
  std::erase_if(pours_.holds,
                [](const Hold& hold) { return hold.hand.phase() == Hand::Phase::kDone; });
}

void PourSystem::countOverflows() {
  const auto feeds = [](const Pour& pour, Id target) {
    return pour.target == target && !pour.isFinished() && pour.delivered > 0.0;
  };
  for (Pour& pour : pours_.all) {
    const Vessel* target = feeds(pour, pour.target) ? vessels_.find(pour.target) : nullptr;
    // What leaves a funnel or a vessel in a hand is meant to.
    if (target == nullptr || !target->holdsUpright() || holdOn(pour.target) != nullptr) continue;
    const auto sharing = std::ranges::count_if(
        pours_.all, [&](const Pour& each) { return feeds(each, pour.target); });
    pour.delivered -=
        std::min(target->state().poured / static_cast<double>(sharing), pour.delivered);
  }
}

void PourSystem::endFrame(const FrameEnd& /*frame*/) {
  for (const Hold& hold : pours_.holds) vessels_.edit(hold.body).lead(world_.clock.sinceStep);
}

}  // namespace decant
