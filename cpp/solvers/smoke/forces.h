#pragma once

#include "solvers/smoke/substep.h"

namespace decant {

/// Accelerates the gas by buoyancy and vorticity confinement (Fedkiw, Stam and Jensen 2001).
///
/// Buoyancy is Boussinesq's: gravity × (smoke density / air density − warmth / ambient
/// temperature), which holds while both ratios are small.
void applyForces(const Substep& step, const Vec3& gravity);

/// Lets a source act for one step. Its edge is one cell wide, and it is at least a cell across.
void applySource(const Substep& step, const SmokeSource& source);

}  // namespace decant
