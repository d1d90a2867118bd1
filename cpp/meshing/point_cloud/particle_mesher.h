#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "meshing/point_cloud/column_depths.h"
#include "meshing/point_cloud/site_map.h"
#include "meshing/point_cloud/tile_field.h"
#include "meshing/render_mesh.h"
#include "numerics/particle_walls.h"

namespace decant {

/// Wraps particles in one closed, smooth surface. It knows only where they are, so it serves any
/// solver whose particles each stand for a cube of liquid.
///
/// The surface keeps a fixed distance from the weighted mean of the particles nearby (Zhu and
/// Bridson 2005), and is meshed as a surface net (Gibson 1998), a tile of the grid at a time. So
/// the cost follows the liquid, however far it is scattered.
class ParticleMesher {
 public:
  /// `positionOf(particle)` is in `frame`, whose unit is the side of that cube.
  void fill(const auto& particles, const auto& positionOf, const LocalFrame& frame,
            const Look& look, RenderMesh& out) {
    cellsInSpacing_ = std::size(particles) > kMostFinelyMeshed ? 1.0F : 1.5F;
    points_.clear();
    for (const auto& particle : particles)
      points_.push_back(toLanes(positionOf(particle) * cellsInSpacing_, 1.0F));
    if (points_.empty()) return;
    wrap(out);
    finish(frame, look, out);
  }
  /// The same, coarsely, from points whose last lane is how many particles each stands for. The
  /// surface lies flat against the sides of `walls`, which may be infinite.
  void fillMerged(std::span<const Float4> points, const Box<Vec3f>& walls, const LocalFrame& frame,
                  const Look& look, RenderMesh& out);

 private:
  static constexpr std::size_t kMostFinelyMeshed = 20'000;
  /// Along each side of a tile. Two layers of them are shared with the next.
  static constexpr int kNodes = TileField::kNodes;
  static constexpr int kTileStride = kNodes - 2;

  struct Tile {
    glm::ivec3 corner;  ///< Its first node.
    std::uint32_t lastMember;
  };
  struct Member {
    std::uint32_t point;
    std::uint32_t earlier;
  };

  void wrap(RenderMesh& out);
  void pressAgainst(int axis, float wall, float outward, RenderMesh& out);
  void finish(const LocalFrame& frame, const Look& look, RenderMesh& out);
  void sortIntoTiles();
  [[nodiscard]] std::uint32_t tileAt(const glm::ivec3& site);
  void classify(const Box<glm::ivec3>& used);
  void addFaces(const Tile& tile, const Box<glm::ivec3>& used, RenderMesh& out);
  [[nodiscard]] std::uint32_t numberVertex(const Tile& tile, int index, std::uint32_t first);
  void addVertices(const Tile& tile, RenderMesh& out);
  [[nodiscard]] float netRadius() const;
  void smooth(RenderMesh& out);

  float cellsInSpacing_ = 1.0F;
  std::vector<Float4> points_;  ///< In cells, as are all lengths until the end.
  std::vector<Tile> tiles_;
  Buffer<Member> members_;
  SiteMap sites_;  ///< First each tile's index, then the vertices of cells that tiles share.
  ColumnDepths depths_;

  // Of the tile in hand.
  TileField field_;
  std::vector<std::uint32_t> vertices_;  ///< By cell.
  Buffer<glm::ivec3> cutCells_;          ///< Those whose vertices it makes.
  std::array<std::array<std::uint32_t, kNodes>, kNodes>
      inside_{};  ///< By z and y; a bit for each x.

  // For each vertex.
  Buffer<float> bulk_;  ///< From 0 on a lone particle to 1 on deep liquid.
  std::vector<Float4> normals_;
  std::vector<Float4> around_;
};

}  // namespace decant
