#pragma once

#include <span>
#include <vector>

#include "geometry/obstacle.h"
#include "solvers/common/flight.h"
#include "solvers/common/outlet.h"
#include "solvers/puddle/puddle.h"

// A puddle on a collider, which has edges and may move.

namespace decant {

/// One step's flow over an edge.
struct Runoff {
  Id puddle = kNoId;
  Outlet outlet;
};

/// Moves a puddle to where its ledge is now.
void carry(Puddle& puddle, const Pose& ledgePose);

/// Feels along each spoke as far as the puddle has spread, for an edge or a bank of the `ground`.
void survey(Puddle& puddle, std::span<const Obstacle> ground);

/// Lets liquid run over the edges that the puddle has reached, as over a weir. Returns whether any
/// did.
bool runOff(Puddle& puddle, const Obstacle& ledge, double gravity, double dt,
            std::vector<Runoff>& runoffs);

/// Turns all of a puddle into drops, for when its ledge has tipped or gone.
void dissolve(Puddle& puddle, const Vec3& velocity, std::vector<Arrival>& arrivals);

}  // namespace decant
