#pragma once

#include <cstddef>

#include "meshing/render_mesh.h"
#include "meshing/unit_circle.h"
#include "solvers/puddle/puddles.h"

namespace decant {

/// Draws the top of a puddle: flat, rounded down at an edge that wanders a little from the circle.
class PuddleMesher {
 public:
  void fill(const Puddle& puddle, Dyes dyes, RenderMesh& out) const;

 private:
  static constexpr std::size_t kSides = 64;
  using Circle = UnitCircle<kSides>;

  Circle circle_;
};

}  // namespace decant
