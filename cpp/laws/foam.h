#pragma once

#include <algorithm>
#include <cmath>

#include "laws/medium.h"

namespace decant {

/// The share of a foam's volume that is liquid. A head of beer starts wetter and ends drier.
inline constexpr double kFoamWetness = 0.15;

/// How fast foam that carries `flow` m³/s of liquid slides down a glass, m/s. It is an estimate: a
/// tongue creeps until it is about 30 mm by 4, and then goes faster.
[[nodiscard]] inline double foamSpeed(double flow) {
  return std::clamp(flow / (kFoamWetness * 1e-4), 0.04, 0.25);
}

/// The gas that stays in a head for each volume of liquid that is poured into a drink at `speed`
/// m/s. `diameter` is that of a stream that plunges in, m, or 0 if it runs in down a wall.
///
/// A plunging stream drags air under (Bin 1993), and any stream knocks dissolved gas out. The
/// shares of those that last are estimates, by which a wall halves a fizzy drink's foam
/// (Liger-Belair and others 2010).
[[nodiscard]] inline double frothOf(const Medium& medium, double speed, double diameter,
                                    double gravity) {
  constexpr double kLastingAir = 0.12;
  constexpr double kViolentSpeed = 1.5;  // m/s
  if (medium.foamLife <= 0.0 || gravity <= 0.0) return 0.0;
  const double violence = square(speed) / (square(speed) + square(kViolentSpeed));
  const double released = medium.fizz * (0.05 + 0.6 * violence);
  if (diameter <= 0.0) return released;
  // The stream has fallen half its Froude number in diameters.
  const double froude = square(speed) / (gravity * diameter);
  const double air = 0.04 * std::pow(froude, 0.28) * std::pow(0.5 * froude, 0.4);
  return released + kLastingAir * std::min(air, 1.0) * glm::smoothstep(0.7, 1.3, speed);
}

}  // namespace decant
