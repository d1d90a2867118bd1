#include <algorithm>
#include <cmath>

#include "systems/churn/churn_system.h"

namespace decant {
namespace {

// A grid is laid again when its cells are out by this factor from those that the budget allows.
constexpr double kRegridFactor = 1.15;
// Liquid breaks loose only if it takes up this share of its cavity, and stays so down to the
// second. A grid could not resolve less.
constexpr double kLeastToChurn = 0.02;
constexpr double kLeastChurning = 0.005;
constexpr double kFastestInflow = 20.0;  // m/s

std::uint32_t nearestOpenMouth(const Vessel& vessel, const Vec3& point) {
  const std::span<const Mouth> mouths = vessel.shape().mouths();
  const auto nearest = std::ranges::min_element(mouths, {}, [&](const Mouth& mouth) {
    if (vessel.state().closed && mouth.hasLid) return kInfinity;
    return glm::distance(point, mouth.center) - std::sqrt(mouth.area / kPi);
  });
  return static_cast<std::uint32_t>(nearest - mouths.begin());
}

/// In world space, of what is at a point of a vessel's frame and moves through that.
Vec3 velocityInWorld(const Motion& motion, const Vec3& point, const Vec3& velocity) {
  const Pose& pose = motion.stepEnd();
  return motion.velocity().at(pose.directionToWorld(point)) + pose.directionToWorld(velocity);
}

}  // namespace

void ChurnSystem::beginFrame() {
  for (const Churnable& own : churnables_) {
    if (own.churn) own.churn->beginFrame();
  }
}

void ChurnSystem::moveImmersed(const Step& /*step*/) {
  for (Churnable& own : churnables_) {
    if (!own.churn) continue;
    Vessel& vessel = vessels_.edit(own.id);
    if (!vessel.isAsleep() && !vessel.layers().empty()) shake(own, vessel);
  }
}

void ChurnSystem::shake(Churnable& own, Vessel& vessel) {
  const Vec3& gravity = world_.settings.gravity;
  const double dt = world_.settings.step;
  const VesselKinematics now = vessel.kinematics(gravity);
  const Twist before = std::exchange(own.frame, now.velocity);
  const Motion& motion = vessel.state().motion;
  const Pose middle = interpolate(motion.stepStart(), motion.stepEnd(), 0.5);
  const Shaking shaking{
      .dt = dt,
      .weight = glm::length(gravity),
      .viscosity = vessel.layers().meanMedium().kinematicViscosity(),
      .sinceShaken = own.sinceShaken,
      .isShut = vessel.state().closed,
      .pivot = now.pivot,
      .push = middle.directionToLocal(gravity * dt - (now.velocity.linear - before.linear)),
      .turning = middle.directionToLocal(now.velocity.angular),
      .turningChange = middle.directionToLocal(now.velocity.angular - before.angular)};
  throwOut(own, vessel, own.churn->step(world_.threads, shaking));
}

void ChurnSystem::throwOut(Churnable& own, Vessel& vessel, std::span<const Leaver> leavers) {
  const double each = own.churn->particleVolume();
  for (const Leaver& leaver : leavers) {
    if (own.gushes[nearestOpenMouth(vessel, leaver.position)].join(leaver, each)) continue;
    throwDrop(vessel, each, leaver);
  }

  const double dt = world_.settings.step;
  const Motion& motion = vessel.state().motion;
  for (std::uint32_t mouth = 0; mouth < own.gushes.size(); ++mouth) {
    Gush& gush = own.gushes[mouth];
    // Nothing passes a lid, so what was held back then stays.
    if (vessel.state().closed && vessel.shape().mouths()[mouth].hasLid) gush = {};
    const double volume = gush.release(each, dt);
    if (volume == 0.0 || vessel.layers().empty()) continue;
    Outlet outlet = gush.outlet(mouth, vessel.shape().mouths()[mouth], volume / dt);
    outlet.liquid = vessel.throwOut(volume);
    outlet.velocity = velocityInWorld(motion, outlet.position, outlet.velocity);
    outlet.position = motion.stepEnd().toWorld(outlet.position);
    outlet.across = motion.stepEnd().directionToWorld(outlet.across);
    gushing_.emplace_back(vessel.id(), outlet);
  }
}

void ChurnSystem::throwDrop(Vessel& vessel, double volume, const Leaver& leaver) {
  if (vessel.layers().empty()) return;
  const Motion& motion = vessel.state().motion;
  spray_.push_back({.fate = {.kind = Fate::Kind::kDrop},
                    .liquid = vessel.throwOut(volume),
                    .source = vessel.id(),
                    .position = motion.stepEnd().toWorld(leaver.position),
                    .velocity = velocityInWorld(motion, leaver.position, leaver.velocity)});
}

void ChurnSystem::transfer(const Step& step) {
  for (const auto& [source, outlet] : gushing_) freeLiquid_.pour(source, outlet);
  for (const Arrival& drop : spray_) freeLiquid_.deliver(drop, step.time);
  if (!spray_.empty()) freeLiquid_.noteSpill();
  gushing_.clear();
  spray_.clear();
}

void ChurnSystem::moveBulk(const Step& /*step*/) {
  double count = 0.0;
  const auto breaksLoose = [this](const Churnable& own, const Vessel& vessel) {
    return !own.churn && own.unrest.level() >= 1.0 && isFitToChurn(vessel, kLeastToChurn) &&
           Churn::canResolve(*own.map, vessel.layers().volume());
  };
  for (Churnable& own : churnables_) {
    Vessel& vessel = vessels_.edit(own.id);
    watch(own, vessel);
    if (own.churn && !isFitToChurn(vessel, kLeastChurning)) attach(own, vessel, nullptr);
    if (own.churn && !vessel.isAsleep()) settle(own, vessel);
    if (own.churn || breaksLoose(own, vessel)) ++count;
  }
  if (count == 0.0) return;
  for (Churnable& own : churnables_) {
    Vessel& vessel = vessels_.edit(own.id);
    if (breaksLoose(own, vessel)) breakLoose(own, vessel, 1.0 / count);
    if (own.churn && !vessel.isAsleep()) followContents(own, vessel, 1.0 / count);
  }
}

void ChurnSystem::followContents(Churnable& own, const Vessel& vessel, double share) {
  const VesselState& state = vessel.state();
  Churn& churn = *own.churn;
  double volume = state.layers.standingVolume();
  for (const Gush& gush : own.gushes) volume -= gush.held();
  const double cellSize = Churn::cellSizeFor(*own.map, std::max(volume, 0.0), share);
  if (std::max(cellSize / churn.cellSize(), churn.cellSize() / cellSize) > kRegridFactor) {
    churn.regrid(cellSize, volume);
  }
  const Leaver inflow{.position = state.inflowPoint,
                      .velocity = atMost(state.inflowVelocity, kFastestInflow)};
  churn.resize(volume, state.surface.up,
               state.activity.inflowFreshness() == 1.0 ? &inflow : nullptr);
  gatherSolids(vessel);
  churn.admit(solids_);
}

void ChurnSystem::gatherSolids(const Vessel& vessel) {
  const Motion& motion = vessel.state().motion;
  const Pose& pose = motion.stepEnd();
  const Sphere cavity = vessel.shape().bounds();
  const Vec3 center = pose.toWorld(cavity.center);
  world_.solids.gatherAll({.low = center - cavity.radius, .high = center + cavity.radius}, near_);
  solids_.clear();
  for (const Obstacle& solid : near_) {
    const Pose local = carried(solid.end, pose, {});
    const bool isInside = solid.kind == SolidKind::kFloating
                              ? vessel.shape().contains(local.position)
                              : vessel.intruder(solid.owner) != nullptr;
    if (!isInside) continue;
    const Twist& own = motion.velocity();
    const Vec3 speed = solid.velocity.linear - own.at(solid.end.position - pose.position);
    solids_.push_back(
        {.solid = solid.collider,
         .pose = local,
         .velocity = {.linear = pose.directionToLocal(speed),
                      .angular = pose.directionToLocal(solid.velocity.angular - own.angular)}});
  }
}

void ChurnSystem::paint(const Vessel& vessel, RenderMesh& out) const {
  const Churnable& own = requireById(churnables_, vessel.id());
  own.mesher->fill(vessel, *own.churn, world_.clock.sinceStep, world_.catalog.soluteAbsorptions(),
                   out);
}

}  // namespace decant
