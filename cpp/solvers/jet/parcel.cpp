#include "solvers/jet/parcel.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "laws/sheets.h"

namespace decant {
namespace {

// Liquid that has found nowhere to rest by now, weightless or trapped on a wall, has escaped. s.
constexpr double kLongestFlight = 20.0;
// Until this age a parcel is still leaving its own vessel, and cannot land in it. s.
constexpr double kTimeToLeave = 0.05;
// Liquid that has run down the inside of a vessel for this long belongs to it. s.
constexpr double kLongestRunInside = 0.5;
// Within this of a wall, a parcel that does not cling is still running along it. m.
constexpr double kWallReach = 1e-3;
// A surface within 18° of level neither sheds liquid from its top nor holds it underneath.
constexpr double kLevelCosine = 0.95;
// The stream behind pushes liquid across a wall at least this fast. m/s.
constexpr double kCreepSpeed = 0.03;

/// Keeps up a contact that this step's path did not renew.
std::optional<Contact> followWall(Parcel& parcel, const Surroundings& surroundings,
                                  const Vec3& up) {
  const auto wall = std::ranges::find(surroundings.obstacles, parcel.wall, &Obstacle::owner);
  if (parcel.wall == kNoId || wall == surroundings.obstacles.end()) return std::nullopt;
  const Proximity near = wall->collider->proximity(wall->end.toLocal(parcel.position));
  const Vec3 normal = wall->end.directionToWorld(near.normal);
  const bool holdsOn = parcel.clings && glm::dot(normal, up) > -kLevelCosine;
  if (near.distance > (holdsOn ? kClingReach : kWallReach)) return std::nullopt;
  if (holdsOn) parcel.position -= normal * (near.distance - kContactGap);
  parcel.clings = holdsOn;
  return Contact{.obstacle = &*wall, .normal = normal};
}

void runAlong(Parcel& parcel, const Contact& contact, const Vec3& gravity, double dt) {
  const Vec3 wallVelocity = contact.obstacle->velocityAt(parcel.position);
  Vec3 relative = parcel.velocity - wallVelocity;
  if (parcel.clings || glm::dot(relative, contact.normal) < 0.0) {
    relative = alongPlane(relative, contact.normal);
  }

  // The drag that gives Nusselt's speed down a vertical wall, stepped implicitly.
  const double weight = glm::length(gravity);
  const double width = 2.0 * std::max(parcel.halfWidth, std::sqrt(parcel.section / kPi));
  const double filmSpeed = wallFilmSpeed(parcel.liquid.medium, parcel.flow / width, weight);
  relative /= 1.0 + dt * weight / std::max(filmSpeed, kCreepSpeed);

  const bool isLevel = glm::dot(contact.normal, upAgainst(gravity)) > kLevelCosine;
  if (isLevel && glm::length(relative) < kCreepSpeed) {
    relative = directionOr(relative, basisAcross(contact.normal).u) * kCreepSpeed;
  }
  parcel.velocity = wallVelocity + relative;
}

/// Taylor-Culick retraction, with the sheet thinned by what its fall has stretched it.
void drawSheetIn(Parcel& parcel, double dt) {
  const double speed = std::max(glm::length(parcel.velocity), parcel.flow / parcel.section);
  const double section = parcel.flow / speed;
  if (parcel.isOnWall() || kPi * square(parcel.halfWidth) <= section) return;
  const double thickness = section / (2.0 * parcel.halfWidth);
  const double drawnIn = dt * sheetRetractionSpeed(parcel.liquid.medium, thickness);
  parcel.halfWidth = std::max(parcel.halfWidth - drawnIn, 0.0);
}

/// The normal of a level floor that a point has reached, even where a wall stands on that floor.
std::optional<Vec3> floorAt(const Vec3& point, std::span<const Obstacle> obstacles,
                            const Vec3& up) {
  for (const Obstacle& obstacle : obstacles) {
    if (obstacle.owner != kNoId) continue;
    const Proximity near = obstacle.collider->proximity(obstacle.end.toLocal(point));
    const Vec3 normal = obstacle.end.directionToWorld(near.normal);
    if (near.distance < 2.0 * kContactGap && holdsPuddles(normal, up)) return normal;
  }
  return std::nullopt;
}

/// Whether a parcel on the inside of a vessel has run as far down as it will.
bool hasRunDown(const Parcel& parcel, const Contact& contact, const Vec3& up) {
  const Vec3 relative = parcel.velocity - contact.obstacle->velocityAt(parcel.position);
  return glm::dot(contact.normal, up) > kLevelCosine || glm::dot(relative, up) > 0.0 ||
         parcel.timeOnWall > kLongestRunInside;
}

}  // namespace

Fate stepParcel(Parcel& parcel, Id source, const Surroundings& surroundings, double dt) {
  const Vec3 gravity = surroundings.gravity;
  const Vec3 up = upAgainst(gravity);
  const Vec3 start = parcel.position;
  const Vec3 target = start + (parcel.velocity + gravity * (0.5 * dt)) * dt;
  parcel.velocity += gravity * dt;
  parcel.age += dt;

  std::optional<Contact> contact = sweepPoint(surroundings.obstacles, parcel.position, target);
  if (!contact) contact = followWall(parcel, surroundings, up);
  if (contact) runAlong(parcel, *contact, gravity, dt);
  const Id wall = contact ? contact->obstacle->owner : kNoId;
  parcel.clings = parcel.clings && wall == parcel.wall;
  parcel.wall = wall;
  parcel.wallNormal = contact ? contact->normal : Vec3{0.0};
  parcel.timeOnWall = contact ? parcel.timeOnWall + dt : 0.0;
  drawSheetIn(parcel, dt);

  const std::optional<Vec3> floor =
      contact ? floorAt(parcel.position, surroundings.obstacles, up) : std::nullopt;
  if (floor) parcel.wallNormal = *floor;
  const std::optional<LiquidSample> pool = surroundings.liquid.sample(parcel.position);
  if (pool && (pool->body != source || parcel.age > kTimeToLeave)) {
    const Fate inVessel{.kind = Fate::Kind::kInVessel, .body = pool->body};
    if (pool->depth > -2.0 * kContactGap) {
      const double descent = glm::dot(start - parcel.position, pool->up);
      if (descent > pool->depth && pool->depth > 0.0) {
        parcel.position += (start - parcel.position) * (pool->depth / descent);
      }
      parcel.wallNormal = pool->up;
      return inVessel;
    }
    if (floor || (contact && wall == pool->body && hasRunDown(parcel, *contact, pool->up))) {
      return inVessel;
    }
  }
  if (floor) return {.kind = Fate::Kind::kOnFloor};

  const bool isLost = glm::dot(parcel.position, up) < surroundings.escapeHeight;
  return {.kind =
              isLost || parcel.age > kLongestFlight ? Fate::Kind::kEscaped : Fate::Kind::kFlying};
}

}  // namespace decant
