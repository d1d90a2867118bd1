#include "solvers/drops/drop.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "laws/sheets.h"
#include "laws/threads.h"

namespace decant {
namespace {

// A drop wider than this many capillary lengths is never held on top of a solid. It spreads to an
// edge and runs off.
constexpr double kWidestHeld = 2.5;

double massOf(const Drop& drop, const Medium& medium) { return medium.density * drop.volume; }

bool hangsOn(const Drop& drop, const Medium& medium, const Vec3& normal, const Vec3& gravity) {
  return massOf(drop, medium) * glm::dot(gravity, normal) < adhesionForce(medium, drop.diameter);
}

bool isPool(const Drop& drop, const Medium& medium, const Vec3& gravity) {
  const double weight = glm::length(gravity);
  return weight > 0.0 && drop.diameter > kWidestHeld * edgeTipDiameter(medium, weight);
}

/// Keeps a drop on the wall that it was on, when this step's path did not hit that wall again.
/// Gives nothing if the drop falls or flies off.
std::optional<Contact> followWall(Drop& drop, const Medium& medium,
                                  const Surroundings& surroundings) {
  const std::optional<NearWall> near = findWall(drop, surroundings.obstacles);
  if (!near) return std::nullopt;
  const Contact& contact = near->contact;
  const double speed = glm::distance(drop.velocity, contact.obstacle->velocityAt(drop.position));
  if (!hangsOn(drop, medium, contact.normal, surroundings.gravity) ||
      !followsTurn(medium, drop.diameter, speed, glm::distance(contact.normal, drop.wallNormal))) {
    return std::nullopt;
  }
  drop.position = near->clinging(drop.position, surroundings.obstacles);
  return contact;
}

/// Takes away what pinning and viscosity do in a step, and holds the drop if that stops it.
void slide(Drop& drop, const Medium& medium, const Contact& contact,
           const Surroundings& surroundings, double dt) {
  const Vec3& gravity = surroundings.gravity;
  const Obstacle& wall = *contact.obstacle;
  const Vec3 wallVelocity = wall.velocityAt(drop.position);
  const Vec3 relative = alongPlane(drop.velocity - wallVelocity, contact.normal);
  const double mass = massOf(drop, medium);
  const double pinning = pinningForce(medium, drop.volume) / mass;
  const double pull = glm::length(alongPlane(gravity, contact.normal));
  const double damping = 1.0 + dt * slidingFriction(medium, drop.diameter) / mass;
  const double unhindered = glm::length(relative);
  double speed = std::max(unhindered - pinning * dt, 0.0) / damping;

  const bool pools = isPool(drop, medium, gravity) && glm::dot(contact.normal, gravity) < 0.0;
  if (pull > pinning || pools) speed = std::max(speed, kCreepSpeed);
  if (surroundings.pinsCreep) speed = 0.0;
  drop.velocity = wallVelocity + directionOr(relative, basisAcross(contact.normal).u) * speed;
  drop.held = speed == 0.0 && hangsOn(drop, medium, contact.normal, gravity);
  if (!drop.held) return;
  drop.age = 0.0;
  drop.anchor = wall.end.toLocal(drop.position);
  drop.anchorNormal = wall.end.directionToLocal(contact.normal);
  drop.position = wall.end.toWorld(drop.anchor);
}

/// A held drop goes where its wall goes, and is let go if that turns too steep.
Fate rideWall(Drop& drop, const Medium& medium, const Surroundings& surroundings, double dt) {
  if (drop.wall == kNoId) return {};
  const auto wall = std::ranges::find(surroundings.obstacles, drop.wall, &Obstacle::owner);
  if (wall == surroundings.obstacles.end()) {
    drop.held = false;
    return {};
  }
  const Vec3 position = wall->end.toWorld(drop.anchor);
  if (position == drop.position) return {};

  const Contact contact{.obstacle = &*wall,
                        .normal = wall->end.directionToWorld(drop.anchorNormal)};
  drop.position = position;
  drop.wallNormal = contact.normal;
  drop.velocity = wall->velocityAt(position) + surroundings.gravity * dt;
  slide(drop, medium, contact, surroundings, dt);
  return findFate(drop, position, contact, kNoId, surroundings);
}

/// Whether a floating body has moved onto the place where a drop is held.
bool isOverrun(const Drop& drop, std::span<const Obstacle> obstacles) {
  if (obstacles.empty() || obstacles.back().kind != SolidKind::kFloating) return false;
  const auto wall = std::ranges::find(obstacles, drop.wall, &Obstacle::owner);
  const bool rides = drop.wall != kNoId && wall != obstacles.end();
  return floatAt(rides ? wall->end.toWorld(drop.anchor) : drop.position, obstacles) != nullptr;
}

/// At the end of a step. The drag is implicit, so that the finest mist is stable.
Vec3 velocityInAir(const Drop& drop, const Medium& medium, const Vec3& gravity, double dt) {
  const double drag = airDragRate(medium, drop.diameter, glm::length(drop.velocity));
  return (drop.velocity + gravity * dt) * (1.0 / (1.0 + dt * drag));
}

}  // namespace

bool coast(Drop& drop, const Medium& medium, const OpenAir& air, const Vec3& gravity, double dt) {
  if (drop.held || drop.isOnWall() || drop.shift != Vec3{0.0} || drop.age + dt > kLongestFlight)
    return false;
  // Drag only shortens its path.
  const Vec3 most = (glm::abs(drop.velocity) + glm::abs(gravity) * dt) * dt;
  if (!air.holds(drop.position, most.x + most.y + most.z)) return false;
  const Vec3 after = velocityInAir(drop, medium, gravity, dt);
  drop.position += 0.5 * (drop.velocity + after) * dt;
  drop.velocity = after;
  drop.age += dt;
  return true;
}

Outcome stepDrop(Drop& drop, const Medium& medium, const Surroundings& surroundings, double dt) {
  if (drop.held && isOverrun(drop, surroundings.obstacles)) drop.held = false;
  if (drop.held) return {.fate = rideWall(drop, medium, surroundings, dt)};

  const Vec3 start = drop.position;
  const bool wasFlying = !drop.isOnWall();
  const Vec3 before = drop.velocity;
  drop.velocity = wasFlying ? velocityInAir(drop, medium, surroundings.gravity, dt)
                            : before + surroundings.gravity * dt;
  const Vec3 travel = (wasFlying ? 0.5 * (before + drop.velocity) : before) * dt;
  const Vec3 target = start + travel + std::exchange(drop.shift, Vec3{0.0});

  Outcome outcome;
  const Vec3 unhindered = drop.velocity;
  std::optional<Contact> contact = sweepPoint(surroundings.obstacles, drop.position, target);
  if (contact && wasFlying) {
    outcome.impact = impactOn(*contact, drop, drop.diameter);
    outcome.splashed = splashOf(outcome.impact, *contact, medium, drop.position, surroundings);
  }
  if (!contact) contact = followWall(drop, medium, surroundings);
  if (contact) slide(drop, medium, *contact, surroundings, dt);
  drop.noteContact(contact, dt);
  outcome.fate = findFate(drop, start, contact, drop.held ? kNoId : drop.source, surroundings);
  outcome.noteTouch(contact, unhindered, drop.velocity);
  if (outcome.fate.kind == Fate::Kind::kInLiquid && !contact && wasFlying) {
    outcome.notePlunge(drop, drop.diameter, 1.0);
  }
  return outcome;
}

}  // namespace decant
