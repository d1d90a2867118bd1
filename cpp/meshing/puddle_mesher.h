#pragma once

#include <cstddef>

#include "meshing/render_mesh.h"
#include "meshing/unit_circle.h"
#include "solvers/puddle/puddle.h"

namespace decant {

/// Draws the top of a puddle: flat, rounded down at an edge that wanders a little from the circle.
class PuddleMesher {
 public:
  /// `ledgePose` is where the collider that carries it is drawn.
  void fill(const Puddle& puddle, const Pose& ledgePose, Dyes dyes, RenderMesh& out) const;

 private:
  static constexpr std::size_t kSides = 2 * Puddle::kSpokes;
  using Circle = UnitCircle<kSides>;

  Circle circle_;
};

}  // namespace decant
