#pragma once

#include "solvers/floating/floating_body.h"
#include "solvers/floating/immersion.h"

namespace decant {

/// The pose after moving evenly for `seconds`, which may be negative.
[[nodiscard]] Pose drifted(const Pose& pose, const Twist& velocity, double seconds);

/// A body as the solver sees it within one step. The liquid's drag and the surface's stiffness are
/// added to its mass, which treats them implicitly. So the step is stable at any viscosity, and
/// contacts feel the liquid too.
struct Mover {
  Vec3 center{0.0};
  Twist velocity;
  Twist arrival;  ///< Its velocity before this step's forces.
  Twist push;     ///< Moves it out of overlaps, and is then forgotten so that it adds no energy.
  Mat3 inverseMass{0.0};
  Mat3 inverseInertia{0.0};
  Twist flow;
  Mat3 drag{0.0};
  Mat3 spinDrag{0.0};
  double grain = 0.0;  ///< See `Immersion`.

  /// Applies weight, lift and drag for `dt` seconds, and notes in `body` the liquid that it met.
  [[nodiscard]] static Mover from(FloatingBody& body, const Immersion& wet, const Vec3& gravity,
                                  double dt);

  /// Moves the body.
  void finish(FloatingBody& body, double dt) const;
  /// Whether it is slow because its forces balance, and not because the liquid is thick.
  [[nodiscard]] bool isQuiet(const FloatingBody& body, double gravity) const;
};

/// A body slower than this is at rest in liquid whose particles are `grain` metres apart, m/s.
[[nodiscard]] double quietSpeedAmong(double grain, double gravity);

/// Changes its velocity by an impulse in N·s at a point of the world.
void strike(FloatingBody& body, const Vec3& impulse, const Vec3& point);

}  // namespace decant
