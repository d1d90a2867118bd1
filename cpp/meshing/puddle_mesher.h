#pragma once

#include "meshing/render_mesh.h"
#include "meshing/unit_circle.h"
#include "solvers/puddle/puddle.h"

namespace decant {

/// Draws the top of a puddle: flat, rounded down at an edge that wanders a little from the circle.
class PuddleMesher {
 public:
  /// Adds it to any puddles that `out` has. `ledgePose` is where its collider is drawn.
  void fill(const Puddle& puddle, const Pose& ledgePose, Dyes dyes, RenderMesh& out) const;

 private:
  UnitCircle<Puddle::kSpokes> coarse_;
  UnitCircle<2 * Puddle::kSpokes> fine_;
};

}  // namespace decant
