#include <algorithm>
#include <cmath>

#include "coupling/escape.h"
#include "systems/floating/floating_system.h"

namespace decant {
namespace {

constexpr double kQuietTime = 0.5;  // s

}  // namespace

void FloatingSystem::moveImmersed(const Step& step) {
  std::vector<FloatingBody>& bodies = floats_.bodies;
  if (bodies.empty()) return;
  if (step.slowTime > 0.0) melt(step);
  wakeDisturbed();
  candidates_.clear();
  escapeHeight_.reset();
  for (FloatingBody& body : bodies) {
    body.start = body.pose;
    const double radius = reachOf(body, world_.settings.gravity, world_.settings.step);
    candidates_.push_back({.reach = {.center = body.pose.position, .radius = radius}});
  }
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (bodies[i].isAsleep() || candidates_[i].isGrouped) continue;
    gatherGroup(i);
    stepGroup(step.time);
  }
}

bool FloatingSystem::isIdle() const {
  const auto isAtRest = [](const FloatingBody& body) {
    return body.isAsleep() && !(body.ice.exists() && body.ice.isMelting);
  };
  return floats_.bodies.empty() || (floats_.rearrangementsSeen == world_.solids.rearrangements() &&
                                    std::ranges::all_of(floats_.bodies, isAtRest));
}

void FloatingSystem::wakeDisturbed() {
  if (world_.solids.catchUp(floats_.rearrangementsSeen)) wakeAll();
  for (FloatingBody& body : floats_.bodies) {
    if (!body.isAsleep()) continue;
    const Vessel* vessel = vessels_.find(body.vessel);
    if (vessel != nullptr ? !vessel->isAsleep() : isStirredByPool(body)) wake(body);
  }
  for (const Obstacle& obstacle : world_.solids.kinematic()) {
    if (!obstacle.isMoving()) continue;
    for (FloatingBody& body : floats_.bodies) {
      const double reach = obstacle.reach.radius + 2.0 * body.solid.reach();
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

void FloatingSystem::stepGroup(double time) {
  immerseGroup();
  solver_.step(group_, immersions_, world_.solids.kinematic(), ownWalls_, world_.settings.gravity,
               world_.settings.step);

  bool isSettled = true;
  for (FloatingBody* body : group_) {
    findVesselOf(*body);
    Vessel* vessel = vessels_.find(body->vessel);
    if (vessel != nullptr && body->quietFor == 0.0) vessel->wake();
    body->quietFor = hasFallenAway(*body) ? kQuietTime : std::min(body->quietFor, kQuietTime);
    isSettled =
        isSettled && body->quietFor == kQuietTime && (vessel == nullptr || vessel->isAsleep());
  }
  for (const auto& [body, other, point, speed] : solver_.knocks()) {
    world_.events.noteImpact({.type = EventType::kClink,
                              .time = time,
                              .body = vessels_.find(other) != nullptr ? other : body->vessel,
                              .source = body->id,
                              .other = other,
                              .position = point,
                              .speed = speed});
  }
  if (!isSettled) return;
  for (FloatingBody* body : group_) {
    body->sleepsWith = group_.front()->id;
    body->velocity = {};
  }
}

bool FloatingSystem::hasFallenAway(FloatingBody& body) {
  const Vec3& gravity = world_.settings.gravity;
  const Vec3 up = upAgainst(gravity);
  // On a slope with no end it touches all the way, and only its speed tells.
  const bool isUnchecked =
      body.cachedContacts.empty() ||
      glm::dot(body.velocity.linear, gravity) > 0.25 * kLongestFall * glm::dot(gravity, gravity);
  bool falls = isUnchecked && body.vessel == kNoId && !body.isWet && !body.isHull() &&
               glm::dot(body.velocity.linear, gravity) > 0.0;
  if (falls) {
    if (!escapeHeight_) escapeHeight_ = escapeHeightOf(world_.solids, world_.liquids, up);
    falls = glm::dot(body.pose.position, up) < *escapeHeight_;
  }
  body.fallenFor = falls ? std::min(body.fallenFor + world_.settings.step, kLongestFall) : 0.0;
  return body.fallenFor == kLongestFall;
}

void FloatingSystem::beforeTeleport(Id id, const Motion& from, const Motion& to) {
  gatherBodiesInside(id);
  for (FloatingBody* body : bodiesInside_) {
    const Vec3 gain = velocityGained(body->pose.position, from, to);
    body->velocity.linear += gain;
    body->flow += gain;
    body->start = body->shown = body->pose = carried(body->pose, from.stepEnd(), to.stepEnd());
  }
}

void FloatingSystem::listSolids(std::vector<Obstacle>& solids) const {
  for (const FloatingBody& body : floats_.bodies) {
    const double travel = glm::distance(body.start.position, body.pose.position);
    solids.push_back(
        {.collider = &body.solid.collider(),
         .owner = body.id,
         .kind = SolidKind::kFloating,
         .start = body.start,
         .end = body.pose,
         .velocity = body.velocity,
         .reach = {.center = body.pose.position, .radius = body.solid.reach() + travel}});
  }
}

void FloatingSystem::endFrame(const FrameEnd& /*frame*/) {
  const double since = std::max(world_.clock.sinceStep, 0.0);
  for (FloatingBody& body : floats_.bodies) {
    body.start = body.pose;
    body.shown = drifted(body.pose, body.velocity, since);
    const Vessel* vessel = vessels_.find(body.vessel);
    if (vessel == nullptr) continue;
    const Motion& motion = vessel->state().motion;
    body.shown =
        carried(body.shown, drifted(motion.stepEnd(), motion.velocity(), since), motion.present());
  }
}

}  // namespace decant
