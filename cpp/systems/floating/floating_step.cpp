#include <algorithm>
#include <cmath>
#include <utility>

#include "systems/floating/floating_system.h"

namespace decant {
namespace {

constexpr double kQuietTime = 0.5;  // s
// What a surface that is wholly covered takes from its waves, as a share of critical damping. An
// estimate: ice stills a drink within a few swings.
constexpr double kCoverDamping = 0.15;
// Slower than this Froude number, a body lets the surface level itself and makes no waves.
constexpr double kWaveMakingFroude = 0.3;

/// Where a thing at `pose` ends up if it is fixed to a frame that moves.
Pose carried(const Pose& pose, const Pose& from, const Pose& to) {
  if (from == to) return pose;
  return {.position = to.toWorld(from.toLocal(pose.position)),
          .rotation = glm::normalize(to.rotation * glm::conjugate(from.rotation) * pose.rotation)};
}

}  // namespace

void FloatingSystem::moveImmersed(const Step& /*step*/) {
  std::vector<FloatingBody>& bodies = floats_.bodies;
  if (bodies.empty()) return;
  wakeDisturbed();
  candidates_.clear();
  for (const FloatingBody& body : bodies) {
    const double radius = reachOf(body, world_.settings.gravity, world_.settings.step);
    candidates_.push_back({.reach = {.center = body.pose.position, .radius = radius}});
  }
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (bodies[i].isAsleep() || candidates_[i].isGrouped) continue;
    gatherGroup(i);
    stepGroup();
  }
}

bool FloatingSystem::isIdle() const {
  return floats_.bodies.empty() || (floats_.rearrangementsSeen == world_.solids.rearrangements() &&
                                    std::ranges::all_of(floats_.bodies, &FloatingBody::isAsleep));
}

void FloatingSystem::wakeDisturbed() {
  if (world_.solids.catchUp(floats_.rearrangementsSeen)) wakeAll();
  for (FloatingBody& body : floats_.bodies) {
    if (!body.isAsleep()) continue;
    const Vessel* vessel = vessels_.find(body.vessel);
    if (vessel != nullptr && !vessel->isAsleep()) wake(body);
  }
  for (const Obstacle& obstacle : world_.solids.kinematic()) {
    if (!obstacle.isMoving()) continue;
    for (FloatingBody& body : floats_.bodies) {
      const double reach = obstacle.reach.radius + 2.0 * body.solid.bounds().radius;
      if (glm::distance(body.pose.position, obstacle.reach.center) < reach) wake(body);
    }
  }
}

void FloatingSystem::wake(FloatingBody& body) {
  body.quietFor = 0.0;
  if (!body.isAsleep()) return;
  const Id group = body.sleepsWith;
  for (FloatingBody& other : floats_.bodies) {
    if (other.sleepsWith == group) other.sleepsWith = kNoId;
  }
}

void FloatingSystem::wakeAll() {
  for (FloatingBody& body : floats_.bodies) {
    body.quietFor = 0.0;
    body.sleepsWith = kNoId;
  }
}

void FloatingSystem::gatherGroup(std::size_t first) {
  std::vector<FloatingBody>& bodies = floats_.bodies;
  group_.assign(1, &bodies[first]);
  candidates_[first].isGrouped = true;
  for (std::size_t next = 0; next < group_.size(); ++next) {
    const Id vessel = group_[next]->vessel;
    const Sphere reach = candidates_[static_cast<std::size_t>(group_[next] - bodies.data())].reach;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (candidates_[i].isGrouped) continue;
      const Sphere& other = candidates_[i].reach;
      const Vec3 gap = other.center - reach.center;
      const bool isNear = glm::dot(gap, gap) < square(other.radius + reach.radius);
      if (!isNear && (vessel == kNoId || bodies[i].vessel != vessel)) continue;
      candidates_[i].isGrouped = true;
      if (bodies[i].isAsleep()) wake(bodies[i]);
      group_.push_back(&bodies[i]);
    }
  }
  for (auto body = group_.begin(); body != group_.end(); ++body) {
    std::iter_swap(body, std::min_element(body, group_.end()));
  }
}

void FloatingSystem::stepGroup() {
  const Vec3& gravity = world_.settings.gravity;
  immersions_.assign(group_.size(), {.up = upAgainst(gravity)});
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
  for (std::size_t i = 0; i < group_.size(); ++i) {
    if (!group_[i]->isHull()) continue;
    immersions_[i] = group_[i]->hull.immerse(group_[i]->pose, group_[i]->water);
    immersions_[i].gravity = glm::length(gravity);
  }
  solver_.step(group_, immersions_, world_.solids.kinematic(), gravity, world_.settings.step);

  bool isSettled = true;
  for (FloatingBody* body : group_) {
    findVesselOf(*body);
    Vessel* vessel = vessels_.find(body->vessel);
    if (vessel != nullptr && body->quietFor == 0.0) vessel->wake();
    body->quietFor = std::min(body->quietFor, kQuietTime);
    isSettled =
        isSettled && body->quietFor == kQuietTime && (vessel == nullptr || vessel->isAsleep());
  }
  if (!isSettled) return;
  for (FloatingBody* body : group_) {
    body->sleepsWith = group_.front()->id;
    body->velocity = {};
  }
}

void FloatingSystem::immerseIn(Vessel& vessel) {
  gatherBodiesInside(vessel.id());
  const Obstacle wall = vessel.obstacle();
  const Pose vesselPose = startPoseOf(wall, world_.settings.step);
  // In a frame that was cut short, a vessel goes further than its velocity would take it.
  for (FloatingBody* body : bodiesInside_) body->pose = carried(body->pose, wall.start, vesselPose);
  makeRoom(vessel, vesselPose);
  for (std::size_t i = 0; i < group_.size(); ++i) {
    const FloatingBody& body = *group_[i];
    if (body.vessel == vessel.id()) immersions_[i] = immerse(liquid_, body.solid, body.pose);
  }
  raiseWaves(vessel);
}

void FloatingSystem::raiseWaves(Vessel& vessel) {
  const VesselState& state = vessel.state();
  if (!(liquid_.area() > 0.0) || vessel.isBrimming()) return;
  const double dt = world_.settings.step;
  double covered = 0.0;
  for (const FloatingBody* body : bodiesInside_) {
    const double area = liquid_.waterplaneOf({.solid = body->solid, .pose = body->pose});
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
    immersed_.push_back({.solid = body->solid, .pose = body->pose});
  }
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

void FloatingSystem::beforeTeleport(Id id, const Motion& from, const Motion& to) {
  gatherBodiesInside(id);
  for (FloatingBody* body : bodiesInside_) {
    const Vec3 gain = velocityGained(body->pose.position, from, to);
    body->velocity.linear += gain;
    body->flow += gain;
    body->shown = body->pose = carried(body->pose, from.stepEnd(), to.stepEnd());
  }
}

void FloatingSystem::endFrame(const FrameEnd& /*frame*/) {
  const double since = std::max(world_.clock.sinceStep, 0.0);
  for (FloatingBody& body : floats_.bodies) {
    body.shown = drifted(body.pose, body.velocity, since);
    const Vessel* vessel = vessels_.find(body.vessel);
    if (vessel == nullptr) continue;
    const Motion& motion = vessel->state().motion;
    body.shown =
        carried(body.shown, drifted(motion.stepEnd(), motion.velocity(), since), motion.present());
  }
}

}  // namespace decant
