#include "meshing/surface/film_mesher.h"

#include <array>
#include <cstddef>

namespace decant {
namespace {

struct FilmCorner {
  Vec3f position;
  Vec3f normal;
  float reach;   ///< See `WallFilm`.
  float height;  ///< Over the surface.
};

/// A triangle that two straight lines may have cut.
struct FilmPiece {
  std::array<FilmCorner, 5> corners{};
  std::uint32_t count = 0;

  [[nodiscard]] FilmPiece where(float FilmCorner::* positive) const {
    FilmPiece kept;
    const auto keep = [&kept](const FilmCorner& corner) {
      if (kept.count < kept.corners.size()) kept.corners[kept.count++] = corner;
    };
    for (std::size_t i = 0; i < count; ++i) {
      const FilmCorner& a = corners[i];
      const FilmCorner& b = corners[(i + 1) % count];
      if (a.*positive > 0.0F) keep(a);
      if ((a.*positive > 0.0F) == (b.*positive > 0.0F)) continue;
      const float share = a.*positive / (a.*positive - b.*positive);
      keep({.position = glm::mix(a.position, b.position, share),
            .normal = glm::mix(a.normal, b.normal, share),
            .reach = glm::mix(a.reach, b.reach, share),
            .height = glm::mix(a.height, b.height, share)});
    }
    return kept;
  }
};

}  // namespace

void addWallFilm(const ClosedMesh& cavity, const WallFilm& film, const Plane& surface,
                 const Look& look, RenderMesh& out) {
  const std::span<const MeshVertex> vertices = cavity.vertices();
  if (film.reach.size() != vertices.size() || film.area <= 0.0) return;
  const auto thickness = static_cast<float>(film.volume / film.area);
  for (const Triangle& triangle : cavity.triangles()) {
    const auto [a, b, c] = triangle;
    if (std::max({film.reach[a], film.reach[b], film.reach[c]}) <= 0.0F || !cavity.isWall(triangle))
      continue;
    FilmPiece whole;
    for (const std::uint32_t v : triangle) {
      whole.corners[whole.count++] = {
          .position = vertices[v].position,
          .normal = vertices[v].normal,
          .reach = film.reach[v],
          .height = static_cast<float>(-surface.depthOf(vertices[v].position))};
    }
    const FilmPiece piece = whole.where(&FilmCorner::height).where(&FilmCorner::reach);
    const std::uint32_t first = out.vertexCount();
    for (const FilmCorner& corner : std::span{piece.corners}.first(piece.count)) {
      out.addVertex(corner.position, corner.normal);
      out.addVertex(corner.position - corner.normal * thickness, -corner.normal);
    }
    for (std::uint32_t i = 2; i < piece.count; ++i) {
      out.addTriangle(first, first + 2 * i - 2, first + 2 * i);
      out.addTriangle(first + 1, first + 2 * i + 1, first + 2 * i - 1);
    }
  }
  out.layerSpans.fillTo(out.positions.size(), {});
  out.paint(look, thickness);
}

}  // namespace decant
