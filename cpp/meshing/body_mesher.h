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
  };

  void addWalls(const ClosedMesh& cavity, const Slab& slab, RenderMesh& out);
  void addClipped(const ClosedMesh& cavity, const Triangle& corners, const Slab& slab,
                  RenderMesh& out);
  void addCap(float height, bool facingUp, RenderMesh& out);
  std::uint32_t indexOf(const ClosedMesh& cavity, std::uint32_t vertex, RenderMesh& out);

  ClosedMesh heaped_;
  MeshSlicer slicer_;
  Loops loops_;
  Triangulator triangulator_;
  std::vector<std::uint32_t> drawnIndices_;  ///< For each vertex of the cavity.
};

}  // namespace decant
