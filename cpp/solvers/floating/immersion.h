#pragma once

#include <glm/mat3x3.hpp>

#include "coupling/liquids.h"
#include "geometry/pose.h"
#include "geometry/solids/solid_shape.h"

namespace decant {

using Mat3 = glm::dmat3;

/// The liquid that a solid displaces, in world axes and about the solid's centre.
struct Immersion {
  double volume = 0.0;     ///< m³.
  double mass = 0.0;       ///< kg.
  Vec3 moment{0.0};        ///< That mass times its centroid, the centre of buoyancy, kg·m.
  double viscosity = 0.0;  ///< Its mean, Pa·s.
  double stiffness = 0.0;  ///< The mass that each further metre of sinking would displace, kg/m.
  Vec3 up = kUnitY;
  double gravity = 0.0;  ///< As the liquid feels it, m/s².
  Twist flow;            ///< The liquid's own velocity there.
  double grain = 0.0;    ///< See `Ambience`. It is 0 in a vessel.
  Vec3 normal{0.0};      ///< Of the surface, where there is a grain.
};

/// Exact through every layer, with each surface taken as flat across the solid.
[[nodiscard]] Immersion immerse(const LiquidQuery& liquid, const SolidShape& solid,
                                const Pose& pose);

/// The same in a particle fluid or a FLIP liquid.
[[nodiscard]] Immersion immerse(const Ambience& liquid, const Vec3& gravity,
                                const SolidShape& solid, const Pose& pose);

/// What a liquid does to a solid. In world axes.
struct LiquidForces {
  Vec3 force{0.0};   ///< Lift and drag, N.
  Vec3 torque{0.0};  ///< About the solid's centre, N·m.
  Vec3 lift{0.0};
  Vec3 centerOfBuoyancy{0.0};
  double displacedVolume = 0.0;  ///< m³.
  double addedMass = 0.0;        ///< Along its motion, or upwards at rest, kg.
};

[[nodiscard]] LiquidForces forcesOn(const LiquidQuery& liquid, const SolidShape& solid,
                                    const Pose& pose, const Twist& velocity);

/// How liquid resists a solid's motion through it, as tensors in world axes.
struct Resistance {
  Mat3 addedMass{0.0};     ///< kg.
  Mat3 addedInertia{0.0};  ///< kg·m².
  Mat3 drag{0.0};          ///< N for each m/s, at the present speed.
  Mat3 spinDrag{0.0};      ///< N·m for each rad/s, at the present spin.
  /// The waterplane's moment of area about each axis over its area, roughly, m².
  Mat3 levers{0.0};
};

/// m². That of a polyhedron is estimated from its box.
[[nodiscard]] double surfaceArea(const SolidShape& shape);

/// The tensor whose principal values lie along the axes of a thing so turned.
[[nodiscard]] Mat3 turnedTensor(const Vec3& principal, const Quat& rotation);

/// `slip` is the solid's velocity less the liquid's.
[[nodiscard]] Resistance resistanceTo(const SolidShape& shape, const Quat& rotation,
                                      const Twist& slip, const Immersion& wet);

}  // namespace decant
