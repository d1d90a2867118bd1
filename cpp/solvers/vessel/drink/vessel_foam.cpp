// The part of Vessel that keeps a head of foam.

#include <algorithm>
#include <cmath>

#include "laws/foam.h"
#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

constexpr double kGasInFoam = (1.0 - kFoamWetness) / kFoamWetness;  // For each volume of liquid.
// No more than this share of a drink can be foam.
constexpr double kMostInFoam = 0.6;
constexpr double kThinnestHead = 5e-5;  // m
// Even foam that is poured onto water takes this long to burst. s.
constexpr double kShortestFoamLife = 0.1;
// Foam has a yield stress, by which it stands this far over a rim: in metres, and in radii of a
// narrow mouth. The rest slides off, or topples, in about this many seconds. All are estimates.
constexpr double kTallestDome = 9e-3;
constexpr double kDomeShare = 0.4;
constexpr double kSlidingTime = 0.8;
constexpr double kTopplingTime = 0.12;
constexpr double kTongueFlow = 2.5e-4;  // m³/s, for each metre of the mouth's radius.
constexpr double kLeastSlide = 1e-7;    // m³/s
// Off a mouth that is within 35° of level, it stays on the wall.
constexpr double kClingingCosine = 0.82;
// It leaves a level rim as if that leaned by this much, and over an arc this deep, in radii.
constexpr double kTongueLean = 0.1;
constexpr double kTongueDepth = 0.06;

}  // namespace

void Vessel::setFoam(double volume) {
  const Layers& layers = state_.layers;
  volume = std::min(volume, kMostInFoam / kFoamWetness * layers.volume());
  if (volume > 0.0 && openArea() == 0.0) {
    const double gas = shape_->volume() - layers.bulk() - kFoamWetness * state_.drink.foam.volume;
    volume = std::min(volume, std::max(gas, 0.0) / (1.0 - kFoamWetness));
  }
  Foam& foam = state_.drink.foam;
  foam.volume = volume;
  if (volume == 0.0) foam = {};
  holdAloft();
}

void Vessel::setFoamHeight(double height) {
  // The foam takes its liquid from the level that it stands on, so this closes in on both.
  for (int pass = 0; pass < 12; ++pass) {
    const double bulk = state_.layers.bulk();
    Plane top =
        shape_->surfaceFor(bulk, pose().directionToLocal(state_.feltUp), state_.surface.height);
    top.height += height;
    setFoam(height > 0.0 ? std::max(shape_->liquidBelow(top) - bulk, 0.0) : 0.0);
  }
  wake();
}

double Vessel::foamLife() const {
  double life = 0.0;
  for (const Portion& layer : state_.layers) life = std::max(life, layer.medium.foamLife);
  return life;
}

void Vessel::froth(const Portion& portion, const Inflow& inflow, double speed) {
  double gas = inflow.gas;
  const Vec3 point = state_.motion.stepEnd().toLocal(inflow.position);
  // What comes in under another vessel's liquid brings no air with it, and thick liquid folds in.
  if (portion.medium.foamLife > 0.0 && !state_.bath.covers(point)) {
    gas += liveliness(portion.medium) *
           frothOf(portion.medium, speed, inflow.diameter, state_.feltGravity);
  }
  if (gas > 0.0) setFoam(state_.drink.foam.volume + portion.volume * gas / (1.0 - kFoamWetness));
}

void Vessel::sinkFoam(double dt) {
  const Foam& foam = state_.drink.foam;
  // One that is being fed may be thinner than this as yet.
  const bool isFed = state_.activity.inflowFreshness() > 0.0 || state_.drink.air > 0.0;
  const bool isGone = foam.height < kThinnestHead && !isFed && foam.height > 0.0;
  setFoam(isGone ? 0.0 : foam.volume * std::exp(-dt / std::max(foamLife(), kShortestFoamLife)));
  if (isAsleep()) ++stepsTaken_;
}

void Vessel::slideFoam(std::size_t mouthIndex, std::size_t firstOutlet, double dt) {
  Foam& foam = state_.drink.foam;
  const Mouth& mouth = shape_->mouths()[mouthIndex];
  if (state_.layers.empty() || state_.feltGravity <= 0.0 || (state_.closed && mouth.hasLid)) return;
  const Vec3 up = state_.surface.up;
  const double radius = std::sqrt(mouth.area / kPi);
  const double brink = glm::dot(up, shape_->lowestRimPoint(mouthIndex, up)) +
                       std::min(kTallestDome, kDomeShare * radius);
  if (state_.surface.height + foam.height <= brink) {
    foam.side = Vec3{0.0};
    return;
  }
  const double surplus =
      state_.layers.bulk() + foam.volume - shape_->liquidBelow({.up = up, .height = brink});
  // One tongue carries only so much, until the dome is twice as tall and topples.
  const double toppling = std::max(surplus - kTallestDome * mouth.area, 0.0);
  const double rate =
      std::min(surplus / kSlidingTime, kTongueFlow * radius) + toppling / kTopplingTime;
  const double sliding = std::min(rate * dt, foam.volume);
  if (sliding < kLeastSlide * dt) return;

  const std::span<Outlet> streams = std::span{outflow_}.subspan(firstOutlet);
  if (!streams.empty()) {
    // It rides out on the liquid.
    double poured = 0.0;
    for (const Outlet& stream : streams) poured += stream.liquid.volume;
    const double riding = std::min(sliding, poured / kFoamWetness);
    for (Outlet& stream : streams) stream.gas = riding * (1.0 - kFoamWetness) / poured;
    setFoam(foam.volume - riding);
    return;
  }

  if (foam.side == Vec3{0.0}) {
    // It goes over nearest the stream. From the very middle, any way would do.
    const PlaneBasis basis = basisAcross(up);
    const Vec3 nudge = 0.05 * radius * (basis.u - 1.5 * basis.v);
    foam.side = directionOr(alongPlane(state_.inflowPoint - mouth.center, up) + nudge, basis.u);
  }
  const Vec3 leaning = glm::normalize(up - foam.side * kTongueLean);
  const double lean = glm::length(alongPlane(leaning, mouth.normal));
  const Plane tongue{.up = leaning,
                     .height = glm::dot(leaning, shape_->lowestRimPoint(mouthIndex, leaning)) +
                               kTongueDepth * radius * std::max(lean, kTongueLean)};
  wetMouth_.measure(*shape_, mouthIndex, tongue);
  const Portion liquid = takeFrom(state_.layers.size() - 1, {}, kFoamWetness * sliding);
  release(mouthIndex, liquid,
          {.surface = tongue, .gravity = state_.feltGravity, .medium = liquid.medium},
          liquid.volume / (foamSpeed(0.0) * dt), dt);
  for (Outlet& outlet : std::span{outflow_}.subspan(firstOutlet)) {
    outlet.spout.sector = Spout::kFoam;
    outlet.gas = kGasInFoam;
    outlet.clings = state_.dribbles || glm::dot(mouth.normal, up) > kClingingCosine;
  }
  setFoam(std::max(foam.volume - sliding, 0.0));
}

}  // namespace decant
