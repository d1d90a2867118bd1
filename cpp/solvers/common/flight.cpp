#include "solvers/common/flight.h"

#include <ranges>

#include "laws/droplets.h"

namespace decant {
namespace {

// Liquid that has run down the inside of a vessel for this long belongs to it. s.
constexpr double kLongestRunInside = 0.5;

/// The level floor or collider that a point has reached, even where a wall stands on that floor.
std::optional<Contact> findGround(const Vec3& point, const Contact& contact,
                                  const Surroundings& surroundings, const Vec3& up) {
  if (isLevel(contact.normal, up) && isGround(*contact.obstacle)) return contact;
  for (const Obstacle& obstacle : surroundings.obstacles) {
    if (&obstacle == contact.obstacle || !isGround(obstacle) ||
        glm::distance(point, obstacle.reach.center) > obstacle.reach.radius) {
      continue;
    }
    const Proximity near = obstacle.collider->proximity(obstacle.end.toLocal(point));
    const Vec3 normal = obstacle.end.directionToWorld(near.normal);
    if (near.distance < 2.0 * kContactGap && isLevel(normal, up)) {
      return Contact{.obstacle = &obstacle, .normal = normal};
    }
  }
  return std::nullopt;
}

/// Whether liquid on the inside of a vessel has run as far down as it will.
bool hasRunDown(const Flight& flight, const Contact& contact, const Vec3& up) {
  const Vec3 relative = flight.velocity - contact.obstacle->velocityAt(flight.position);
  return glm::dot(contact.normal, up) > kLevelCosine || glm::dot(relative, up) >= 0.0 ||
         flight.timeOnWall > kLongestRunInside;
}

/// Whether liquid on a floating body is stuck there, as between two cubes of ice. It would trickle
/// through to the drink by ways too fine to follow.
bool isLodged(const Flight& flight, const Contact& contact) {
  return contact.obstacle->kind == SolidKind::kFloating &&
         (contact.recovery != Recovery::kSlid || flight.timeOnWall > kLongestRunInside ||
          glm::distance(flight.velocity, contact.obstacle->velocityAt(flight.position)) <
              0.01 * kCreepSpeed);
}

}  // namespace

const Obstacle* floatAt(const Vec3& point, std::span<const Obstacle> obstacles) {
  // Floating bodies are listed last.
  for (const Obstacle& solid : std::views::reverse(obstacles)) {
    if (solid.kind != SolidKind::kFloating) break;
    const Vec3 arm = point - solid.reach.center;
    if (glm::dot(arm, arm) < square(solid.reach.radius) &&
        solid.collider->proximity(solid.end.toLocal(point)).distance < 0.0) {
      return &solid;
    }
  }
  return nullptr;
}

void Flight::noteContact(const std::optional<Contact>& contact, double dt) {
  age += dt;
  wall = contact ? contact->obstacle->owner : kNoId;
  wallNormal = contact ? contact->normal : Vec3{0.0};
  timeOnWall = contact ? timeOnWall + dt : 0.0;
}

std::optional<NearWall> findWall(const Flight& flight, std::span<const Obstacle> obstacles) {
  if (flight.wall == kNoId && !flight.isOnWall()) return std::nullopt;
  std::optional<NearWall> nearest;
  // All floors have the same owner.
  for (const Obstacle& obstacle : obstacles) {
    if (obstacle.owner != flight.wall) continue;
    const Proximity near =
        obstacle.collider->proximityWithin(obstacle.end.toLocal(flight.position), kClingReach);
    if (near.distance > (nearest ? nearest->distance : kClingReach)) continue;
    nearest = {
        .contact = {.obstacle = &obstacle, .normal = obstacle.end.directionToWorld(near.normal)},
        .distance = near.distance};
  }
  return nearest;
}

Impact impactOn(const Contact& contact, const Flight& flight, double diameter) {
  const Vec3 wallVelocity = contact.obstacle->velocityAt(flight.position);
  return {.velocity = flight.velocity - wallVelocity,
          .wallVelocity = wallVelocity,
          .normal = contact.normal,
          .diameter = diameter};
}

double splashOf(const Impact& impact, const Contact& contact, const Medium& medium,
                const Vec3& point, const Surroundings& surroundings) {
  const double share = splashedShare(medium, impact.diameter, impact.normalSpeed());
  if (share == 0.0 || surroundings.liquid.locate(point)) return 0.0;
  const Obstacle& solid = *contact.obstacle;
  const Vec3 foot = solid.end.position - surroundings.up * (0.5 * solid.reach.radius);
  return solid.kind == SolidKind::kFloating && surroundings.liquid.locate(foot) ? 0.0 : share;
}

Fate findFate(Flight& flight, const Vec3& start, const std::optional<Contact>& contact, Id source,
              const Surroundings& surroundings) {
  const Vec3 up = surroundings.up;
  const std::optional<Contact> ground =
      contact ? findGround(flight.position, *contact, surroundings, up) : std::nullopt;
  if (ground) flight.wallNormal = ground->normal;

  const std::optional<LiquidSample> pool = surroundings.liquid.locate(flight.position);
  if (pool && (pool->body != source || flight.age > kTimeToLeave)) {
    const Fate inLiquid{.kind = Fate::Kind::kInLiquid, .body = pool->body};
    const double depth = pool->depth + pool->head;
    if (depth > -2.0 * kContactGap) {
      const double descent = glm::dot(start - flight.position, pool->up);
      if (descent > depth && depth > 0.0) {
        flight.position += (start - flight.position) * (depth / descent);
      }
      flight.wallNormal = pool->up;
      return inLiquid;
    }
    const bool isOnItsWall = contact && flight.wall == pool->body;
    if (ground || (isOnItsWall && hasRunDown(flight, *contact, pool->up))) return inLiquid;
    if (contact && isLodged(flight, *contact)) return inLiquid;
  }
  if (ground) return {.kind = Fate::Kind::kInPuddle, .body = ground->obstacle->owner};

  const bool isLost = glm::dot(flight.position, up) < surroundings.escapeHeight;
  return {.kind =
              isLost || flight.age > kLongestFlight ? Fate::Kind::kEscaped : Fate::Kind::kFlying};
}

}  // namespace decant
