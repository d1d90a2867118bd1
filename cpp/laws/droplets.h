#pragma once

#include <cmath>

#include "laws/medium.h"

// Single drops: in the air, as they strike a solid, and on it. Lengths are in metres.

namespace decant {

/// Mundo's number above which a drop splashes on a dry solid (Mundo, Sommerfeld and Tropea 1995).
inline constexpr double kSplashThreshold = 57.7;

[[nodiscard]] inline double sphereDiameter(double volume) { return std::cbrt(6.0 * volume / kPi); }

/// The share of its speed, per second, that still air takes from a drop. The drag coefficient is
/// that of Schiller and Naumann (1933), and at least 0.5 because large drops flatten.
[[nodiscard]] double airDragRate(const Medium& medium, double diameter, double speed);

/// Whether the air tears a drop apart: We > 12(1 + 1.077 Oh^1.6) (Pilch and Erdman 1987).
[[nodiscard]] bool isTornByAir(const Medium& medium, double diameter, double speed);

/// The share of a drop that is thrown off when it strikes a solid at `normalSpeed` m/s. It is 0
/// until Mundo's number, Oh Re^1.25, passes `kSplashThreshold`. How it rises from there is an
/// estimate.
[[nodiscard]] double splashedShare(const Medium& medium, double diameter, double normalSpeed);

/// The share of a drop's volume that is thrown up when it strikes liquid at `normalSpeed` m/s. It
/// is 0 until We Oh^-0.4 passes 2100 (Cossali, Coghe and Marengo 1997), and then rises from 0.4 %
/// to 8 % (Okawa, Shiraishi and Mori 2006).
[[nodiscard]] double crownShare(const Medium& medium, double diameter, double normalSpeed);

/// The diameter of a crown's droplets over that of the drop. With `crownShare`, it gives the 25
/// that Hobbs and Kezweeny (1967) counted for 3 mm of water falling 1 m.
inline constexpr double kCrownDropletShare = 0.14;

/// Mean diameter of the droplets of a splash. An estimate: a fifth of the drop's at We 1000.
[[nodiscard]] double splashDiameter(const Medium& medium, double diameter, double normalSpeed);

/// The force in N that it takes to slide a drop of `volume` m³ over a solid: σw(cos θr - cos θa)
/// (Furmidge 1962), with those angles 5° either side of the medium's.
[[nodiscard]] double pinningForce(const Medium& medium, double volume);

/// The force in N that it takes to pull a drop off a solid: σ(1 + cos θ)d. A scaling, by which
/// water hangs under glass up to the size of a drip.
[[nodiscard]] double adhesionForce(const Medium& medium, double diameter);

/// The viscous force on a sliding drop, in N for each m/s. An estimate of its size.
[[nodiscard]] inline double slidingFriction(const Medium& medium, double diameter) {
  return 160.0 * medium.viscosity * diameter;
}

}  // namespace decant
