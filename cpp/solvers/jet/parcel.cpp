#include "solvers/jet/parcel.h"

#include <optional>
#include <utility>

#include "laws/foam.h"
#include "laws/sheets.h"
#include "solvers/jet/stretching.h"

namespace decant {
namespace {

// Within this of a wall, a parcel that does not cling is still running along it. m.
constexpr double kWallReach = 1e-3;
// A wall is taken to slope by at least this sine. On a flatter one it is the stream behind that
// pushes the liquid along.
constexpr double kLeastSlope = 0.1;
// Ripples are beads once they are within this many e-foldings of parting the thread.
constexpr double kBeadingGrowth = 2.0;
// What floats is wet, and its edges are worn round as those of ice are. A film follows them at this
// many times the speed that it would follow a sharp, dry lip. An estimate.
constexpr double kHoldOfFloats = 4.0;
// A sheet stops widening after about this long on a solid, when it has slowed to a film. s.
constexpr double kSpreadingTime = 0.015;

/// However fine a stream is, its rivulet spreads to two capillary lengths.
double widthOnWall(const Parcel& parcel, const Vec3& gravity) {
  const double weight = glm::length(gravity);
  const double least = weight > 0.0 ? edgeTipDiameter(parcel.liquid.medium, weight) : 0.0;
  return 2.0 * std::max({parcel.halfWidth, std::sqrt(parcel.section / kPi), least});
}

/// Whether it stays on a wall that turns away from it or hangs over it.
bool clingsTo(const Parcel& parcel, Id source, const Contact& contact, const Vec3& gravity) {
  const Medium& medium = parcel.liquid.medium;
  const bool wets = parcel.wall == source ? parcel.dribbles : medium.contactAngle < 0.5 * kPi;
  if (!wets || glm::dot(contact.normal, upAgainst(gravity)) < -kLevelCosine) return false;
  if (!parcel.isOnWall()) return true;
  const double speed = std::max(
      glm::distance(parcel.velocity, contact.obstacle->velocityAt(parcel.position)), kCreepSpeed);
  const double thickness = parcel.flow / (speed * widthOnWall(parcel, gravity));
  const double hold = contact.obstacle->kind == SolidKind::kFloating ? kHoldOfFloats : 1.0;
  return followsTurn(medium, thickness, speed / hold,
                     glm::distance(contact.normal, parcel.wallNormal));
}

/// Keeps a parcel on the wall that it was on, when this step's path did not hit that wall again.
std::optional<Contact> followWall(Parcel& parcel, Id source, const Surroundings& surroundings) {
  const std::optional<NearWall> near = findWall(parcel, surroundings.obstacles);
  if (!near) return std::nullopt;
  const Contact& contact = near->contact;
  if (clingsTo(parcel, source, contact, surroundings.gravity)) {
    const Vec3 wallVelocity = contact.obstacle->velocityAt(parcel.position);
    parcel.position = near->clinging(parcel.position, surroundings.obstacles);
    parcel.velocity = wallVelocity + alongPlane(parcel.velocity - wallVelocity, contact.normal);
    return contact;
  }
  return near->distance < kWallReach ? std::optional{contact} : std::nullopt;
}

void runAlong(Parcel& parcel, const Contact& contact, const Vec3& gravity, double dt) {
  const Vec3 wallVelocity = contact.obstacle->velocityAt(parcel.position);
  Vec3 relative = parcel.velocity - wallVelocity;
  if (glm::dot(relative, contact.normal) < 0.0) relative = alongPlane(relative, contact.normal);

  // The drag that gives Nusselt's speed down this slope, stepped implicitly.
  const double pull = std::max(glm::length(alongPlane(gravity, contact.normal)),
                               kLeastSlope * glm::length(gravity));
  const double filmSpeed =
      parcel.isFoam()
          ? foamSpeed(parcel.flow)
          : wallFilmSpeed(parcel.liquid.medium, parcel.flow / widthOnWall(parcel, gravity), pull);
  relative /= 1.0 + dt * pull / std::max(filmSpeed, kCreepSpeed);

  const bool isFlat = glm::dot(contact.normal, upAgainst(gravity)) > kLevelCosine;
  if (isFlat && glm::length(relative) < kCreepSpeed) {
    relative = directionOr(relative, basisAcross(contact.normal).u) * kCreepSpeed;
  }
  parcel.velocity = wallVelocity + relative;
}

/// In the air, ripples grow and the sheet draws in, both as thin as the fall has stretched it.
void fallFreely(Parcel& parcel, double dt) {
  const Medium& medium = parcel.liquid.medium;
  const double diameter = parcel.diameter();
  parcel.growthLeft -= dt * rippleGrowthRate(medium, diameter);
  if (2.0 * parcel.halfWidth <= diameter) return;
  const double thickness = 0.25 * kPi * square(diameter) / (2.0 * parcel.halfWidth);
  parcel.halfWidth = std::max(parcel.halfWidth - dt * sheetRetractionSpeed(medium, thickness), 0.0);
}

bool dripsOffWall(const Parcel& parcel, double gravity) {
  const Medium& medium = parcel.liquid.medium;
  return gravity > 0.0 && drips(medium, edgeTipDiameter(medium, gravity), parcel.flow, gravity);
}

}  // namespace

Outcome stepParcel(Parcel& parcel, const Vec3& shift, Id source, const Surroundings& surroundings,
                   double dt) {
  const Vec3 gravity = surroundings.gravity;
  const Vec3 start = parcel.position;
  // A thread's tension was found for the velocity at the end of the step, and has to act with it.
  const bool isHung = hangsThick(parcel);
  const Vec3 target = start + (parcel.velocity + gravity * (isHung ? dt : 0.5 * dt)) * dt + shift;
  const bool wasOnWall = parcel.isOnWall();
  parcel.velocity += gravity * dt;

  Outcome outcome;
  std::optional<Contact> contact = sweepPoint(surroundings.obstacles, parcel.position, target);
  const Vec3 unhindered = parcel.velocity;
  if (contact && !wasOnWall) {
    // A smooth stream spreads quietly; it is its ripples that splatter (Bhunia and Lienhard 1994).
    const double roughness =
        parcel.followsOlder ? std::min(1.0 - parcel.growthLeft / kQuietGrowth, 1.0) : 1.0;
    outcome.impact = impactOn(*contact, parcel, parcel.diameter());
    outcome.splashed = square(roughness) * splashOf(outcome.impact, *contact, parcel.liquid.medium,
                                                    parcel.position, surroundings);
  }
  if (!contact) contact = followWall(parcel, source, surroundings);
  if (contact) {
    runAlong(parcel, *contact, gravity, dt);
    parcel.growthLeft = kQuietGrowth;
    parcel.halfWidth +=
        dt * std::exchange(parcel.spreading, parcel.spreading / (1.0 + dt / kSpreadingTime));
  } else {
    // A sheet has gathered into a rivulet by the time that it runs off.
    if (std::exchange(parcel.spreading, 0.0) > 0.0) parcel.halfWidth = 0.0;
    fallFreely(parcel, dt);
  }
  parcel.drips = wasOnWall && !contact && dripsOffWall(parcel, glm::length(gravity));
  parcel.noteContact(contact, dt);
  outcome.fate = findFate(parcel, start, contact, source, surroundings);
  // However long a thick thread takes to fall, it is not lost.
  if (isHung && outcome.fate.kind == Fate::Kind::kEscaped && gravity != Vec3{0.0} &&
      glm::dot(parcel.position, surroundings.up) >= surroundings.escapeHeight) {
    outcome.fate = {};
  }
  outcome.noteTouch(contact, unhindered, parcel.velocity);
  if (outcome.fate.kind == Fate::Kind::kInLiquid && !contact && !wasOnWall) {
    // A pool swallows a thread whole. Only its head, and the beads that it is about to part into,
    // strike as drops do.
    const double beading =
        parcel.followsOlder ? 1.0 - glm::smoothstep(0.0, kBeadingGrowth, parcel.growthLeft) : 1.0;
    outcome.notePlunge(parcel, parcel.diameter(), beading);
  }
  return outcome;
}

}  // namespace decant
