// The part of ChurnSystem that decides when liquid breaks loose and when it is calm, and hands its
// shape and its motion over.

#include <algorithm>
#include <cmath>

#include "laws/thick_flow.h"
#include "systems/churn/churn_system.h"

namespace decant {
namespace {

// What is shown passes from the waves to the particles in this time, and back in the second. s.
constexpr double kLooseningTime = 0.08;
constexpr double kSettlingTime = 0.4;
// A lapse undoes settling this many times as fast as it was done.
constexpr double kRelapseRate = 4.0;
// At this much unrest, a vessel is still being shaken.
constexpr double kStillShaken = 0.6;

// The grid damps waves as breaking does, and modes hardly damp them at all. So liquid is handed
// back with waves of this share of the height at which they break, and with more the longer it has
// been left alone, up to all of it after this many seconds. It may be being carried or poured by
// then.
constexpr double kCalmWaves = 0.15;
constexpr double kPatience = 3.0;
// In cells: waves that the grid cannot resolve, and a roughness that modes may smooth away.
constexpr double kUnresolvedWaves = 0.6;
constexpr double kRoughness = 0.25;
// No more than this share of the liquid may be over the crests.
constexpr double kMostAloft = 0.01;
// Without weight, liquid stays as it is. Its vessel may sleep once it is slower than this. m/s.
constexpr double kAdrift = 1e-3;
// Liquid that fills more than this share of its cavity has no room to move.
constexpr double kMostToChurn = 0.99;

}  // namespace

void ChurnSystem::watch(Churnable& own, const Vessel& vessel) const {
  if (vessel.isAsleep()) {
    own.unrest = {};
    return;
  }
  const VesselState& state = vessel.state();
  const Vec3& gravity = world_.settings.gravity;
  own.unrest.follow(
      {.gravity = state.motion.stepEnd().directionToLocal(gravity - state.waves.acceleration()),
       .weight = glm::length(gravity),
       .radius = own.map->radius(),
       .tipping = glm::length(alongPlane(state.waves.feltVelocity().angular, state.feltUp)),
       .swing = state.waves.swing(),
       .broken = own.churn ? 0.0 : state.waves.broken()},
      world_.settings.step);
}

bool ChurnSystem::isFitToChurn(const Vessel& vessel, double leastShare) const {
  const VesselState& state = vessel.state();
  const auto isVessel = [this](const Intruder& each) { return vessels_.holds(each.solid); };
  const double share = state.layers.standingVolume() / vessel.shape().volume();
  // Vessels that stand in one another trade by their levels, and so must keep them.
  return share > leastShare && share < kMostToChurn && !isThick(state.layers.meanMedium()) &&
         !state.bath.exists() && std::ranges::none_of(state.intruders, isVessel);
}

void ChurnSystem::breakLoose(Churnable& own, Vessel& vessel, double share) {
  const VesselState& state = vessel.state();
  const Pose& pose = state.motion.stepEnd();
  const double volume = state.layers.standingVolume();
  auto churn =
      std::make_unique<Churn>(own.map, Churn::cellSizeFor(*own.map, volume, share), state.closed);
  gatherSolids(vessel);
  liquid_.fill(vessel, pose, 0.0);
  const auto depthAt = [&](const Vec3& point) {
    const auto holdsPoint = [&point](const ChurnedSolid& each) {
      const Vec3 local = each.pose.toLocal(point);
      const Sphere bounds = each.solid->bounds();
      return glm::distance(local, bounds.center) < bounds.radius &&
             each.solid->roughProximity(local, 0.0).distance < 0.0;
    };
    return std::ranges::any_of(solids_, holdsPoint) ? -kInfinity
                                                    : liquid_.depthAt(pose.toWorld(point));
  };
  churn->seed(volume, depthAt, [&](const Vec3& point) {
    const Vec3 arm = pose.directionToWorld(point);
    return pose.directionToLocal(liquid_.flowAt(pose.position + arm, 0.0).linear -
                                 state.motion.velocity().at(arm));
  });

  // The first step gives the particles the rest of a jolt that the waves have only begun to feel.
  own.frame = state.waves.feltVelocity();
  own.age = own.sinceShaken = own.calmFor = 0.0;
  own.gushes.assign(vessel.shape().mouths().size(), {});
  attach(own, vessel, std::move(churn));
}

void ChurnSystem::settle(Churnable& own, Vessel& vessel) {
  const double dt = world_.settings.step;
  const Churn::Stir stir = own.churn->stirAbout(vessel.state().surface.up);
  vessel.agitate(stir.eddies);
  if (vessel.state().feltGravity > 0.0 || stir.speed > kAdrift) vessel.wake();

  own.age += dt;
  own.sinceShaken = own.unrest.level() > kStillShaken ? 0.0 : own.sinceShaken + dt;
  const bool isCalm = own.sinceShaken > kLooseningTime && fitWaves(own, vessel, stir);
  own.calmFor = std::max(own.calmFor + (isCalm ? dt : -kRelapseRate * dt), 0.0);
  const double calmness = std::max(1.0 - own.age / kLooseningTime, own.calmFor / kSettlingTime);
  own.churn->setCalmness(glm::smoothstep(0.0, 1.0, calmness));
  // Its waves mean nothing until they are next fitted.
  if (calmness == 0.0) vessel.waves().calm();
  if (own.calmFor >= kSettlingTime) attach(own, vessel, nullptr);
}

bool ChurnSystem::fitWaves(const Churnable& own, Vessel& vessel, const Churn::Stir& stir) {
  const VesselState& state = vessel.state();
  const Churn& churn = *own.churn;
  const ModeSet* modes = state.waves.freeModes();
  if (state.feltGravity <= 0.0) return false;
  // A pool that is too small to have waves has nothing to wait for.
  if (modes == nullptr || vessel.isBrimming()) return own.sinceShaken > kPatience;

  const double cell = churn.cellSize();
  const double tallest =
      std::max(modes->modes.front().confinement.tallest, kUnresolvedWaves * cell);
  const double patience = own.sinceShaken / kPatience;
  const Plane& plane = state.surface;
  const double aloft = churn.shareOver({.up = plane.up, .height = plane.height + tallest + cell});
  if (aloft > kMostAloft * (1.0 + 4.0 * square(patience))) return false;

  const double spin = stir.spin + glm::dot(state.motion.velocity().angular, state.feltUp);
  const double bowl = 0.5 * square(spin) / state.feltGravity;
  surface_.clear();
  for (const WeightedPoint& sample : modes->samples) {
    const Vec3 point = modes->frame.pointAt(sample.at);
    Vec2 found =
        churn.surfaceOver(point + plane.up * plane.depthOf(point), plane.up, 2.0 * tallest + cell);
    found.x -= bowl * square(glm::distance(point, modes->frame.center));
    surface_.push_back(found);
  }
  const double roughness = vessel.waves().assume(surface_, spin, state.feltGravity);
  // The slope and the flow of a pour would pass for a wave that never dies down.
  const double most = state.activity.isPouring() ? kInfinity : 1.0;
  return state.waves.swing() < std::min(kCalmWaves + square(square(patience)), most) * tallest &&
         roughness < kRoughness * cell * (1.0 + square(patience));
}

}  // namespace decant
