#pragma once

#include <algorithm>
#include <cmath>

#include "laws/medium.h"

// What liquids such as honey do that water does not. Lengths are in metres.

namespace decant {

/// Whether viscosity rules its threads and films over the first few millimetres, (ν²/g)^⅓. That is
/// so of glycerol and honey, and not of oil or syrup.
[[nodiscard]] inline bool isThick(const Medium& medium) {
  constexpr double kLeast = 3e-4;  // m²/s
  return medium.viscosity > kLeast * medium.density;
}

/// The film that is left on a solid that comes out at `speed` m/s: the lesser of 0.94 ℓ Ca^⅔
/// (Landau and Levich 1942) and 0.8 √(νU/g) (Derjaguin 1943). Needs `gravity` > 0.
[[nodiscard]] inline double draggedFilm(const Medium& medium, double speed, double gravity) {
  const double length = std::sqrt(medium.kinematicViscosity() * speed / gravity);
  if (medium.surfaceTension <= 0.0) return 0.8 * length;
  const double capillary = medium.viscosity * speed / medium.surfaceTension;
  return length * std::min(0.94 * std::cbrt(std::sqrt(capillary)), 0.8);
}

/// The share of a film that drains off in `dt` seconds, given its mean thickness and its height.
/// At x under its top it is √(νx/gt) thick (Jeffreys 1930).
[[nodiscard]] inline double drainedShare(const Medium& medium, double thickness, double height,
                                         double gravity, double dt) {
  const double overAge =
      2.25 * gravity * square(thickness) / (medium.kinematicViscosity() * height);
  return 1.0 - 1.0 / std::sqrt(1.0 + overAge * dt);
}

/// The time in which a tilted surface of this area levels by a factor of e, s: as a deep pool does
/// (Stokes flow) and then as a thin one does (lubrication). Needs `gravity` > 0.
[[nodiscard]] inline double levelingTime(double kinematicViscosity, double area, double depth,
                                         double gravity) {
  const double wavenumber = 1.84 * std::sqrt(kPi / area);
  return kinematicViscosity / gravity *
         (2.0 * wavenumber + 3.0 / (square(wavenumber) * cube(depth)));
}

/// How fast a thread coils where it lands with this radius, rad/s: the faster of the gravitational
/// and the inertial regime (Ribe 2004). The two factors are approximate.
[[nodiscard]] inline double coilingRate(const Medium& medium, double flow, double radius,
                                        double gravity) {
  const double viscosity = medium.kinematicViscosity();
  return std::max(0.5 * std::pow(gravity * cube(flow) / viscosity, 0.25) / square(radius),
                  0.18 * std::cbrt(flow / (viscosity * radius)) * flow / cube(radius));
}

}  // namespace decant
