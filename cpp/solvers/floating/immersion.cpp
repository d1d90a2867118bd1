#include "solvers/floating/immersion.h"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "geometry/solids/solid_cut.h"
#include "laws/medium.h"
#include "laws/solid_drag.h"

namespace decant {
namespace {

// The damping ratio of a bobbing body. It is an estimate of the energy that its waves and eddies
// carry off.
constexpr double kBobbingDamping = 0.2;

/// Moves each component to the axis before: (x, y, z) becomes (y, z, x).
Vec3 rotatedAxes(const Vec3& v) { return {v.y, v.z, v.x}; }

Vec3 sumOfOthers(const Vec3& v) { return rotatedAxes(v) + rotatedAxes(rotatedAxes(v)); }

/// The area of its shadow along a direction of its own frame, m².
double projectedArea(const RoundedBox& solid, const Vec3& direction) {
  const Vec3 size = 2.0 * solid.halfSize();
  const double radius = solid.radius();
  return glm::dot(rotatedAxes(size) * rotatedAxes(rotatedAxes(size)), glm::abs(direction)) +
         radius * (kPi * radius + 2.0 * size.y * glm::length(Vec2{direction.x, direction.z}));
}

/// Its surface's area, m².
double surfaceArea(const RoundedBox& solid) {
  const Vec3 size = 2.0 * solid.halfSize();
  const double radius = solid.radius();
  return 2.0 * glm::dot(size, rotatedAxes(size)) + 2.0 * kPi * radius * (2.0 * radius + size.y);
}

/// Added inertia about each axis for each kilogram displaced, m². Nothing for a round section.
Vec3 addedGyration(const Vec3& extents) {
  const Vec3 shares = addedMassShares(extents);
  const Vec3 a = rotatedAxes(extents * extents);
  const Vec3 b = rotatedAxes(a);
  const Vec3 oblong = (a - b) / (a + b);
  return (rotatedAxes(rotatedAxes(shares)) * a + rotatedAxes(shares) * b) * oblong * oblong / 3.0;
}

/// About each axis when it is wholly under, N·m for each rad/s: the shear on it, as on a sphere,
/// and the pressure on whatever stands out from its axis, as on a paddle.
Vec3 spinDragOf(const RoundedBox& solid, double spin, double density, double viscosity) {
  const Vec3 extents = solid.extents();
  const double radius = std::sqrt(surfaceArea(solid) / (4.0 * kPi));
  const double shear =
      4.0 * kPi * viscosity * radius * spinDragFactor(radius, spin, density, viscosity);
  const Vec3 arms = solid.halfSize() * solid.halfSize();
  return shear * sumOfOthers(extents * extents) +
         (0.5 * density * spin) * extents * sumOfOthers(arms * arms);
}

}  // namespace

double surfaceArea(const SolidShape& shape) {
  return surfaceArea(shape.box()) * square(std::cbrt(shape.volume() / solidVolume(shape.box())));
}

Mat3 turnedTensor(const Vec3& principal, const Quat& rotation) {
  Mat3 tensor{0.0};
  for (int i = 0; i < 3; ++i) {
    const Vec3 axis = rotation * Mat3{1.0}[i];
    tensor += glm::outerProduct(axis * principal[i], axis);
  }
  return tensor;
}

Resistance resistanceTo(const SolidShape& shape, const Quat& rotation, const Twist& slip,
                        const Immersion& wet) {
  if (!(wet.mass > 0.0)) return {};
  const RoundedBox& solid = shape.box();
  const double share = wet.volume / shape.volume();
  const double density = wet.mass / wet.volume;
  const double viscosity = std::max(wet.viscosity, Medium::kLeastViscosity);
  const Vec3 extents = solid.extents();
  const Vec3 heading = glm::conjugate(rotation) * directionOr(slip.linear, wet.up);
  const double diameter = std::sqrt(4.0 * projectedArea(solid, heading) / kPi);
  double drag = share * whiteDrag(diameter, glm::length(slip.linear), density, viscosity);
  Vec3 spinDrag = share * spinDragOf(solid, glm::length(slip.angular), density, viscosity);

  // At a surface it swings, which thins its boundary layer and makes waves.
  const Vec3 up = glm::conjugate(rotation) * wet.up;
  const Vec3 shares = addedMassShares(extents);
  const double heavingMass = wet.mass * (1.0 + glm::dot(shares, up * up));
  const double frequency = std::sqrt(wet.gravity * std::max(wet.stiffness, 0.0) / heavingMass);
  const double heaving = 2.0 * kBobbingDamping * heavingMass * frequency;
  const double shear = share * surfaceArea(solid) * swingingShear(frequency, density, viscosity);
  const Vec3 level = 1.0 - up * up;
  const Vec3 levers = level * sumOfOthers(solid.halfSize() * solid.halfSize() * level) / 3.0;
  drag += shear;
  spinDrag += shear * solidInertia(solid) + heaving * levers;

  // Added mass is split into an upright and a sideways part, with no cross term. That term comes
  // with a torque that is not modelled, and alone it would turn bobbing into drift.
  const Mat3 upright = glm::outerProduct(wet.up, wet.up);
  const Mat3 sideways = Mat3{1.0} - upright;
  return {.addedMass = sideways * turnedTensor(wet.mass * shares, rotation) * sideways +
                       upright * (heavingMass - wet.mass),
          .addedInertia = turnedTensor(wet.mass * addedGyration(extents), rotation),
          .drag = Mat3{drag} + upright * heaving,
          .spinDrag = turnedTensor(spinDrag, rotation),
          .levers = turnedTensor(levers, rotation)};
}

Immersion immerse(const LiquidQuery& liquid, const SolidShape& solid, const Pose& pose) {
  const auto [layerCount, up, gravity, openShare] = liquid.overview();
  const double footprint = std::cbrt(0.75 * solid.volume() / kPi);
  Immersion wet{.up = up, .gravity = gravity};
  Vec3 moment{0.0};
  for (std::size_t layer = 0; layer < layerCount; ++layer) {
    const SolidCut cut = solid.cut(liquid.topOf(layer, pose, 0.7 * footprint));
    if (cut.volume <= wet.volume) continue;
    const Medium& medium = liquid.mediumOf(layer);
    const double above = layer + 1 < layerCount ? liquid.mediumOf(layer + 1).density : 0.0;
    wet.mass += medium.density * (cut.volume - wet.volume);
    wet.moment += medium.density * (cut.moment - moment);
    wet.viscosity += medium.viscosity * (cut.volume - wet.volume);
    wet.stiffness += (medium.density - above) * cut.area / openShare;
    wet.volume = cut.volume;
    moment = cut.moment;
  }
  wet.moment = pose.directionToWorld(wet.moment);
  if (wet.mass > 0.0) wet.viscosity /= wet.volume;
  const Vec3 center = pose.position + (wet.mass > 0.0 ? wet.moment / wet.mass : Vec3{0.0});
  wet.flow = liquid.flowAt(center, footprint);
  return wet;
}

Immersion immerse(const Ambience& liquid, const Vec3& gravity, const SolidShape& solid,
                  const Pose& pose) {
  Immersion wet{.up = upAgainst(gravity), .gravity = glm::length(gravity)};
  if (liquid.body == kNoId) return wet;
  const SolidCut cut = solid.cut(pose.planeToLocal(liquid.surface));
  const double density = liquid.medium.density;
  wet.volume = cut.volume;
  wet.mass = density * cut.volume;
  wet.moment = pose.directionToWorld(cut.moment * density);
  wet.viscosity = liquid.medium.viscosity;
  wet.stiffness = density * cut.area;
  wet.flow.linear = liquid.flow;
  wet.normal = liquid.surface.up;
  wet.grain = liquid.grain;
  return wet;
}

[[gnu::cold]] LiquidForces forcesOn(const LiquidQuery& liquid, const SolidShape& solid,
                                    const Pose& pose, const Twist& velocity) {
  const Immersion wet = immerse(liquid, solid, pose);
  if (!(wet.mass > 0.0)) return {.centerOfBuoyancy = pose.position};

  const Twist slip{.linear = velocity.linear - wet.flow.linear,
                   .angular = velocity.angular - wet.flow.angular};
  const Resistance resistance = resistanceTo(solid, pose.rotation, slip, wet);
  const Vec3 center = pose.position + wet.moment / wet.mass;
  const Vec3 lift = liquid.liftAt(center);
  const Vec3 heading = directionOr(slip.linear, wet.up);
  return {.force = lift * wet.mass - resistance.drag * slip.linear,
          .torque = glm::cross(wet.moment, lift) - resistance.spinDrag * slip.angular,
          .lift = lift * wet.mass,
          .centerOfBuoyancy = center,
          .displacedVolume = wet.volume,
          .addedMass = glm::dot(heading, resistance.addedMass * heading)};
}

}  // namespace decant
