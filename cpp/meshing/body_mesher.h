#pragma once

#include <cstdint>
#include <vector>

#include "geometry/mesh_slicer.h"
#include "geometry/triangulator.h"
#include "meshing/render_mesh.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// Draws the liquid in a vessel, in the vessel's frame: for each layer, the slab of the cavity's
/// mesh between two planes, closed at both. The planes are found on that mesh itself, so what is
/// drawn encloses the layer's volume however little there is.
class BodyMesher {
 public:
  void fill(const Vessel& vessel, Dyes dyes, RenderMesh& out);

 private:
  struct Slab {
    float bottom;
    float top;

    [[nodiscard]] bool holds(float height) const { return height >= bottom && height < top; }
  };

  void addVerticesWithin(const ClosedMesh& cavity, const Slab& slab, RenderMesh& out);
  void addWholeTriangles(const ClosedMesh& cavity, const Slab& slab, RenderMesh& out);
  /// The section at one of the slab's planes, and what that plane leaves of the triangles it cuts.
  void addCut(const ClosedMesh& cavity, const Slab& slab, bool isTop, RenderMesh& out);
  void addClipped(const Triangle& corners, const Slab& slab, RenderMesh& out) const;

  ClosedMesh heaped_;
  MeshSlicer slicer_;
  Loops loops_;
  Triangulator triangulator_;
  std::vector<std::uint32_t> drawnIndices_;  ///< For each of the cavity's vertices in the slab.
};

}  // namespace decant
