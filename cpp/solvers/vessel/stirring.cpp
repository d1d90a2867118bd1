#include "solvers/vessel/stirring.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solvers/vessel/hydrostatics.h"

namespace decant {
namespace {

// Of a flat plate that is pushed face on (Hoerner 1965). A spoon is much like one.
constexpr double kPlateDrag = 1.17;
// A point over the cavity is tried this share of the cavity's size under its top.
constexpr double kUnderTop = 1e-3;
constexpr double kTallestHeap = 5e-3;  // m

/// Whether a box, at a pose in the frame of another, lies wholly beyond one of that one's sides.
bool isBeside(const Box<Vec3>& box, const Pose& pose, const Box<Vec3>& other, double margin) {
  const Vec3 half = 0.5 * (box.high - box.low);
  const Vec3 center = pose.toWorld(box.low + half);
  const Vec3 reach = glm::abs(pose.directionToWorld({half.x, 0.0, 0.0})) +
                     glm::abs(pose.directionToWorld({0.0, half.y, 0.0})) +
                     glm::abs(pose.directionToWorld({0.0, 0.0, half.z})) + margin;
  return !other.overlaps({.low = center - reach, .high = center + reach});
}

}  // namespace

std::optional<Intruder> Stirring::measure(const Obstacle& solid, const ImmersedSolid& bulk,
                                          const Patches& patches) {
  const VesselState& state = host_.state();
  const Pose& hostPose = state.motion.stepEnd();
  const Pose pose{.position = hostPose.toLocal(solid.end.position),
                  .rotation = glm::conjugate(hostPose.rotation) * solid.end.rotation};
  const Plane surface = pose.planeToLocal(state.surface);
  // Most solids that are near only stand next to it. The margin allows for a heap over its rim.
  const double margin = host_.isBrimming() ? kTallestHeap : 0.0;
  if (isBeside(patches.box, pose, host_.cavityBox(), margin)) return std::nullopt;
  const Twist& vessel = state.motion.velocity();
  const Twist velocity{
      .linear = hostPose.directionToLocal(solid.velocityAt(hostPose.position) - vessel.linear),
      .angular = hostPose.directionToLocal(solid.velocity.angular - vessel.angular)};
  solid_ = solid.owner;
  top_ = host_.shape().heightsAlong(state.surface.up).high;
  grain_ = patches.grain;
  spin_ = state.waves.spin() - glm::dot(vessel.angular, state.feltUp);
  torque_ = grip_ = wetArea_ = slipping_ = 0.0;
  pushed_ = drawn_ = {};

  bool isMeasured = false;
  double under = 0.0;
  double inside = 0.0;
  Vec3 moment{0.0};
  for (const Patch& patch : patches.all) {
    const double depth = surface.depthOf(patch.point);
    if (depth < -grain_) continue;
    under += patch.area;
    const Vec3 point = pose.toWorld(patch.point);
    if (!isInLiquidSpace(point)) continue;
    if (!std::exchange(isMeasured, true)) bluntness_ = bulk.volume() / patches.area;
    // A tray that a glass is sunk a little into has its skin in the cavity, but not its body.
    const Vec3 normal = pose.directionToWorld(patch.normal);
    if (!isInLiquidSpace(point - normal * bluntness_)) continue;
    inside += patch.area;
    moment += (point - state.surface.up * std::max(-depth, 0.0)) * patch.area;
    const double wet = std::clamp(0.5 + depth / grain_, 0.0, 1.0);
    wetArea_ += wet * patch.area;
    addPatch({.point = point, .normal = normal, .area = wet * patch.area}, velocity.at(point),
             depth);
  }
  if (inside == 0.0) return std::nullopt;
  return Intruder{.solid = solid.owner,
                  .share = inside / under,
                  .volume = inside / under * bulk.cutBelow(surface).volume,
                  .center = moment / inside,
                  .area = wetArea_};
}

bool Stirring::isInLiquidSpace(const Vec3& point) const {
  const Shape& cavity = host_.shape();
  const Sphere bounds = cavity.bounds();
  const Vec3& up = host_.state().surface.up;
  const Vec3 lowered =
      point - up * std::max(glm::dot(up, point) - top_ + kUnderTop * bounds.radius, 0.0);
  const Vec3 arm = lowered - bounds.center;
  if (glm::dot(arm, arm) > square(bounds.radius) || !cavity.contains(lowered)) return false;
  const Vec3 inWorld = host_.state().motion.stepEnd().toWorld(point);
  return std::ranges::none_of(rivals_, [&](const Vessel* rival) {
    return rival->id() != solid_ &&
           rival->shape().contains(rival->state().motion.stepEnd().toLocal(inWorld));
  });
}

void Stirring::addPatch(const Patch& patch, const Vec3& velocity, double depth) {
  const VesselState& state = host_.state();
  const ModeSet* modes = state.waves.freeModes();
  if (modes == nullptr) return;
  const Vec3 round = glm::cross(state.surface.up, patch.point - modes->frame.center);
  const Vec3 slip = velocity - round * spin_;
  slipping_ += patch.area * glm::dot(slip, slip);
  const double flow = patch.area * glm::dot(patch.normal, slip);

  // Pressure on the side that faces the flow, and Stokes's shear as on a sphere of this area.
  const Medium& medium = state.layers.top().medium;
  const double drag = 0.5 * kPlateDrag * medium.density * std::max(flow, 0.0) +
                      0.7 * medium.viscosity * patch.area / grain_;
  torque_ += drag * glm::dot(round, slip);
  grip_ += drag * glm::dot(round, round);

  // A sheet pushes and draws at one place, so each side is taken to act a little way out.
  const double felt = flow * std::exp(-state.waves.fadeRate() * std::max(depth, 0.0));
  Source& source = felt > 0.0 ? pushed_ : drawn_;
  source.flow += felt;
  source.moment += (patch.point + patch.normal * (0.5 * grain_)) * felt;
}

void Stirring::applyTo(Vessel& host, double dt) const {
  // A solid's wake is as fast as the solid, but one of less than this area fills only part of a
  // pool.
  const double ample = 0.1 * square(std::cbrt(host.layers().volume()));
  host.agitate(std::sqrt(slipping_ / std::max(wetArea_, ample)));
  Waves& waves = host.waves();
  const ModeSet* modes = waves.freeModes();
  if (modes == nullptr || host_.isBrimming()) return;
  // The drag is implicit, so that a spoon in honey cannot overshoot.
  const double inertia = liquidMass(host_) * modes->meanSquareArm;
  waves.addSpin(torque_ * dt / (inertia + grip_ * dt));
  for (const Source& source : {pushed_, drawn_}) {
    if (source.flow == 0.0) continue;
    waves.heap(source.moment / source.flow, source.flow * dt, 0.0, host_.layers());
  }
}

}  // namespace decant
