#include "geometry/mesh/sight_lines.h"

#include <algorithm>

namespace decant {

Task<SightLines> SightLines::through(const TriangleMesh& mesh, std::span<const Vec3> points,
                                     Vec3 direction) {
  // Seen along the lines, each is a spot, and a triangle is kept if the box round it has one.
  const PlaneBasis basis = basisAcross(direction);
  const auto seen = [&basis](const Vec3& point) {
    return Vec3{glm::dot(point, basis.u), glm::dot(point, basis.v), 0.0};
  };
  std::vector<Vec3> spots(points.size());
  std::ranges::transform(points, spots.begin(), seen);
  std::vector<Vec3> flat(mesh.points.size());
  co_await forEach(flat.size(), [&](std::uint32_t i) { flat[i] = seen(mesh.points[i]); });

  // Far more than rounding, and than the overlap that a collider gives its triangles.
  const double slack = 1e-6 * mesh.extent();
  Barrier kept;
  std::vector<std::uint32_t> triangles;
  co_await forEach(mesh.size(), [&](std::uint32_t t) {
    const auto [a, b, c] = mesh.triangles[t];
    const auto [low, high] = boxRound(Corners{flat[a], flat[b], flat[c]});
    for (const Vec3& spot : spots) {
      if (spot.x < low.x - slack || spot.x > high.x + slack) continue;
      if (spot.y < low.y - slack || spot.y > high.y + slack) continue;
      Triangle& copy = kept.mesh.triangles.emplace_back(mesh.triangles[t]);
      for (std::uint32_t& vertex : copy) vertex = kept.mesh.addPoint(mesh.points[vertex]);
      triangles.push_back(t);
      return;
    }
  });
  co_return SightLines(co_await MeshCollider::of(std::move(kept)), std::move(triangles));
}

}  // namespace decant
