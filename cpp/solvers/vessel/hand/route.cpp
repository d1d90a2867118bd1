#include "solvers/vessel/hand/route.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/heap_sort.h"
#include "geometry/motion.h"
#include "solvers/vessel/hand/stance.h"
#include "solvers/vessel/hand/turns.h"

namespace decant {
namespace {

// The greatest accelerations, as shares of gravity.
constexpr double kLiftShare = 0.3;
constexpr double kCrossingShare = 0.15;
constexpr double kCoastingShare = 0.25;
// In beats: a tilt through one radian, the same turn about the vertical, a crossing of the vessel's
// own radius, and the least move.
constexpr double kTiltBeats = 0.9;
constexpr double kYawBeats = 0.7;
constexpr double kCrossingBeats = 0.95;
constexpr double kLeastBeats = 0.4;
// A tilt is spread over up to this many times its least time, at its more tilted end.
constexpr double kTiltEase = 1.3;
// Liquid surges towards the lip as a tipped vessel slows, so the crossing ends this share of itself
// before the tipping does.
constexpr double kSurgeShare = 0.12;
// A vessel is set down with its surface swinging by no more than this, rad.
constexpr double kLastSwing = 0.025;
// This many more routes are tried once the search has taken long enough.
constexpr int kRoutesWhenLate = 4;

/// How the parts of a move overlap.
struct Manner {
  double leave;   ///< The share of the rise that comes before the crossing.
  double arrive;  ///< The share of the fall that comes after it.
  double ease;    ///< Each of those takes at least this share of the crossing's time.
};

constexpr auto kManners = std::to_array<Manner>({
    {.leave = 0.15, .arrive = 0.15, .ease = 0.6},
    {.leave = 0.35, .arrive = 0.15, .ease = 0.45},
    {.leave = 0.15, .arrive = 0.35, .ease = 0.45},
    {.leave = 0.5, .arrive = 0.5, .ease = 0.3},
    {.leave = 1.0, .arrive = 0.3, .ease = 0.0},
    {.leave = 0.3, .arrive = 1.0, .ease = 0.0},
    {.leave = 1.0, .arrive = 1.0, .ease = 0.0},
});

/// A way past things that are beside the line.
struct Dodge {
  double swerve;  ///< In the route's own scale.
  double tilt;    ///< The most of the crossing that it spends in tilting.
};

constexpr auto kDodges = std::to_array<Dodge>({
    {.swerve = 0.0, .tilt = 1.0},
    {.swerve = 0.0, .tilt = 0.55},
    {.swerve = 0.8, .tilt = 1.0},
    {.swerve = -0.8, .tilt = 1.0},
    {.swerve = 1.8, .tilt = 0.7},
    {.swerve = -1.8, .tilt = 0.7},
});
// How far it rises over the higher end, in the route's own scale.
constexpr std::array kHumps{0.0, 0.1, 0.25, 0.5, 0.9, 1.5, 2.4, 4.0};

/// A change of rotation, as a tilt in the vessel's frame and then a turn about the vertical. A
/// spout that is tipped this way stays the lowest part of its pot, however far that turns.
struct Turn {
  Vec3 tilt;
  Vec3 yaw;

