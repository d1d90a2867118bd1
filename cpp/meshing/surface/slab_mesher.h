#pragma once

#include <cstdint>
#include <vector>

#include "geometry/triangulator.h"
#include "meshing/render_mesh.h"
#include "meshing/surface/cap.h"

namespace decant {

/// A surface of liquid in a vessel, ready to draw.
struct Sheet {
  Waterline waterline;
  Cap cap;
};

/// Draws one layer: the cavity's wall between two sheets, closed by their caps.
class SlabMesher {
 public:
  /// Appends it to `out`, still to be painted, and returns the volume that it encloses, m³.
  double add(const Basin& basin, const Sheet& bottom, const Sheet& top, RenderMesh& out);
  /// Moves the top of the last slab to where its cap now is.
  void moveTop(const Cap& cap, RenderMesh& out) const;
  /// Takes the last slab out again.
  void retract(RenderMesh& out) const;
  /// The triangles of the last slab's top.
  [[nodiscard]] IndexRange topIndices() const { return topIndices_; }

 private:
  /// A sheet as one end of the slab.
  struct End {
    const Sheet& sheet;
    bool isTop;
    std::uint32_t firstHemVertex = 0;
  };

  /// Returns their share of the slab's volume, measured from the height `base`.
  double addWholeTriangles(const Basin& basin, const Waterline& bottom, const Waterline& top,
                           float base, RenderMesh& out);
  void addWholeVertices(const Basin& basin, const Waterline& bottom, const Waterline& top,
                        RenderMesh& out);
  /// Returns the index of its cap's first vertex.
  std::uint32_t addEnd(End& end, const Vec3f& up, RenderMesh& out) const;
  void addClipped(const Basin& basin, std::uint32_t triangle, const End& bottom, const End& top,
                  RenderMesh& out);

  LayerSpan levels_;  ///< Of the last slab's ends, without their waves.
  std::size_t firstVertex_ = 0;
  std::size_t firstTriangle_ = 0;
  std::uint32_t firstTopVertex_ = 0;
  IndexRange topIndices_;
  std::vector<std::uint32_t> drawnIndices_;  ///< For each of the cavity's vertices.
  std::vector<std::uint32_t> polygon_;
  Loops outline_;
  Triangulator triangulator_;
};

}  // namespace decant
