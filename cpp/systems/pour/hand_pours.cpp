// What hands are asked to do: measured pours, and what a visitor does with a vessel.

#include <algorithm>
#include <cmath>
#include <utility>

#include "systems/pour/pour_system.h"

namespace decant {

PourPace PourSystem::pourInto(Id body, Id target, const PourRequest& request) {
  const Vessel& vessel = vessels_.get(body);
  const Vessel& other = vessels_.get(target);
  const Vec3& gravity = world_.settings.gravity;
  requirePossible(body != target, "target is the body itself; pass another.");
  requirePossible(glm::length(gravity) >= kLeastHandGravity,
                  "Nothing pours without gravity; set world.gravity first.");
  requirePossible(holdOn(target) == nullptr || holdOn(target)->pour == kNoId,
                  "target is itself being poured from; wait for target.pour.finished.");
  double promised = 0.0;
  for (const Pour& pour : pours_.all) {
    if (pour.isFilling(target) && pour.body != body) promised += pour.wanted - pour.delivered;
  }
  const Receiver receiver{.vessel = other, .pose = standingPoseOf(other), .up = upAgainst(gravity)};
  Errand errand = errandOf(vessel, &other);
  errand.order = {.volume = settleVolume(vessel, receiver, promised, request, world_.solids),
                  .flow = request.flow.value_or(0.0),
                  .height = request.height.value_or(0.0)};

  Hand hand(standingPoseOf(vessel), standingPoseOf(vessel));
  const std::expected<Approach, Hindrance> approach = hand.rehearse(errand);
  if (!approach) requirePossible(false, explain(approach.error(), receiver, request));

  Hold* hold = holdOn(body);
  if (hold != nullptr) {
    endPourOf(*hold);
    hold->grip.reset();
    hold->hand.reconsider();
  } else {
    // With other hands about, it has to plan again round those.
    if (pours_.holds.empty()) {
      hand.begin(*approach, errand);
      world_.solids.catchUp(pours_.rearrangementsSeen);
    }
    hold = &pours_.holds.emplace_back(Hold{.body = body, .hand = std::move(hand)});
  }
  hold->pour = pours_
                   .start({.body = body,
                           .target = target,
                           .wanted = errand.order.volume,
                           .flow = errand.order.flow,
                           .height = errand.order.height})
                   .id;
  return {.flow = approach->flow,
          .freeFlow = approach->freeFlow,
          .diameter = 2.0 * std::sqrt(vessel.shape().mouths()[approach->stance.mouth].area / kPi)};
}

Grasp PourSystem::grab(Id body, const Vec3& side) {
  const Vessel& vessel = vessels_.get(body);
  const Pose& pose = vessel.state().motion.destination();
  Hold* hold = holdOn(body);
  if (hold == nullptr) hold = &pours_.holds.emplace_back(Hold{.body = body, .hand = {pose, pose}});
  endPourOf(*hold);

  const Pose& home = hold->hand.home();
  const Vec3 middle = vessel.shape().bounds().center;
  const Vec3 goal = pose.toWorld(middle) - home.directionToWorld(middle);
  hold->grip = Grip{.goal = goal, .side = side, .start = goal};
  const Box<Vec3>& box = hold->hand.outlineOf(vessel).box();
  return {.goal = goal,
          .homePosition = home.position,
          .homeRotation = home.rotation,
          .low = box.low,
          .high = box.high};
}

void PourSystem::carry(Id body, const Vec3& goal, double tilt) {
  Hold* hold = holdOn(body);
  if (hold == nullptr || !hold->grip) return;
  const Vessel& vessel = vessels_.get(body);
  const Vec3 up = upAgainst(world_.settings.gravity);
  Grip& grip = *hold->grip;
  grip.goal = goal;
  grip.tilt = glm::cross(up, grip.side) * tilt;
  grip.target = kNoId;
  grip.nearness = 0.0;
  if (!hasOpenMouth(vessel)) return;
  for (const Vessel& other : vessels_.all()) {
    const Receiver receiver{.vessel = other, .pose = other.state().motion.destination(), .up = up};
    if (holdOn(other.id()) != nullptr || !receiver.canReceive()) continue;
    const double nearness = grip.nearnessTo(other, vessel, hold->hand.home(), up);
    if (nearness <= grip.nearness) continue;
    grip.target = other.id();
    grip.nearness = nearness;
  }
}

void PourSystem::release(Id body) {
  if (Hold* hold = holdOn(body)) hold->grip.reset();
}

void PourSystem::endPourOf(Hold& hold) {
  Pour* pour = findById(pours_.all, std::exchange(hold.pour, kNoId));
  if (pour == nullptr) return;
  pour->isCancelled = pour->isCancelled || pour->state != Pour::State::kReturning;
  pour->finish();
}

Hold* PourSystem::holdOn(Id body) {
  const auto hold = std::ranges::find(pours_.holds, body, &Hold::body);
  return hold != pours_.holds.end() ? &*hold : nullptr;
}

const Pose& PourSystem::standingPoseOf(const Vessel& vessel) {
  const Hold* hold = holdOn(vessel.id());
  return hold != nullptr ? hold->hand.home() : vessel.state().motion.destination();
}

}  // namespace decant
