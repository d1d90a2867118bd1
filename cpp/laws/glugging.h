#pragma once

#include <algorithm>
#include <cmath>

#include "laws/medium.h"

// Liquid that leaves a vessel by the opening through which the air has to enter.

namespace decant {

/// The mean flow in m³/s through a flooded opening, whatever the head.
///
/// The lesser of (π/12)√(gd⁵) (Clanet and Searby 2004) and what a bubble displaces as it creeps up
/// a tube at 0.01 gd²/ν (White and Beardmore 1962). It is 0 where surface tension keeps the
/// interface from turning over, under 3.68 capillary lengths across (Maxwell 1876).
[[nodiscard]] inline double glugFlow(const Medium& medium, double diameter, double gravity) {
  const double weight = medium.density * gravity * square(diameter);
  if (weight <= square(3.68) * medium.surfaceTension) return 0.0;
  const double inertial = std::sqrt(gravity * diameter) / 3.0;
  const double creeping = 0.01 * gravity * square(diameter) / medium.kinematicViscosity();
  return 0.25 * kPi * square(diameter) * std::min(inertial, creeping);
}

/// The air in one glug, m³. An estimate: a ball 1.26 times as wide as the opening, which makes a
/// wine bottle glug about six times a second.
[[nodiscard]] inline double glugVolume(double diameter) { return kPi / 3.0 * cube(diameter); }

}  // namespace decant
