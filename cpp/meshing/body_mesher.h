#pragma once

#include <array>
#include <optional>
#include <span>

#include "geometry/mesh_slicer.h"
#include "meshing/render_mesh.h"
#include "meshing/surface/cutouts.h"
#include "meshing/surface/slab_mesher.h"
#include "solvers/vessel/meniscus.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// All that the drawing of one still liquid follows from, besides its vessel's shape. Vessels that
/// agree in both can share one drawing.
struct Likeness {
  Vec3 up{0.0};
  double bulk = 0.0;
  double gravity = 0.0;
  double contactAngle = 0.0;
  DrawnLayer layer;
  DrawnSurface surface;
};

/// Nothing unless it holds one layer, with no waves, foam or film, and nothing stands in that.
[[nodiscard]] std::optional<Likeness> likenessOf(const Vessel& vessel, Dyes dyes);

/// Draws the liquid in a vessel, in the vessel's frame: for each layer, the slab of the cavity's
/// mesh between two wavy surfaces, closed at both. Their levels are found on that mesh itself, so
/// what is drawn encloses the layer's volume however little there is. The top layer's slab takes
/// in its foam as well.
class BodyMesher {
 public:
  /// `sinceStep` is how long ago the last step ended, s. `guests` stand in its liquid.
  void fill(const Vessel& vessel, std::span<const Guest> guests, double sinceStep, Dyes dyes,
            RenderMesh& out);

  bool drawsWaves = true;

 private:
  /// What a layer's top should be.
  struct Top {
    float level;  ///< Of the plane that would hold the layer.
    Relief relief;
    Meniscus meniscus;
  };

  /// Draws a slab on `bottom_` that holds `volume`, or nothing and returns false.
  [[nodiscard]] bool addShapedSlab(const Basin& basin, const Top& top, double volume,
                                   RenderMesh& out);
  double addSlab(const Basin& basin, const Top& top, float level, RenderMesh& out);

  ClosedMesh heaped_;
  MeshSlicer slicer_;
  MeniscusFitter menisci_;
  CapMaker caps_;
  SlabMesher slabs_;
  Cutouts cutouts_;
  Sheet ground_;  ///< Under everything.
  std::array<Sheet, 2> sheets_;
  const Sheet* bottom_ = nullptr;
  Sheet* top_ = nullptr;
};

}  // namespace decant