  explicit Turn(const Route& route) {
    const auto& [from, to] = std::pair{route.from, route.to};
    const Vec3 upAfter = to.directionToLocal(route.up);
    const Quat tilted = turnOnto(upAfter, from.directionToLocal(route.up), basisAcross(upAfter).u);
    tilt = turnBetween(Pose{}.rotation, tilted);
    yaw = turnBetween(from.rotation * tilted, to.rotation);
  }
};

/// Of the slowest wave in a cylinder as wide and as deep as a vessel's liquid, s.
double uprightPeriodOf(const Vessel& vessel, double gravity) {
  const Shape& shape = vessel.shape();
  const double volume = vessel.layers().bulk();
  const double area = std::max(shape.cutBelow(shape.surfaceFor(volume, kUnitY, 0.0)).area,
                               0.03 * square(shape.bounds().radius));
  return wavePeriod(1.84 / std::sqrt(area / kPi), volume / area, gravity);
}

Vec3 travelOf(const Route& route) {
  return route.to.toWorld(route.pivot) - route.from.toWorld(route.pivot);
}

double scaleOf(const Route& route, const FreeSpace& space) {
  const double across = glm::length(alongPlane(travelOf(route), route.up));
  return std::max(space.outline().radius(), 0.3 * across);
}

Route endsOf(const Journey& journey, const FreeSpace& space) {
  return {.from = journey.from,
          .to = journey.to,
          .pivot = journey.vessel.shape().bounds().center,
          .up = space.up(),
          .coast = journey.coast};
}

/// Gives a route its shape and its times.
Route laidOut(Route route, const Journey& journey, double scale, const Manner& manner,
              const Dodge& dodge, double hump) {
  const auto [gravity, beat] = journey.tempo;
  const auto timeFor = [gravity](double distance, double share) {
    return std::sqrt(kEasePeak * distance / (share * gravity));
  };
  const Vec3 level = alongPlane(travelOf(route), route.up);
  const double climb = glm::dot(travelOf(route), route.up);
  route.rise = std::max(climb, 0.0) + hump * scale;
  route.swerve =
      glm::cross(route.up, directionOr(level, basisAcross(route.up).u)) * (dodge.swerve * scale);

  const Turn turn(route);
  const double across = glm::length(level) + 3.0 * glm::length(route.swerve);
  const double tiltTime =
      std::max(beat * kTiltBeats * std::sqrt(glm::length(turn.tilt)), journey.leastTiltTime);
  const double crossTime =
      std::max({journey.leastCrossTime, timeFor(across, kCrossingShare),
                tiltTime / (dodge.tilt + kSurgeShare), beat * kLeastBeats,
                beat * kYawBeats * std::sqrt(glm::length(turn.yaw)),
                beat * kCrossingBeats * std::sqrt(std::min(across / scale, 1.0))});
  const double least = std::max(manner.ease * crossTime, 0.25 * kLeastBeats * beat);
  const double riseTime = std::max(timeFor(route.rise, kLiftShare), least);
  const double fallTime = std::max(timeFor(route.rise - climb, kLiftShare), least);

  const double tipping =
      route.from.directionToLocal(route.up).y - route.to.directionToLocal(route.up).y;
  const double surge = kSurgeShare * crossTime;
  const double start = std::max(manner.leave * riseTime, tipping < 0.0 ? surge : 0.0);
  const double end = start + crossTime;
  const double last = end + std::max(manner.arrive * fallTime, tipping > 0.0 ? surge : 0.0);
  route.duration = std::max({last, riseTime, fallTime, journey.coast.duration});
  const double span = std::clamp(kTiltEase * tiltTime, 3.0 * surge, dodge.tilt * crossTime + surge);
  route.tilting = tipping < 0.0
                      ? Vec2{start - surge, start - surge + span}
                      : Vec2{std::max(end + surge - span, 0.0), std::min(end + surge, last)};
  route.tilting /= route.duration;
  route.crossing = Vec2{start, end} / route.duration;
  route.rising.y = riseTime / route.duration;
  route.falling.x = 1.0 - fallTime / route.duration;
  return route;
}

/// Every route that is worth trying, the best first.
std::vector<Route> candidatesFor(const Journey& journey, const FreeSpace& space) {
  const Route ends = endsOf(journey, space);
  const double scale = scaleOf(ends, space);
  std::vector<Route> routes;
  std::vector<std::pair<double, std::size_t>> costs;
  for (const Manner& manner : kManners) {
    for (const Dodge& dodge : kDodges) {
      for (const double hump : kHumps) {
        const Route route = laidOut(ends, journey, scale, manner, dodge, hump);
        // A slightly slower route is chosen over a wide swing or an abrupt lift.
        const double show = 0.4 * (hump + std::abs(dodge.swerve)) - 0.5 * manner.ease;
        costs.emplace_back(route.duration + show * journey.tempo.beat, routes.size());
        routes.push_back(route);
      }
    }
  }
  heapSort(costs);
  std::vector<Route> sorted;
  sorted.reserve(routes.size());
  for (const auto& [cost, index] : costs) sorted.push_back(routes[index]);
  return sorted;
}

}  // namespace

Coast Coast::from(const Twist& velocity, const Tempo& tempo) {
  // It begins by slowing at six times its speed over its duration.
  const double time = 6.0 * glm::length(velocity.linear) / (kCoastingShare * tempo.gravity);
  return {.velocity = velocity, .duration = std::max(time, kLeastBeats * tempo.beat)};
}

Pose Coast::addedTo(const Pose& pose, const Vec3& pivot, double time) const {
  if (time >= duration) return pose;
  const double lead = time * cube(1.0 - time / duration);
  return poseAbout(pivot, pose.toWorld(pivot) + velocity.linear * lead,
                   turnBy(velocity.angular * lead) * pose.rotation);
}

Pose Route::at(double progress) const {
  if (progress >= 1.0) return to;
  const auto shareOf = [progress](const Vec2& part) {
    return easeBetween(part.x, part.y, progress);
  };
  const Vec3 travel = travelOf(*this);
  const double along = shareOf(crossing);
  const double height = rise * shareOf(rising) + (glm::dot(travel, up) - rise) * shareOf(falling);
  const Vec3 place = from.toWorld(pivot) + alongPlane(travel, up) * along +
                     swerve * (4.0 * along * (1.0 - along)) + up * height;
  const Turn turn(*this);
  const Quat rotation =
      turnBy(turn.yaw * along) * from.rotation * turnBy(turn.tilt * shareOf(tilting));
  return coast.addedTo(poseAbout(pivot, place, rotation), pivot, progress * duration);
}

void Route::slowFor(const Vessel& vessel, double gravity) {
  constexpr int kSamples = 14;
  constexpr double kStep = 0.25 / kSamples;
  constexpr double kSlowest = 5.0;
  if (vessel.layers().empty()) return;
  const double longest = kSlowest * duration;
  const double period = uprightPeriodOf(vessel, gravity) / (crossing.y - crossing.x);
  Route plain = *this;
  plain.coast = {};
  for (int sample = 1; sample < kSamples; ++sample) {
    const double progress = static_cast<double>(sample) / kSamples;
    const Pose pose = plain.at(progress);
    const Vec3 bend = plain.at(progress - kStep).toWorld(pivot) +
                      plain.at(progress + kStep).toWorld(pivot) - 2.0 * pose.toWorld(pivot);
    const auto spillsIn = [&](double time) {
      // Waves carry the surface further than the lean that raised them, the more so in a quick
      // move.
      const double margin = std::min(1.1 + 2.0 * square(period / time), 3.0);
      const Vec3 push = bend + (margin - 1.0) * alongPlane(bend, up);
      const Vec3 lift = up * gravity + push / square(kStep * time);
      return spills(vessel, pose.directionToLocal(glm::normalize(lift)), gravity);
    };
    // What would spill at any speed is not waited for.
    if (!spillsIn(duration) || spillsIn(longest)) continue;
    while (spillsIn(duration) && duration < longest) duration *= 1.1;
  }
}

double timeToLandCalmly(const Journey& journey, const Vec3& up) {
  const Shape& shape = journey.vessel.shape();
  if (journey.vessel.layers().empty()) return 0.0;
  const double gravity = journey.tempo.gravity;
  const double frequency = 2.0 * kPi / uprightPeriodOf(journey.vessel, gravity);
  // The move ends with a jerk of 60 d/T³, which leaves the surface swinging by that over gω.
  const Vec3 middle = shape.bounds().center;
  const Vec3 travel = journey.to.toWorld(middle) - journey.from.toWorld(middle);
  return std::cbrt(60.0 * glm::length(alongPlane(travel, up)) / (gravity * frequency * kLastSwing));
}

std::optional<Route> findRoute(const Journey& journey, FreeSpace& space) {
  if (space.blockerAt(journey.to)) return std::nullopt;
  // Routes that are alike are blocked at like places, so those are looked at first.
  std::array<double, 3> suspects{0.5, 0.2, 0.8};
  int late = 0;
  for (Route& route : candidatesFor(journey, space)) {
    if (space.isOverworked() && ++late > kRoutesWhenLate) break;
    const Path path = [&route](double progress) { return route.at(progress); };
    const auto isBlocked = [&](double progress) { return space.blockerAt(path(progress)); };
    if (std::ranges::any_of(suspects, [&](double at) { return isBlocked(at).has_value(); }))
      continue;
    // A slower route meets the coasting at other places, so it is timed before it is checked.
    route.slowFor(journey.vessel, journey.tempo.gravity);
    const double share = space.clearShareOf(path);
    if (share >= 1.0) return route;
    if (share < 0.1) continue;
    std::ranges::rotate(suspects, suspects.end() - 1);
    suspects.front() = std::min(share + 0.02, 0.5 * (share + 1.0));
  }
  return std::nullopt;
}

std::optional<Route> findSiding(const Journey& journey, FreeSpace& space) {
  const Route ends = endsOf(journey, space);
  const Vec3 ahead = directionOr(alongPlane(travelOf(ends), ends.up), basisAcross(ends.up).u);
  const double rise = std::max(glm::dot(travelOf(ends), ends.up) + 2.0 * space.gap(), 0.0);
  for (const double bearing : {0.5 * kPi, -0.5 * kPi, kPi}) {
    const Vec3 aside = turnBy(ends.up * bearing) * ahead * (1.5 * space.outline().radius());
    Journey detour = journey;
    detour.to = poseAbout(ends.pivot, ends.from.toWorld(ends.pivot) + aside + ends.up * rise,
                          ends.to.rotation);
    space.startSearch();
    if (std::optional<Route> route = findRoute(detour, space)) return route;
  }
  return std::nullopt;
}

Route forcedRoute(const Journey& journey, const FreeSpace& space) {
  const Route ends = endsOf(journey, space);
  Route route = laidOut(ends, journey, scaleOf(ends, space), kManners.back(), kDodges.front(), 0.5);
  route.slowFor(journey.vessel, journey.tempo.gravity);
  return route;
}

}  // namespace decant
