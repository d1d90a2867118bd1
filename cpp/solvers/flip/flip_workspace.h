#pragma once

#include <vector>

#include "numerics/flip/liquid_flow.h"
#include "solvers/flip/particle_mover.h"

namespace decant {

/// What follows from a FLIP liquid's state, and scratch. Its parts point to each other.
struct FlipWorkspace {
  FlipWorkspace(const GridFrame& frame, const OpenSides& sides)
      : solids(frame, sides),
        lattices(frame.grid()),
        flow(frame.grid(), solids, lattices),
        mover(frame, sides, solids, lattices) {}

  SolidField solids;
  Lattices lattices;
  LiquidFlow flow;
  ParticleMover mover;
  std::vector<GridObstacle> obstacles;  ///< As they move in the substep in hand.
};

}  // namespace decant
