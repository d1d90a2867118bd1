#pragma once

#include "solvers/smoke/substep.h"

// The two ways to carry and diffuse the velocity. Neither adds forces or pressure.

namespace decant {

/// Stam (1999): semi-Lagrangian advection, then implicit viscosity. Bounded at any step.
void stepMomentumStably(const Substep& step);

/// Harlow and Welch (1965): central differences, forward in time.
void stepMomentumExplicitly(const Substep& step);

/// The longest step at which that is stable, s. `speed` is the greatest sum of components, m/s.
[[nodiscard]] double longestExplicitStep(const GridFrame& frame, double kinematicViscosity,
                                         double speed);

}  // namespace decant
