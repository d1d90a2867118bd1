#pragma once

#include "laws/medium.h"

namespace decant {

/// A liquid that wets perfectly would spread for ever; a real floor's roughness stops it. m.
inline constexpr double kThinnestFilm = 1e-4;

/// Depth in metres at which a wide puddle stops spreading: 2ℓ sin(θ/2), with ℓ = √(σ/ρg) the
/// capillary length. It is also the head that a dry edge holds back. Needs `gravity` > 0.
[[nodiscard]] double puddleDepth(const Medium& medium, double gravity);

/// Radius in metres of `volume` m³ at rest on a level floor: a spherical cap while it is small,
/// and a disc of `puddleDepth` once it is wide.
[[nodiscard]] double restingRadius(const Medium& medium, double volume, double gravity);

/// How fast, in m/s, inertia lets the edge of a layer `depth` metres deep advance: √(2gh).
[[nodiscard]] double frontSpeed(double depth, double gravity);

/// A puddle's radius `dt` seconds on. It follows R = 0.894 (gV³t/3ν)^(1/8) (Huppert 1982), no
/// faster than `frontSpeed`, up to `restingRadius`. It never shrinks: the edge stays pinned.
[[nodiscard]] double spreadRadius(const Medium& medium, double volume, double radius,
                                  double gravity, double dt);

}  // namespace decant
