#pragma once

#include <cstdint>
#include <vector>

#include "geometry/triangulator.h"
#include "meshing/surface/cap_plan.h"
#include "meshing/surface/delaunay_mesh.h"
#include "numerics/outline.h"

namespace decant {

/// Fills any waterline, with its dents, holes and islands. Long edges are halved until the
/// triangles are even, and those that touch the wall are then cut into strips for the meniscus.
class FreeCap {
 public:
  /// `plan` has been begun. `radius` is the outline's, and `curl` the meniscus's width, or 0.
  void fill(const Loops& loops, const Vec3f& up, float radius, float curl, CapPlan& plan);

 private:
  void refine(double longest);
  /// Adds points along each edge that runs in from the wall.
  void markSpokes(float curl, CapPlan& plan);
  void addTriangle(std::uint32_t firstEdge, CapPlan& plan) const;
  [[nodiscard]] bool isOnWall(std::uint32_t point) const { return point < wallPoints_; }

  Triangulator triangulator_;
  DelaunayMesh mesh_;
  Shoreline shoreline_;
  std::size_t wallPoints_ = 0;
  std::vector<std::uint32_t> spokes_;  ///< For each edge, its added point nearest the wall, or 0.
};

}  // namespace decant
