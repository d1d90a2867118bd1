#include "solvers/jet/rim_cut.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace decant {
namespace {

// A rim cuts off no less than this share of a stream. Surface tension keeps a thinner part with the
// rest.
constexpr double kLeastShare = 0.02;
// The wall is looked for at least this far under its rim. m.
constexpr double kLeastProbeDepth = 1e-3;
// A mouth under this many times as wide as a stream is too curved for its rim to count as straight.
constexpr double kNarrowMouth = 1.5;
// What misses such a mouth goes down round it in this many strands.
constexpr std::size_t kStrandsRoundNeck = 6;

/// Where a stream passes a wall.
struct WallApproach {
  Vec3 away;      ///< From the wall to the stream's middle, across the mouth.
  double offset;  ///< Of that middle from the middle of the wall, m.
};

/// Where a path comes down to the top of a rim, moved into the plane of its mouth.
std::optional<Vec3> crossingOf(const PlacedRim& rim, const Vec3& from, const Vec3& to,
                               double radius) {
  // A wall that leans inwards stands up to its thickness higher than its mouth.
  const double top = rim.thickness + 2.0 * kContactGap;
  const double before = glm::dot(from - rim.center, rim.normal);
  const double after = glm::dot(to - rim.center, rim.normal);
  if (before <= top || after > top) return std::nullopt;
  const Vec3 point = glm::mix(from, to, (before - top) / (before - after)) - rim.normal * top;
  if (glm::distance(point, rim.center) > rim.reach + rim.thickness + radius) return std::nullopt;
  return point;
}

std::optional<WallApproach> findApproach(const PlacedRim& rim, const Vec3& point) {
  const Pose& pose = rim.wall->end;
  const Vec3 probe = point - rim.normal * std::max(rim.thickness, kLeastProbeDepth);
  const Proximity near = rim.wall->collider->proximity(pose.toLocal(probe));
  const Vec3 normal = pose.directionToWorld(near.normal);
  const Vec3 away = alongPlane(normal, rim.normal);
  const double steepness = glm::length(away);
  if (steepness < 0.5) return std::nullopt;
  const double toMiddle = near.distance + 0.5 * rim.thickness;
  const double offset = (toMiddle + glm::dot(point - probe, normal)) / steepness;
  return WallApproach{.away = away * (std::copysign(1.0, offset) / steepness),
                      .offset = std::abs(offset)};
}

/// The share of a disc that lies beyond a chord `x` radii from its centre.
double segmentShare(double x) { return (std::acos(x) - x * std::sqrt(1.0 - square(x))) / kPi; }

/// The share of a disc of radius 1 that another covers, whose centre is `apart` from its own.
double overlapShare(double radius, double apart) {
  if (apart >= 1.0 + radius) return 0.0;
  if (apart <= std::abs(1.0 - radius)) return std::min(square(radius), 1.0);
  const double toChord = (square(apart) + 1.0 - square(radius)) / (2.0 * apart);
  return segmentShare(std::clamp(toChord, -1.0, 1.0)) +
         square(radius) * segmentShare(std::clamp((apart - toChord) / radius, -1.0, 1.0));
}

bool isClear(const Vec3& from, const Vec3& to, std::span<const Obstacle> obstacles) {
  return std::ranges::none_of(obstacles, [&](const Obstacle& obstacle) {
    return obstacle.collider->trace(obstacle.start.toLocal(from), obstacle.start.toLocal(to))
        .has_value();
  });
}

void narrow(Parcel& parcel, double share, const Vec3& position) {
  parcel.flow *= share;
  parcel.section *= share;
  parcel.halfWidth *= std::sqrt(share);
  parcel.position = position;
  parcel.divided = true;
}

/// Moves `share` of a parcel that once held `volume` to a new one at `position`.
void cutOff(Parcel& parcel, double volume, double share, const Vec3& position, std::uint32_t branch,
            std::vector<Offcut>& offcuts) {
  Parcel& offcut = offcuts.emplace_back(branch, parcel).parcel;
  offcut.liquid = parcel.liquid.split(share * volume);
  narrow(offcut, share, position);
}

/// The parcel stays on the side of the wall that its middle is on.
void cutByEdge(Parcel& parcel, const PlacedRim& rim, const Vec3& crossing,
               std::span<const Obstacle> obstacles, std::vector<Offcut>& offcuts) {
  const double radius = 0.5 * parcel.diameter();
  const std::optional<WallApproach> approach = findApproach(rim, crossing);
  if (!approach || approach->offset >= radius) return;
  const double share = segmentShare(approach->offset / radius);
  if (share < kLeastShare) return;

  const Vec3 start = parcel.position;
  const double clear = 0.5 * rim.thickness + 0.25 * radius + kContactGap;
  const Vec3 nearSide = start + approach->away * std::max(clear - approach->offset, 0.0);
  const Vec3 farSide = start - approach->away * (clear + approach->offset);
  if (!isClear(start, nearSide, obstacles) || !isClear(start, farSide, obstacles)) return;
  cutOff(parcel, parcel.liquid.volume, share, farSide, 0, offcuts);
  narrow(parcel, 1.0 - share, nearSide);
}

/// The parcel keeps the part of its section that is over the mouth, and the rest goes round.
void cutByNeck(Parcel& parcel, const PlacedRim& rim, const Vec3& crossing,
               std::span<const Obstacle> obstacles, std::vector<Offcut>& offcuts) {
  const double radius = 0.5 * parcel.diameter();
  const Vec3 offset = crossing - rim.center;
  const double divide = rim.radius + 0.5 * rim.thickness;
  const double facing = std::abs(glm::dot(glm::normalize(parcel.velocity), rim.normal));
  const double admitted = std::min(overlapShare(divide / radius, glm::length(offset) / radius),
                                   facing * square(rim.radius / radius));
  if (admitted == 0.0 || admitted > 1.0 - kLeastShare) return;

  // Each way round the neck gets as much as the stream has of its section out that way.
  const Vec3 start = parcel.position;
  const Vec3 overMouth = start - offset;
  const PlaneBasis basis = basisAcross(rim.normal);
  std::array<Vec3, kStrandsRoundNeck> places{};
  std::array<double, kStrandsRoundNeck> weights{};
  double whole = 0.0;
  for (std::size_t i = 0; i < kStrandsRoundNeck; ++i) {
    const double angle = 2.0 * kPi * static_cast<double>(i) / kStrandsRoundNeck;
    const Vec3 way = basis.u * std::cos(angle) + basis.v * std::sin(angle);
    const double along = glm::dot(offset, way);
    const double chord = square(radius) - glm::dot(offset, offset) + square(along);
    const double edge = chord > 0.0 ? along + std::sqrt(chord) : 0.0;
    places[i] = overMouth + way * (rim.radius + rim.thickness + 0.25 * radius + kContactGap);
    if (edge > rim.radius && isClear(start, places[i], obstacles)) {
      whole += weights[i] = square(edge) - square(rim.radius);
    }
  }
  if (whole == 0.0 || !isClear(start, overMouth, obstacles)) return;
  const double volume = parcel.liquid.volume;
  // A sliver is all that gets in from a stream that only grazes, and rounding must not take that.
  const double kept = std::max(admitted, 1e-6);
  for (std::uint32_t i = 0; i < kStrandsRoundNeck; ++i) {
    if (weights[i] == 0.0) continue;
    cutOff(parcel, volume, (1.0 - kept) * weights[i] / whole, places[i], i + 1, offcuts);
  }
  narrow(parcel, kept, overMouth);
}

}  // namespace

void cutByRim(Parcel& parcel, Id source, const Surroundings& surroundings, double dt,
              std::vector<Offcut>& offcuts) {
  if (!parcel.isFalling()) return;
  const Vec3 start = parcel.position;
  const Vec3 target = start + (parcel.velocity + surroundings.gravity * (0.5 * dt)) * dt;
  const double radius = 0.5 * parcel.diameter();
  for (const PlacedRim& rim : surroundings.rims) {
    if (parcel.divided) return;
    if (rim.wall->owner == source) continue;
    const std::optional<Vec3> crossing = crossingOf(rim, start, target, radius);
    if (!crossing) continue;
    (rim.radius < kNarrowMouth * radius ? cutByNeck : cutByEdge)(parcel, rim, *crossing,
                                                                 surroundings.obstacles, offcuts);
  }
}

}  // namespace decant
