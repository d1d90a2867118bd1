#include <algorithm>
#include <cstddef>

#include "systems/free_liquid/free_liquid_system.h"

namespace decant {
namespace {

constexpr Box<Vec3> kEverywhere{.low = Vec3{-kInfinity}, .high = Vec3{kInfinity}};

}  // namespace

void FreeLiquidSystem::transfer(const Step& step) {
  const bool isRearranged = world_.solids.catchUp(rearrangementsSeen_);
  escapeHeight_.reset();
  arrivals_.clear();
  stepCreep(isRearranged);
  stepJets();
  stepDrops(isRearranged);
  if (puddles_.isAnyOnLedge()) {
    puddles_.ride(world_.solids.ofKind(SolidKind::kCollider), world_.settings.gravity, arrivals_);
  }
  for (const Arrival& arrival : arrivals_) deliver(arrival, step.time);
  world_.liquids.takePlunges([&](const Plunge& plunge) { splashRound(plunge, step.time); });
  dropOrphanedJets();

  for (const Vessel* vessel : vessels_.stepped()) {
    for (const Outlet& outlet : vessel->outflow()) pour(vessel->id(), outlet);
  }
  stepTaps(step.point);
  stepCoats();
  stepPuddles();
}

bool FreeLiquidSystem::isIdle() const {
  const bool restsOnSolids = !drops_.all().empty() || puddles_.isAnyOnLedge();
  return std::ranges::all_of(taps_, &Tap::isIdle) && std::ranges::all_of(jets_, &Jet::isIdle) &&
         std::ranges::none_of(coats_, &Coat::isRunning) && drops_.isAsleep() &&
         puddles_.isAsleep() &&
         (!restsOnSolids || rearrangementsSeen_ == world_.solids.rearrangements());
}

void FreeLiquidSystem::stepCreep(bool isRearranged) {
  creep_.step(world_.settings.step);
  if (isRearranged || std::ranges::any_of(world_.solids.kinematic(), &Obstacle::isMoving)) {
    creep_.restart();
  }
}

void FreeLiquidSystem::stepJets() {
  const Settings& settings = world_.settings;
  for (Jet& jet : jets_) {
    if (jet.isIdle()) continue;
    jet.step(surroundingsOf(jet.reach(settings.gravity, settings.step)), settings.step, arrivals_);
  }
  // What has just parted takes this step as drops.
  std::erase_if(arrivals_, [this](const Arrival& arrival) {
    if (arrival.fate.kind == Fate::Kind::kDrop) drops_.launch(arrival);
    return arrival.fate.kind == Fate::Kind::kDrop;
  });
}

void FreeLiquidSystem::stepDrops(bool isRearranged) {
  if (drops_.all().empty()) return;
  if (isRearranged || !areDropsAtRest()) ++stepsWithMovingDrops_;
  // A wall that has jumped takes its drops along, however far.
  const Settings& settings = world_.settings;
  const Box<Vec3> reach =
      isRearranged ? kEverywhere : drops_.reach(settings.gravity, settings.step);
  drops_.step(surroundingsOf(reach), settings.step, world_.threads, arrivals_);
}

void FreeLiquidSystem::stepPuddles() {
  if (puddles_.isAsleep()) return;
  runoffs_.clear();
  puddles_.step(puddles_.isAnyOnLedge() ? world_.solids.ofKind(SolidKind::kCollider)
                                        : std::span<const Obstacle>{},
                glm::length(world_.settings.gravity), world_.settings.step, runoffs_, creep_);
  for (const Runoff& runoff : runoffs_) pour(runoff.puddle, runoff.outlet);
}

void FreeLiquidSystem::stepTaps(const FramePoint& point) {
  for (Tap& tap : taps_) {
    if (tap.isIdle()) continue;
    tap.motion.endStep(point, world_.settings.step);
    const Outlet outlet = tap.outlet(world_.settings.step);
    if (outlet.liquid.volume <= 0.0) continue;
    world_.ledger.added += outlet.liquid;
    pour(tap.id, outlet);
  }
}

Jet& FreeLiquidSystem::jetOf(Id source) {
  const auto found = std::ranges::find(jets_, source, &Jet::source);
  return found != jets_.end() ? *found : jets_.emplace_back(world_.ids.next(), source);
}

void FreeLiquidSystem::pour(Id source, const Outlet& outlet) {
  Jet& jet = jetOf(source);
  Outlet free = outlet;
  free.position = outsideFloats(outlet.position);
  jet.emit(free, glm::length(world_.settings.gravity), world_.settings.step);
  if (outlet.ledge == kNoId) noteSpill();
}

Vec3 FreeLiquidSystem::outsideFloats(Vec3 point) {
  // Where bodies touch, the way out of one leads into the next, so each try goes twice as far.
  double clearance = kContactGap;
  while (const Obstacle* solid = floatAt(point, world_.solids.ofKind(SolidKind::kFloating))) {
    const auto [distance, normal] = solid->collider->proximity(solid->end.toLocal(point));
    point += solid->end.directionToWorld(normal) * (clearance - distance);
    clearance *= 2.0;
  }
  return point;
}

void FreeLiquidSystem::deliver(const Arrival& arrival, double time) {
  const Id body = arrival.fate.body;
  switch (arrival.fate.kind) {
    case Fate::Kind::kInLiquid:
      land(arrival, time);
      pileUp(arrival);
      break;
    case Fate::Kind::kInPuddle: {
      Landing landing{.point = arrival.position, .normal = arrival.normal, .ledge = body};
      if (const Motion* ledge = colliders_.motionOf(body)) landing.ledgePose = ledge->stepEnd();
      puddles_.receive(arrival.liquid, landing, world_.ids);
      pileUp(arrival);
      break;
    }
    case Fate::Kind::kEscaped:
      world_.ledger.escaped += arrival.liquid;
      break;
    case Fate::Kind::kSplash:
      drops_.splash(arrival);
      break;
    case Fate::Kind::kDrop:
    case Fate::Kind::kFlying:
      drops_.launch(arrival);
      break;
  }
}

Surroundings FreeLiquidSystem::surroundingsOf(const Box<Vec3>& box) {
  world_.solids.gatherAll(box, nearObstacles_);
  world_.liquids.focusOn(nearObstacles_);
  nearRims_.clear();
  for (const Obstacle& obstacle : nearObstacles_) {
    if (obstacle.kind == SolidKind::kVessel) addRims(obstacle);
  }
  if (!escapeHeight_) escapeHeight_ = escapeHeight();
  return {.gravity = world_.settings.gravity,
          .obstacles = nearObstacles_,
          .rims = nearRims_,
          .liquid = world_.liquids,
          .hasBulkLiquid = world_.liquids.hasBulkLiquid(),
          .escapeHeight = *escapeHeight_,
          .pinsCreep = creep_.isPinned(),
          .solids = &world_.solids};
}

void FreeLiquidSystem::addRims(const Obstacle& wall) {
  const Vessel& vessel = vessels_.get(wall.owner);
  for (const Mouth& mouth : vessel.shape().mouths()) {
    if (vessel.state().closed && mouth.hasLid) continue;
    nearRims_.push_back({.wall = &wall,
                         .center = wall.end.toWorld(mouth.center),
                         .normal = wall.end.directionToWorld(mouth.normal),
                         .reach = 0.25 * mouth.perimeter,
                         .radius = std::sqrt(mouth.area / kPi),
                         .thickness = mouth.lipWidth.value_or(vessel.state().wallThickness)});
  }
}

double FreeLiquidSystem::escapeHeight() {
  const Vec3 up = upAgainst(world_.settings.gravity);
  double lowest = escapeHeightOf(world_.solids, world_.liquids, up);
  for (const Tap& tap : taps_) {
    lowest = std::min(lowest, glm::dot(up, tap.motion.stepEnd().position) - kEscapeDrop);
  }
  return lowest;
}

void FreeLiquidSystem::dropOrphanedJets(Id leaving) {
  std::erase_if(jets_, [&](const Jet& jet) {
    const Id source = jet.source();
    return jet.isIdle() &&
           (source == leaving ||
            (vessels_.find(source) == nullptr && findById(taps_, source) == nullptr &&
             coatOn(source) == nullptr && findById(puddles(), source) == nullptr));
  });
}

bool FreeLiquidSystem::isStreaming(Id source) const {
  const auto jet = std::ranges::find(jets_, source, &Jet::source);
  return jet != jets_.end() && jet->isStreaming();
}

}  // namespace decant
