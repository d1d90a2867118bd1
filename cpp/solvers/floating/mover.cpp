#include "solvers/floating/mover.h"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <utility>

namespace decant {
namespace {

constexpr double kFastest = 1000.0;  // m/s
// Contacts are straight lines within a step, which holds only for a small turn. rad.
constexpr double kMostTurn = 0.5;
// The arm of the torque that resists rolling, over the radius. An estimate for a wet, hard floor.
constexpr double kRollingResistance = 0.02;
// A body is quiet when it moves by less than this share of its size in a second, and slower than
// this speed.
constexpr double kQuietRate = 0.02;   // 1/s
constexpr double kQuietSpeed = 2e-3;  // m/s
// The drag on a quiet body is under this share of its weight. That bounds the error in its draft
// when it sleeps.
constexpr double kQuietImbalance = 2e-4;

/// The spin that keeps the angular momentum, and the energy, of a body that has turned.
Vec3 precessed(const SolidShape& solid, const Vec3& spin, const Quat& from, const Quat& to) {
  const Vec3 inertia = solid.inertia();
  const Vec3 before = glm::conjugate(from) * spin;
  const Vec3 after = (glm::conjugate(to) * (from * (inertia * before))) / inertia;
  const double energy = glm::dot(after, inertia * after);
  if (!(energy > 0.0)) return spin;
  return to * after * std::sqrt(glm::dot(before, inertia * before) / energy);
}

}  // namespace

Pose drifted(const Pose& pose, const Twist& velocity, double seconds) {
  Pose moved{.position = pose.position + velocity.linear * seconds, .rotation = pose.rotation};
  const double rate = glm::length(velocity.angular);
  if (rate * seconds == 0.0) return moved;
  const double half = 0.5 * rate * seconds;
  const Quat turn{std::cos(half), velocity.angular * (std::sin(half) / rate)};
  moved.rotation = glm::normalize(turn * pose.rotation);
  return moved;
}

Mover Mover::from(FloatingBody& body, const Immersion& wet, const Vec3& gravity, double dt) {
  const Quat& rotation = body.pose.rotation;
  const Twist slip{.linear = body.velocity.linear - wet.flow.linear,
                   .angular = body.velocity.angular - wet.flow.angular};
  const Resistance liquid = resistanceTo(body.solid, rotation, slip, wet);

  // Treating the surface's spring as this much mass keeps it stable without damping it.
  const double spring = wet.gravity * std::max(wet.stiffness, 0.0) * square(dt);
  const Mat3 carried = liquid.addedMass + glm::outerProduct(wet.up * (0.5 * spring), wet.up);
  // Liquid that it has newly set moving took momentum from it (von Kármán 1929).
  const double entered = wet.mass > body.displacedMass ? 1.0 - body.displacedMass / wet.mass : 0.0;
  const Mat3 braking = liquid.drag * dt + liquid.addedMass * entered;
  const Mat3 inertia = turnedTensor(body.mass * body.solid.inertia(), rotation);
  Mover mover{.center = body.pose.position,
              .velocity = body.velocity,
              .arrival = body.velocity,
              .inverseMass = glm::inverse(Mat3{body.mass} + carried + liquid.drag * dt),
              .inverseInertia = glm::inverse(inertia + liquid.addedInertia +
                                             liquid.levers * spring + liquid.spinDrag * dt),
              .flow = wet.flow,
              .drag = liquid.drag,
              .spinDrag = liquid.spinDrag,
              .grain = wet.grain};

  // Pressure gives the body the impulse that it would have given the displaced liquid. That is
  // buoyancy, in liquid that may itself be accelerating.
  const Vec3 gained = wet.flow.linear - body.flow;
  const Vec3 lift = gained - gravity * dt;
  mover.velocity.linear += mover.inverseMass * (gravity * (body.mass * dt) + lift * wet.mass +
                                                carried * gained - braking * slip.linear);
  // Among particles the surface and the flow are read apart, and any mismatch would spin a ball.
  const Vec3 righting = wet.grain > 0.0 ? wet.normal * glm::dot(lift, wet.up) : lift;
  Vec3& spin = mover.velocity.angular;
  spin += mover.inverseInertia *
          (glm::cross(wet.moment, righting) - liquid.spinDrag * slip.angular * dt);
  // A light body gives way, and so takes less of a blow than a fixed one would.
  const Blow blow = std::exchange(body.blow, {});
  const double taken = 1.0 / (1.0 + blow.mass / (body.mass + 0.5 * wet.mass));
  mover.velocity.linear += mover.inverseMass * blow.momentum.linear * taken;
  spin += mover.inverseInertia * blow.momentum.angular * taken;

  double pressing = 0.0;
  for (const CachedContact& cached : body.cachedContacts) pressing += glm::length(cached.impulse);
  spin -= atMost(spin, kRollingResistance * body.solid.box().radius() * pressing *
                           glm::length(mover.inverseInertia * directionOr(spin, kUnitY)));

  body.flow = wet.flow.linear;
  body.displacedMass = wet.mass;
  body.displacedVolume = wet.volume;
  return mover;
}

void Mover::finish(FloatingBody& body, double dt) const {
  const double fastestSpin =
      body.solid.cornerArm() == 0.0 ? kFastest / body.solid.reach() : kMostTurn / dt;
  const Twist kept{.linear = atMost(velocity.linear, kFastest),
                   .angular = atMost(velocity.angular, fastestSpin)};
  const Quat from = body.pose.rotation;
  body.pose = drifted(
      body.pose, {.linear = kept.linear + push.linear, .angular = kept.angular + push.angular}, dt);
  body.velocity = {.linear = kept.linear,
                   .angular = precessed(body.solid, kept.angular, from, body.pose.rotation)};
}

bool Mover::isQuiet(const FloatingBody& body, double gravity) const {
  const double reach = body.solid.reach();
  if (grain > 0.0) {
    return glm::length(velocity.linear) + glm::length(velocity.angular) * reach <
           quietSpeedAmong(grain, gravity);
  }
  const double slowest = std::min(kQuietRate * body.solid.leastExtent(), kQuietSpeed);
  const double slightest = kQuietImbalance * body.mass * std::max(gravity, 1e-3);
  const auto isQuietIn = [&](const Twist& frame) {
    const Vec3 speed = velocity.linear + push.linear - frame.linear;
    const Vec3 spin = velocity.angular + push.angular - frame.angular;
    return glm::length(speed) + glm::length(spin) * reach < slowest &&
           glm::length(drag * speed) + glm::length(spinDrag * spin) / reach < slightest;
  };
  return isQuietIn({}) || isQuietIn(flow);
}

double quietSpeedAmong(double grain, double gravity) {
  // Particles never quite stop while a body stirs them, and nor would it among them.
  constexpr double kQuietFroude = 0.02;
  return kQuietFroude * std::sqrt(gravity * grain);
}

void strike(FloatingBody& body, const Vec3& impulse, const Vec3& point) {
  const Mat3 inverseInertia = turnedTensor(1.0 / body.solid.inertia(), body.pose.rotation);
  const Vec3 gain = impulse / body.mass;
  body.velocity.linear = atMost(body.velocity.linear + gain, kFastest);
  body.velocity.angular += inverseInertia * glm::cross(point - body.shown.position, gain);
}

}  // namespace decant
