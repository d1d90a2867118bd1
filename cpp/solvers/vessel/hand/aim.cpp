#include "solvers/vessel/hand/aim.h"

#include <algorithm>
#include <cmath>

#include "laws/droplets.h"
#include "laws/sheets.h"
#include "laws/spreading.h"
#include "laws/threads.h"
#include "solvers/vessel/nappe.h"

namespace decant {
namespace {

// Surface tension holds the head up, so the slowest rungs are these shares of the flow at that
// head.
constexpr std::array kTrickles{0.02, 0.15, 0.4};
// The square of the stream's speed is at most this share of gravity times the vessel's radius.
constexpr double kBriskest = 0.15;
// Air comes in over the stream while the liquid covers no more than this share of a mouth's height.
constexpr double kMostCovered = 0.72;
// Waves make a stream this share faster or slower, and the hand moves it by this speed, m/s.
constexpr double kSpeedDoubt = 0.12;
constexpr double kUnsteadiness = 0.006;
// In a long fall it breaks into drops, which the air slows. They stray by this times the square of
// the fall, 1/m.
constexpr double kStray = 0.015;
// While the lip is being drawn back, a stream needs this many times its usual room.
constexpr double kMovingDoubt = 1.35;
// The lip is held one of these shares of the way from the middle of the mouth to its near edge.
constexpr std::array kSetBacks{0.4, 0.65, 0.9};

bool leavesRoomForAir(const Shape& shape, std::size_t mouth, const Plane& surface, double head) {
  const double freeboard = -surface.depthOf(shape.lowestRimPoint(mouth, -surface.up));
  return shape.mouths().size() > 1 || head <= kMostCovered * (head + freeboard) ||
         glm::dot(shape.mouths()[mouth].normal, surface.up) > 0.7;
}

}  // namespace

Streams::Streams(const Vessel& vessel, const Stance& stance, double gravity, double mostFlow)
    : stance_(stance), medium_(mediumIn(vessel)), gravity_(gravity) {
  for (std::size_t i = 0; i < Stance::kStations; ++i) {
    foresee(vessel, stance.tiltOf(i), mostFlow, stations_[i]);
  }
}

void Streams::foresee(const Vessel& vessel, double tilt, double mostFlow, Station& station) {
  const Shape& shape = vessel.shape();
  const Mouth& mouth = shape.mouths()[stance_.mouth];
  const Quat rotation = stance_.poseAt(tilt).rotation;
  const Vec3 across = glm::cross(stance_.up, stance_.forward);
  const auto inStance = [&](const Vec3& local) {
    const Vec3 v = rotation * local;
    return Vec3{glm::dot(v, stance_.forward), glm::dot(v, stance_.up), glm::dot(v, across)};
  };
  const double least = std::max(puddleDepth(medium_, gravity_), 0.03 * stance_.mostHead);
  constexpr std::size_t kHeads = kRungs - kTrickles.size();
  WetMouth wet;
  NappeStorage storage;
  for (std::size_t i = 0; i < kHeads; ++i) {
    const double depth =
        least * std::pow(stance_.mostHead / least, static_cast<double>(i) / (kHeads - 1));
    const Head head{
        .surface = stance_.surfaceAt(shape, tilt, depth), .gravity = gravity_, .medium = medium_};
    wet.measure(shape, stance_.mouth, head.surface);
    const double flow = std::max(rimFlow(mouth, wet, head), 1e-18);
    const double speed = flow / std::max(streamSection(mouth, wet, head.surface), 1e-18);
    const std::span<const Nappe> nappes =
        shapeNappes({.mouthIndex = stance_.mouth,
                     .mouth = mouth,
                     .wet = wet,
                     .head = head,
                     .wall = vessel.wall(),
                     .wallThickness = vessel.state().wallThickness},
                    storage);
    const Nappe& nappe = storage.front();
    const bool isSingle = nappes.size() == 1 && nappe.spout.sector == 0;
    const Launch launch{.place = inStance(nappe.spout.lip - stance_.lip),
                        .velocity = inStance(nappe.direction) * speed,
                        .flow = flow,
                        .halfWidth = nappe.halfWidth};
    if (i == 0) {
      const Vec3 start = nappe.spout.lip - head.surface.up * (3.0 * least);
      const Vec3 below = start - head.surface.up * (2.0 * shape.bounds().radius);
      isUntidy_ = isUntidy_ || !isSingle || vessel.wall().trace(start, below);
      for (const double share : kTrickles) {
        Launch& trickle = station.rungs[station.count++] = launch;
        trickle.velocity *= share;
        trickle.flow *= share;
      }
    } else if (!isSingle || square(speed) > kBriskest * gravity_ * shape.bounds().radius ||
               station.rungs[station.count - 1].flow >= mostFlow ||
               !leavesRoomForAir(shape, stance_.mouth, head.surface, depth) ||
               !stance_.keepsOtherMouthsDry(vessel, head.surface, 0.5 * depth)) {
      return;
    }
    station.rungs[station.count++] = launch;
  }
}

double Streams::freeFlow() const {
  double sum = 0.0;
  for (const Station& station : stations_) sum += station.rungs[station.count - 1].flow;
  return sum / Stance::kStations;
}

Streams::Landing Streams::land(const Launch& launch, double drop) const {
  const double fall = std::max(drop + launch.place.y, 0.0);
  const double downward = std::sqrt(square(launch.velocity.y) + 2.0 * gravity_ * fall);
  const double time = (downward + launch.velocity.y) / gravity_;
  const Vec2 level{launch.velocity.x, launch.velocity.z};
  const auto sectionAt = [&](double speed) {
    return launch.flow / std::max(std::hypot(speed, glm::length(level)), 1e-9);
  };
  const double thread = std::sqrt(sectionAt(downward) / kPi);
  // A sheet thins as it falls and thickens as it draws in, so its state halfway stands for both.
  const double thickness = sectionAt(0.5 * downward) / std::max(launch.halfWidth, 1e-9);
  const double drawnIn = time * sheetRetractionSpeed(medium_, thickness);
  const double doubt =
      (kSpeedDoubt * glm::length(level) + kUnsteadiness) * time + kStray * square(fall);
  const double drip = medium_.surfaceTension > 0.0 ? edgeTipDiameter(medium_, gravity_) : 0.0;
  return {.place = Vec2{launch.place.x, launch.place.z} + level * time,
          .radius = std::max(thread, 0.6 * drip) + doubt,
          .time = time,
          .wings = std::max(launch.halfWidth - drawnIn - thread, 0.0)};
}

std::optional<Aim> Streams::aimAt(double radius, double drop) const {
  Landings landings;
  Range forward;
  Range across;
  for (std::size_t i = 0; i < Stance::kStations; ++i) {
    for (std::size_t rung = 0; rung < stations_[i].count; ++rung) {
      landings[i][rung] = land(stations_[i].rungs[rung], drop);
    }
    forward.include(landings[i][0].place.x);
    across.include(landings[i][0].place.y);
  }
  std::optional<Aim> best;
  for (const double setBack : kSetBacks) {
    const Vec2 middle{forward.low + setBack * (radius - landings[0][0].radius),
                      0.5 * (across.low + across.high)};
    const std::optional<Aim> aim = aimFor(landings, middle, radius, drop);
    if (aim && (!best || aim->meanFlow > 1.05 * best->meanFlow)) best = aim;
  }
  return best;
}

std::optional<Aim> Streams::aimFor(const Landings& landings, const Vec2& middle, double radius,
                                   double drop) const {
  Aim aim{.offset = toWorld(-middle, drop)};
  const auto fits = [&](const Landing& landing) {
    const Vec2 off = glm::abs(landing.place - middle);
    return std::hypot(off.x, off.y + landing.wings) + landing.radius <= radius;
  };
  double time = 0.0;
  for (std::size_t i = 0; i < Stance::kStations; ++i) {
    std::size_t count = 0;
    while (count < stations_[i].count && fits(landings[i][count])) ++count;
    // The least wave turns a trickle into spurts, so those have to fit too.
    if (count <= kTrickles.size()) return std::nullopt;
    aim.flows.near[i] = stations_[i].rungs[count - 1].flow;
    time += 1.0 / aim.flows.near[i];
    const Landing& fastest = landings[i][stations_[i].count - 1];
    const double start = landings[i][0].place.x;
    aim.overshoot = std::max(
        aim.overshoot, (fastest.place.x + fastest.radius - start) / (middle.x + radius - start));
    if (i != Stance::kStations / 2) continue;
    aim.nearest = toWorld(landings[i][0].place, -drop);
    aim.furthest = toWorld(landings[i][count - 1].place, -drop);
  }
  aim.meanFlow = Stance::kStations / time;
  drawBack(landings, middle, radius, aim);
  return aim;
}

void Streams::drawBack(const Landings& landings, const Vec2& middle, double radius,
                       Aim& aim) const {
  const auto fitsInMiddle = [&](const Landing& landing) {
    const double across = std::abs(landing.place.y - middle.y) + landing.wings;
    return std::max(across + landing.radius, kMovingDoubt * landing.radius) <= radius;
  };
  double reach = kInfinity;
  for (std::size_t i = 0; i < Stance::kStations; ++i) {
    std::size_t count = 1;
    while (count < stations_[i].count && fitsInMiddle(landings[i][count])) ++count;
    reach = std::min(reach, landings[i][count - 1].place.x - middle.x);
  }
  if (reach < radius) return;

  double time = 0.0;
  for (std::size_t i = 0; i < Stance::kStations; ++i) {
    const auto throwOf = [&](std::size_t rung) { return landings[i][rung].place.x - middle.x; };
    std::size_t rung = 1;
    while (rung + 1 < stations_[i].count && throwOf(rung) < reach) ++rung;
    const double share =
        (reach - throwOf(rung - 1)) / std::max(throwOf(rung) - throwOf(rung - 1), 1e-9);
    const double flow = glm::mix(stations_[i].rungs[rung - 1].flow, stations_[i].rungs[rung].flow,
                                 std::clamp(share, 0.0, 1.0));
    aim.flows.far[i] = std::max(flow, aim.flows.near[i]);
    time += 1.0 / aim.flows.far[i];
  }
  aim.flows.reach = reach;
  aim.flows.fallTime = landings[0][0].time;
  aim.farFlow = Stance::kStations / time;
}

Aim Streams::roughAim(double drop) const {
  const auto gentle = [](const Station& station) {
    return station.rungs[std::min(station.count - 1, kRungs / 2)];
  };
  const Vec2 place = land(gentle(stations_[Stance::kStations / 2]), drop).place;
  Aim aim{.offset = toWorld(-place, drop), .nearest = toWorld(place, -drop)};
  aim.furthest = aim.nearest;
  for (std::size_t i = 0; i < Stance::kStations; ++i) aim.flows.near[i] = gentle(stations_[i]).flow;
  aim.meanFlow = std::ranges::min(aim.flows.near);
  return aim;
}

Vec3 Streams::toWorld(const Vec2& place, double height) const {
  return stance_.forward * place.x + glm::cross(stance_.up, stance_.forward) * place.y +
         stance_.up * height;
}

}  // namespace decant
