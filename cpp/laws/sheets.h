#pragma once

#include <algorithm>
#include <cmath>

#include "laws/medium.h"

namespace decant {

/// How fast, in m/s, the free edge of a sheet `thickness` metres thick draws in:
/// √(2σ/ρe) (Taylor 1959, Culick 1960). Thick liquids are slower than this.
[[nodiscard]] inline double sheetRetractionSpeed(const Medium& medium, double thickness) {
  return std::sqrt(2.0 * medium.surfaceTension / (medium.density * thickness));
}

/// The speed, in m/s, below which a sheet follows the lip round instead of leaving it:
/// √(σ(1 + cos θ)/ρe). A scaling; the lip's radius matters too (Duez 2010).
[[nodiscard]] inline double clingSpeed(const Medium& medium, double thickness) {
  const double adhesion = medium.surfaceTension * (1.0 + std::cos(medium.contactAngle));
  return std::sqrt(adhesion / (medium.density * thickness));
}

/// Whether liquid `thickness` metres deep stays on a wall that turns away by `angle` radians. A
/// sharp lip counts as one radian, which gives `clingSpeed`.
[[nodiscard]] inline bool followsTurn(const Medium& medium, double thickness, double speed,
                                      double angle) {
  return square(speed) * std::min(angle, 1.0) <= square(clingSpeed(medium, thickness));
}

/// How much of a jet that strikes a plane leaves in a direction along it, up to a factor (Hasson
/// and Peck 1964). `forward` is the jet's unit direction dotted with that one.
[[nodiscard]] inline double sheetFlowToward(double forward) {
  return 1.0 / square(1.0 - std::min(forward, 0.99));
}

/// Mean speed, in m/s, of a laminar film that carries `flowPerWidth` m²/s down a vertical wall:
/// (gq²/3ν)^(1/3) (Nusselt 1916).
[[nodiscard]] inline double wallFilmSpeed(const Medium& medium, double flowPerWidth,
                                          double gravity) {
  return std::cbrt(gravity * square(flowPerWidth) / (3.0 * medium.kinematicViscosity()));
}

}  // namespace decant
