// The part of VesselSystem that lets colliders, and other vessels, into a vessel's liquid.

#include <algorithm>

#include "solvers/vessel/stirring.h"
#include "systems/vessel/vessel_system.h"

namespace decant {
namespace {

// A solid more than this many times the size of a cavity is scenery, and is not looked for in it.
constexpr double kLargestIntruder = 10.0;
// A vessel stands in another's liquid if at least this share of what it has under the level does.
constexpr double kLeastBathShare = 0.5;

/// Whether a solid may have reached under a vessel's surface in this step.
bool mayIntrude(const Obstacle& solid, const Vessel& host, const Sphere& cavity) {
  const Vec3 gap = solid.reach.center - cavity.center;
  if (glm::dot(gap, gap) > square(solid.reach.radius + cavity.radius) || solid.owner == host.id()) {
    return false;
  }
  const Vec3 center = host.state().motion.stepEnd().toLocal(solid.reach.center);
  return host.state().surface.depthOf(center) > -solid.reach.radius &&
         solid.collider->bounds().radius < kLargestIntruder * cavity.radius;
}

Sphere cavityOf(const Vessel& vessel) {
  const auto [center, radius] = vessel.shape().bounds();
  return {.center = vessel.state().motion.stepEnd().toWorld(center), .radius = radius};
}

}  // namespace

void VesselSystem::moveImmersed(const Step& /*step*/) {
  const bool isRearranged = world_.solids.catchUp(watch_.rearrangementsSeen);
  const std::span<const Obstacle> solids = world_.solids.kinematic();
  reaches_.clear();
  moving_.clear();
  for (const Obstacle& solid : solids) {
    if (solid.isMoving()) moving_.push_back(&solid);
  }
  for (Vessel& host : vessels_) {
    const bool isQuiet = host.isAsleep() && !isRearranged;
    if (host.state().intruders.empty() && (host.layers().empty() || (isQuiet && moving_.empty()))) {
      continue;
    }
    const Sphere cavity = cavityOf(host);
    const auto disturbs = [&](const Obstacle* solid) { return mayIntrude(*solid, host, cavity); };
    if (isQuiet && std::ranges::none_of(moving_, disturbs)) continue;

    nearSolids_.clear();
    while (reaches_.size() < solids.size()) reaches_.add(solids[reaches_.size()].reach);
    reaches_.visitNear(cavity.center, cavity.radius, [&](std::size_t i) {
      if (!host.layers().empty() && disturbs(&solids[i])) nearSolids_.push_back(&solids[i]);
      return true;
    });
    if (!nearSolids_.empty() || !host.state().intruders.empty()) admitIntruders(host, isRearranged);
  }
}

void VesselSystem::admitIntruders(Vessel& host, bool isRearranged) {
  rivals_.clear();
  for (const Obstacle* solid : nearSolids_) {
    const Vessel* other = vesselOf(*solid);
    if (other != nullptr && other->shape().volume() < host.shape().volume()) {
      rivals_.push_back(other);
    }
  }

  intruders_.clear();
  Stirring stirring(host, rivals_);
  for (const Obstacle* solid : nearSolids_) {
    const Intruder* before = host.intruder(solid->owner);
    const Patches& patches = patches_.of(*solid, vesselOf(*solid));
    // Patches wider than the cavity could not tell what is in it.
    if (patches.grain > host.shape().bounds().radius) continue;
    const std::optional<Intruder> found = stirring.measure(*solid, bulkOf(*solid), patches);
    if (solid->isMoving() && (found || before != nullptr)) host.wake();
    if (!found) continue;
    intruders_.push_back(*found);
    if (!host.isAsleep()) stirring.applyTo(host, world_.settings.step);
    if (found->volume > 0.0 && (before == nullptr || before->volume == 0.0)) {
      notePlunge(host, *solid, found->center, 6.0 * stirring.bluntness());
    }
  }

  const std::vector<Intruder>& former = host.state().intruders;
  if (former.empty() && intruders_.empty()) return;
  if (isRearranged || former.size() != intruders_.size()) host.wake();
  if (host.isAsleep()) return;
  host.noteIntruders(intruders_);
  // If anything floats in it, the floating bodies' own phase does this again with those.
  immersed_.clear();
  const Pose& pose = host.state().motion.stepEnd();
  listIntruders(host, pose, immersed_);
  host.displace(query_.fillAround(host, pose, immersed_));
}

void VesselSystem::notePlunge(const Vessel& host, const Obstacle& solid, const Vec3& center,
                              double diameter) {
  const VesselState& state = host.state();
  const Pose& pose = state.motion.stepEnd();
  const Vec3 point = pose.toWorld(center + state.surface.up * state.surface.depthOf(center));
  const Vec3 flow = state.motion.velocity().at(point - pose.position);
  world_.liquids.notePlunge({.body = host.id(),
                             .solid = solid.owner,
                             .position = point,
                             .velocity = solid.velocityAt(point) - flow,
                             .flow = flow,
                             .up = state.feltUp,
                             .diameter = diameter,
                             .medium = host.layers().top().medium});
}

const Vessel* VesselSystem::vesselOf(const Obstacle& solid) const {
  return solid.kind == SolidKind::kVessel ? find(solid.owner) : nullptr;
}

ImmersedSolid VesselSystem::bulkOf(const Obstacle& solid) const {
  const Vessel* vessel = vesselOf(solid);
  return {.solid = solid.collider,
          .pose = solid.end,
          .cavity = vessel != nullptr ? &vessel->shape() : nullptr};
}

void VesselSystem::listIntruders(const Vessel& host, const Pose& hostPose,
                                 std::vector<ImmersedSolid>& immersed) const {
  if (host.state().intruders.empty()) return;
  for (const Obstacle& solid : world_.solids.kinematic()) {
    const Intruder* intruder = host.intruder(solid.owner);
    if (intruder == nullptr) continue;
    ImmersedSolid& added = immersed.emplace_back(bulkOf(solid));
    added.pose = carried(solid.end, host.state().motion.stepEnd(), hostPose);
    added.share = intruder->share;
  }
}

double VesselSystem::displacedAt(Id body, const Plane& level, double /*density*/) const {
  const Vessel& host = get(body);
  immersed_.clear();
  listIntruders(host, host.state().motion.stepEnd(), immersed_);
  double volume = 0.0;
  for (const ImmersedSolid& each : immersed_)
    volume += each.cutBelow(each.pose.planeToLocal(level)).volume;
  return volume;
}

void VesselSystem::transfer(const Step& step) {
  for (Vessel& vessel : vessels_) {
    if (!vessel.state().bath.exists()) continue;
    const Vessel* host = find(vessel.state().bath.host);
    const Intruder* itself = host != nullptr ? host->intruder(vessel.id()) : nullptr;
    if (itself != nullptr && itself->share >= kLeastBathShare) continue;
    vessel.standIn({});
    vessel.wake();
  }
  for (Vessel& host : vessels_) {
    for (const Intruder& intruder : host.state().intruders) {
      Vessel* inner = intruder.share >= kLeastBathShare ? find(intruder.solid) : nullptr;
      if (inner != nullptr && !(inner->isAsleep() && host.isAsleep()))
        flood(*inner, host, step.time);
    }
  }
}

void VesselSystem::flood(Vessel& inner, Vessel& host, double time) {
  const Pose& pose = inner.state().motion.stepEnd();
  const Plane surface = host.state().motion.stepEnd().planeToWorld(host.state().surface);
  inner.standIn({.host = host.id(), .surface = pose.planeToLocal(surface)});
  for (std::size_t opening = 0; opening < inner.openingCount(); ++opening) {
    const auto [sill, volume] = inner.floodThrough(opening, host, world_.settings.step);
    if (volume == 0.0) continue;
    Vessel& from = volume > 0.0 ? host : inner;
    const Vec3 point = pose.toWorld(sill);
    const std::optional<Cover> cover =
        from.coverAt(from.state().motion.stepEnd().toLocal(point), 0.0);
    if (!cover) continue;
    receive((volume > 0.0 ? inner : host).id(), from.drawFrom(*cover, std::abs(volume)),
            {.source = from.id(),
             .position = point,
             .velocity = inner.state().motion.velocity().linear,
             .time = time});
  }
}

}  // namespace decant
