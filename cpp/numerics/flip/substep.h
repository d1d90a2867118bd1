#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/grid/obstacle_tracks.h"

// On the grid, lengths are in cells and are measured from its least corner. Particles are in
// spacings, which are half as long.

namespace decant {

inline constexpr float kSpacingsInCell = 2.0F;
inline constexpr float kParticlesInCell = 8.0F;
/// A cell holds liquid if it is fuller than this, and the surface is where the fill crosses it.
inline constexpr float kHalfFull = 0.5F;
/// Particles this near a wall feel its friction.
inline constexpr float kWallLayer = 0.5F;

/// How far the grid carries a particle, at a fill. Under twice what a lone particle makes it flies
/// freely, and from there up to half full the grid takes it over by degrees.
[[nodiscard]] inline Float4 shareCarried(const Float4& fill) {
  constexpr float kFlyingFill = 0.25F;
  return clamp((fill - kFlyingFill) / (kHalfFull - kFlyingFill), 0.0F, 1.0F);
}

/// The low side of each axis, then the high. Liquid leaves by those that are true.
using OpenSides = std::array<bool, 6>;

/// What a grid keeps from one substep to the next.
struct LiquidCells {
  /// How full each cell is: the particles round its centre, divided by the number that there is
  /// room for.
  Field fill;
  Field pressure;  ///< Over the density, in cells²/s². It is 0 wherever it was not solved for.

  static void fields(auto& self, auto& visit) { visit(self.fill, self.pressure); }
};

/// What every part of one substep works with.
struct FlipSubstep {
  static constexpr double kFineTolerance = 3e-3;

  ThreadPool& threads;
  float dt;
  Vec3f fall;       ///< What gravity adds to a velocity.
  float kept;       ///< The share of its own velocity that a particle keeps.
  float viscosity;  ///< Kinematic.
  float speedLimit;
  bool isFirst;  ///< In its step.
  /// The share that it keeps of any pressure under the air's. With less, liquid parts from walls.
  float suction = 1.0F;
  double tolerance = kFineTolerance;  ///< Of the pressure. See `PressureSolver::Limits`.

  /// ν dt / Δx², or 0 if that is too little to be worth a solve.
  [[nodiscard]] float diffusion() const { return viscosity * dt > 5e-3F ? viscosity * dt : 0.0F; }

  /// What it leaves of the slip of liquid beside a smooth wall, whose stress is the viscous one or
  /// else follows the one-seventh power law (Werner and Wengle 1991). `share` is how much of that
  /// stress the grid has not applied.
  template <class Number>
  [[nodiscard]] Number keptByFriction(const Number& slip, const Number& share) const {
    using std::max, std::sqrt;
    constexpr float kPowerLaw = 0.02464F;  // 8.3^(-7/4)
    const Number viscous = viscosity / (0.5F * kWallLayer);
    const Number turbulent = kPowerLaw * sqrt(slip * sqrt(slip * viscous));
    return 1.0F / (1.0F + share * dt * max(viscous, turbulent) / kWallLayer);
  }
};

}  // namespace decant
