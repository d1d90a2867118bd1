#pragma once

#include "geometry/mesh_slicer.h"
#include "numerics/modes/cut_laplacian.h"
#include "numerics/modes/mode_set.h"
#include "numerics/modes/potential_ritz.h"

namespace decant {

/// Finds the sloshing modes of the liquid in any closed mesh. The result depends on the arguments
/// alone. It is large, and reuses its storage from solve to solve.
class ModeSolver {
 public:
  void solve(const ClosedMesh& cavity, const Plane& surface, ModeSet& out);

 private:
  /// Lays a frame and a grid over `outline_`. False if that encloses nothing.
  [[nodiscard]] bool layOut(const Vec3& up, ModeSet& out) const;
  void integrate(double height, double depth, ModeSet& out);
  void measure(const std::array<PotentialRitz::Result, kModeCount>& results, ModeSet& out) const;

  MeshSlicer slicer_;
  Loops outline_;
  Loops slice_;
  SectionRule rule_;
  CutLaplacian laplacian_;
  PotentialRitz ritz_;
};

}  // namespace decant
