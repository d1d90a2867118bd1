#pragma once

#include "solvers/smoke/substep.h"

// Semi-Lagrangian advection (Stam 1999). At second order it is corrected as MacCormack's scheme is
// (Selle, Fedkiw, Kim, Liu and Rossignac 2008), and held within the values that it came from, so it
// makes no new extreme at any step.

namespace decant {

/// Carries a field with the gas, never through a solid, while it decays at `rate` per second.
/// Clear air that nothing can reach at `topSpeeds`, in m/s along each axis, costs nearly nothing.
void advectCarried(const Substep& step, Carried& carried, double rate, const Vec3& topSpeeds);

/// Advects the velocity by itself, into `scratch.components`.
void advectVelocity(const Substep& step);

}  // namespace decant
