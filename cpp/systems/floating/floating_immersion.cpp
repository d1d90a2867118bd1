// The part of FloatingSystem that finds the liquid round each body, and has it make room.

#include <algorithm>
#include <cmath>
#include <utility>

#include "laws/droplets.h"
#include "systems/floating/floating_system.h"

namespace decant {
namespace {

// What a surface that is wholly covered takes from its waves, as a share of critical damping. An
// estimate: ice stills a drink within a few swings.
constexpr double kCoverDamping = 0.15;
// Slower than this Froude number, a body lets the surface level itself and makes no waves.
constexpr double kWaveMakingFroude = 0.3;
// A body that sleeps among particles wakes when its draft is out by this share of their spacing.
constexpr double kWakingDraft = 0.25;

/// Notes whether a body is wet, and returns whether it has just become so.
bool getsWet(FloatingBody& body, const Immersion& wet) {
  return !std::exchange(body.isWet, wet.mass > 0.0) && body.isWet;
}

}  // namespace

bool FloatingSystem::isStirredByPool(const FloatingBody& body) {
  const LiquidHolder* pool = world_.liquids.holderOf(body.pool);
  if (body.isHull() || (pool != nullptr && pool->isAsleep(body.pool))) return false;
  const Immersion wet = immerse(world_.liquids.ambienceOf(body.solid.collider(), body.pose),
                                world_.settings.gravity, body.solid, body.pose);
  const double section = square(std::cbrt(body.solid.volume()));
  return std::abs(wet.volume - body.displacedVolume) > kWakingDraft * wet.grain * section ||
         glm::length(wet.flow.linear) > 2.0 * quietSpeedAmong(wet.grain, wet.gravity);
}

void FloatingSystem::immerseGroup() {
  immersions_.assign(group_.size(), {.up = upAgainst(world_.settings.gravity)});
  Id lastVessel = kNoId;
  // Each vessel once, in id order.
  for (;;) {
    Id next = kNoId;
    for (const FloatingBody* body : group_) {
      if (body->vessel > lastVessel && (next == kNoId || body->vessel < next)) next = body->vessel;
    }
    if (next == kNoId) break;
    if (Vessel* vessel = vessels_.find(lastVessel = next)) immerseIn(*vessel);
  }
  ownWalls_.clear();
  for (std::size_t i = 0; i < group_.size(); ++i) {
    if (group_[i]->vessel == kNoId) immerseInOpen(i);
  }
}

void FloatingSystem::immerseInOpen(std::size_t index) {
  FloatingBody& body = *group_[index];
  Immersion& wet = immersions_[index];
  const Vec3& gravity = world_.settings.gravity;
  if (body.isHull()) {
    wet = body.hull.immerse(body.pose, body.water);
    wet.gravity = glm::length(gravity);
    return;
  }

  const Ambience liquid = world_.liquids.ambienceOf(body.solid.collider(), body.pose);
  wet = immerse(liquid, gravity, body.solid, body.pose);
  // A newcomer has felt nothing of how this liquid came to be moving.
  if (std::exchange(body.pool, liquid.body) != liquid.body) body.flow = liquid.flow;
  if (getsWet(body, wet)) {
    notePlunge(body, wet, liquid.body, liquid.medium, liquid.surface.depthOf(body.pose.position));
  }
  walls_.clear();
  world_.liquids.listWalls({.center = body.pose.position, .radius = body.solid.reach()}, walls_);
  for (const Obstacle& wall : walls_) ownWalls_.push_back({.body = index, .wall = wall});
}

void FloatingSystem::notePlunge(const FloatingBody& body, const Immersion& wet, Id liquid,
                                const Medium& medium, double depth) {
  world_.liquids.notePlunge({.body = liquid,
                             .solid = body.id,
                             .position = body.pose.position + wet.up * depth,
                             .velocity = body.velocity.linear - wet.flow.linear,
                             .flow = wet.flow.linear,
                             .up = wet.up,
                             .diameter = sphereDiameter(body.solid.volume()),
                             .medium = medium});
}

void FloatingSystem::immerseIn(Vessel& vessel) {
  gatherBodiesInside(vessel.id());
  const Obstacle wall = vessel.obstacle();
  const Pose vesselPose = startPoseOf(wall, world_.settings.step);
  // In a frame that was cut short, a vessel goes further than its velocity would take it.
  for (FloatingBody* body : bodiesInside_) body->pose = carried(body->pose, wall.start, vesselPose);
  makeRoom(vessel, vesselPose);
  for (std::size_t i = 0; i < group_.size(); ++i) {
    FloatingBody& body = *group_[i];
    if (body.vessel != vessel.id()) continue;
    const Immersion& wet = immersions_[i] = immerse(liquid_, body.solid, body.pose);
    body.pool = kNoId;
    if (getsWet(body, wet)) {
      notePlunge(body, wet, vessel.id(), vessel.layers().top().medium,
                 liquid_.depthAt(body.pose.position));
    }
  }
  raiseWaves(vessel);
}

void FloatingSystem::raiseWaves(Vessel& vessel) {
  const VesselState& state = vessel.state();
  if (!(liquid_.area() > 0.0) || vessel.isBrimming() || vessel.churn() != nullptr) return;
  const double dt = world_.settings.step;
  double covered = 0.0;
  for (const FloatingBody* body : bodiesInside_) {
    const double area =
        liquid_.waterplaneOf({.solid = &body->solid.collider(), .pose = body->pose});
    covered += area;
    const double sinking = glm::dot(body->flow - body->velocity.linear, state.feltUp);
    const double slow = square(kWaveMakingFroude) * state.feltGravity * std::sqrt(area);
    if (!(square(sinking) > slow) || area <= 0.0) continue;
    vessel.waves().heap(state.motion.stepEnd().toLocal(body->pose.position),
                        area * sinking * dt * (1.0 - slow / square(sinking)), 0.0, state.layers);
  }
  const double frequency = std::sqrt(state.feltGravity * state.waves.fadeRate());
  const double rate = 2.0 * kCoverDamping * frequency * std::min(covered / liquid_.area(), 1.0);
  vessel.waves().damp(-std::expm1(-rate * dt));
}

void FloatingSystem::gatherBodiesInside(Id vessel) {
  bodiesInside_.clear();
  for (FloatingBody& body : floats_.bodies) {
    if (body.vessel == vessel) bodiesInside_.push_back(&body);
  }
}

void FloatingSystem::makeRoom(Vessel& vessel, const Pose& vesselPose) {
  immersed_.clear();
  for (const FloatingBody* body : bodiesInside_) {
    immersed_.push_back({.solid = &body->solid.collider(), .pose = body->pose});
  }
  vessels_.listIntruders(vessel, vesselPose, immersed_);
  vessel.displace(liquid_.fillAround(vessel, vesselPose, immersed_));
}

void FloatingSystem::findVesselOf(FloatingBody& body) {
  const Vessel* vessel =
      body.isHull() ? nullptr : vesselHolding(vessels_.all(), body.solid, body.pose);
  const Id left = std::exchange(body.vessel, vessel != nullptr ? vessel->id() : kNoId);
  if (left == body.vessel) return;
  body.displacedMass = 0.0;
  displace(left);
  displace(body.vessel);
}

void FloatingSystem::displace(Id vessel) {
  Vessel* found = vessels_.find(vessel);
  if (found == nullptr) return;
  gatherBodiesInside(vessel);
  makeRoom(*found, found->state().motion.stepEnd());
  found->wake();
  for (FloatingBody* body : bodiesInside_) {
    const Immersion wet = immerse(liquid_, body->solid, body->pose);
    body->displacedVolume = wet.volume;
    if (body->displacedMass > 0.0) continue;
    // A newcomer has felt nothing of how this liquid came to be round it, or to be moving.
    body->displacedMass = wet.mass;
    body->flow = wet.flow.linear;
  }
}

}  // namespace decant
