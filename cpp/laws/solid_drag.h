#pragma once

#include <cmath>

#include "base/vectors.h"

// How a liquid resists a solid. Densities are in kg/m³, and viscosities in Pa·s.

namespace decant {

/// The drag on a sphere, in N for each m/s, at `speed`.
///
/// White's (1974) coefficient, 24/Re + 6/(1 + √Re) + 0.4, good to a tenth below Re 200,000. As the
/// speed falls it becomes Stokes's 3πμd.
[[nodiscard]] inline double whiteDrag(double diameter, double speed, double density,
                                      double viscosity) {
  const double reynolds = density * speed * diameter / viscosity;
  return kPi / 8.0 * viscosity * diameter *
         (24.0 + reynolds * (6.0 / (1.0 + std::sqrt(reynolds)) + 0.4));
}

/// The torque on a spinning sphere over Stokes's, πμd³Ω. It joins that to the torque of a thin
/// boundary layer, whose coefficient is 6.45/√Re (Dennis, Singh and Ingham 1980).
[[nodiscard]] inline double spinDragFactor(double radius, double spin, double density,
                                           double viscosity) {
  const double reynolds = density * spin * square(radius) / viscosity;
  return std::sqrt(1.0 + square(6.45 / (16.0 * kPi)) * reynolds);
}

/// The drag on a surface that swings in its own plane at `frequency` rad/s, in Pa for each m/s
/// (Stokes 1851).
[[nodiscard]] inline double swingingShear(double frequency, double density, double viscosity) {
  return std::sqrt(0.5 * frequency * density * viscosity);
}

/// Added mass over displaced mass along each axis, for a solid of these extents. It is exact for a
/// sphere, 1/2, and for a long cylinder, 1 sideways and 0 lengthwise; an estimate between them.
[[nodiscard]] inline Vec3 addedMassShares(const Vec3& extents) {
  const Vec3 bluntness = 1.0 / extents;
  return bluntness /
         Vec3{bluntness.y + bluntness.z, bluntness.z + bluntness.x, bluntness.x + bluntness.y};
}

}  // namespace decant
