#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/pose.h"
#include "geometry/shape.h"
#include "meshing/render_mesh.h"

namespace decant {

/// The cavity of a vessel that stands in another's liquid.
struct Guest {
  const Shape* cavity = nullptr;
  Pose pose;  ///< In the other's frame.
};

/// Keeps a surface out of the vessels that stand in it, so that a dry cup looks dry.
///
/// Its triangles are cut along their cavities. The pieces inside stay, so that the layer still
/// encloses its volume, but they have vertices of their own with a thickness of
/// `VertexTraits::kCutout`.
class Cutouts {
 public:
  /// `top` is a surface of the last layer in `out`, which has been painted. Returns its new range.
  IndexRange cut(const IndexRange& top, std::span<const Guest> guests, RenderMesh& out);

 private:
  struct Corner {
    Vec3f position;
    Vec3f normal;
    LayerSpan span;
    float gap;  ///< To the nearest cavity, m; negative inside.
  };
  using Piece = std::array<Corner, 3>;

  /// Chooses the guests that reach into a place. Gaps are then measured to those alone.
  void findNear(std::span<const Guest> guests, const Sphere& place);
  [[nodiscard]] float gapAt(const Vec3f& point) const;
  [[nodiscard]] Corner between(const Corner& from, const Corner& to, float share) const;
  /// Where an edge with an end on each side meets a cavity's surface.
  [[nodiscard]] Corner crossing(Corner outside, Corner inside) const;
  /// Halves a piece until each part is on one side, or is small enough to cut straight across.
  void divide(const Piece& whole, RenderMesh& out);
  void cutAcross(Piece piece, RenderMesh& out) const;
  static void add(const Piece& piece, bool isCutout, RenderMesh& out);

  std::vector<Guest> near_;
  float finest_ = 0.0F;  ///< The longest edge that is not halved, m.
  std::vector<Triangle> former_;
  std::vector<Piece> waiting_;
};

}  // namespace decant
