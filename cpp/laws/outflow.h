#pragma once

#include <algorithm>
#include <cmath>

#include "base/vectors.h"
#include "laws/medium.h"

namespace decant {

/// Real flow over ideal flow at a sharp edge.
inline constexpr double kDischargeCoefficient = 0.62;

/// Flow over a sharp crest in m³/s for each metre of it, under `head` metres of liquid.
///
/// The lesser of the weir law, (2/3) Cd √(2g) H^1.5 (Poleni 1717), and the viscous film,
/// gH³/3ν. The first is calibrated for heads of centimetres, and the second is a scaling whose
/// factor depends on the lip, so both are estimates on a glass.
[[nodiscard]] inline double crestFlow(const Medium& medium, double head, double gravity) {
  if (head <= 0.0) return 0.0;
  const double weir = (2.0 / 3.0) * kDischargeCoefficient * head * std::sqrt(2.0 * gravity * head);
  const double film = gravity * cube(head) / (3.0 * medium.kinematicViscosity());
  return std::min(weir, film);
}

/// The share of a weir's flow that is left when the liquid beyond it stands over the crest too, at
/// `submergence` times the head (Villemonte 1947).
[[nodiscard]] inline double drownedWeirShare(double submergence) {
  return std::pow(1.0 - submergence * std::sqrt(submergence), 0.385);
}

/// Flow in m³/s through a sharp-edged opening of `area` m², `head` metres under the surface.
///
/// The lesser of Cd a √(2gH) (Torricelli 1644) and creeping flow through a round hole,
/// r³gH/3ν (Sampson 1891). Air is taken to enter freely.
[[nodiscard]] inline double orificeFlow(const Medium& medium, double area, double head,
                                        double gravity) {
  if (head <= 0.0) return 0.0;
  const double inertial = kDischargeCoefficient * area * std::sqrt(2.0 * gravity * head);
  const double creeping =
      cube(std::sqrt(area / kPi)) * gravity * head / (3.0 * medium.kinematicViscosity());
  return std::min(inertial, creeping);
}

}  // namespace decant
