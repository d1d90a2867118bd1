#include "geometry/mesh/clipping.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "geometry/mesh/connectivity.h"

namespace decant {
namespace {

using PointOn = std::function<std::optional<Vec3>(std::uint32_t from, std::uint32_t to)>;

/// Divides each edge for which `pointOn` gives a point. False if there is none.
Task<bool> splitEdges(TriangleMesh& mesh, PointOn pointOn) {
  const std::size_t pointCount = mesh.points.size();
  std::vector<std::uint32_t> splits(std::size_t{3} * mesh.size(), kNoIndex);
  const auto split = [&](std::span<const std::uint32_t> corners) {
    const Edge edge(mesh, corners.front());
    const std::optional<Vec3> point = pointOn(edge.from, edge.to);
    if (!point) return;
    const std::uint32_t vertex = mesh.addPoint(*point);
    for (const std::uint32_t corner : corners) splits[corner] = vertex;
  };
  co_await forEachEdge(mesh, split, kHeavyStride);
  // A split leaves two triangles, each with one of the other edges, and those wait their turn.
  for (std::uint32_t t = 0; t < mesh.size(); ++t) {
    for (std::uint32_t k = 0; k < 3; ++k) {
      const std::uint32_t middle = std::exchange(splits[3 * t + k], kNoIndex);
      if (middle == kNoIndex) continue;
      const Edge edge(mesh, 3 * t + k);
      const std::uint32_t onward = std::exchange(splits[3 * t + (k + 1) % 3], kNoIndex);
      mesh.triangles[t][(k + 1) % 3] = middle;
      mesh.triangles.push_back({middle, edge.to, edge.opposite});
      splits.insert(splits.end(), {kNoIndex, onward, kNoIndex});
    }
  }
  co_return mesh.points.size() > pointCount;
}

}  // namespace

Task<Clipped> outsideOf(const MeshCollider& solid, TriangleMesh mesh, double stride) {
  // An edge whose ends are both outside is not cut, so long ones near the solid are halved first.
  constexpr int kMostHalvings = 12;
  const auto middleIfCoarse = [&](std::uint32_t from, std::uint32_t to) -> std::optional<Vec3> {
    const double length = glm::distance(mesh.points[from], mesh.points[to]);
    const Vec3 middle = 0.5 * (mesh.points[from] + mesh.points[to]);
    if (length <= stride || solid.nearest(middle, 0.6 * length).triangle == kNoIndex) return {};
    return middle;
  };
  for (int halving = 0; halving < kMostHalvings; ++halving) {
    if (!co_await splitEdges(mesh, middleIfCoarse)) break;
  }

  const auto firstCut = static_cast<std::uint32_t>(mesh.points.size());
  std::vector<std::uint8_t> isInside(firstCut);
  const auto locate = [&](std::uint32_t i) {
    isInside[i] = solid.contains(mesh.points[i]) ? 1 : 0;
  };
  co_await forEach(firstCut, locate, kHeavyStride);
  co_await splitEdges(mesh, [&](std::uint32_t from, std::uint32_t to) -> std::optional<Vec3> {
    if (isInside[from] == isInside[to]) return {};
    const double fraction = solid.cast(mesh.points[from], mesh.points[to]).fraction;
    // A cut at a vertex would leave triangles with no area, and so no normal.
    return glm::mix(mesh.points[from], mesh.points[to], std::clamp(fraction, 0.01, 0.99));
  });
  const auto isLost = [&](std::uint32_t vertex) {
    return vertex < firstCut && isInside[vertex] != 0;
  };
  std::erase_if(mesh.triangles,
                [&](const Triangle& triangle) { return std::ranges::any_of(triangle, isLost); });
  co_return {.mesh = std::move(mesh), .firstCut = firstCut};
}

}  // namespace decant
