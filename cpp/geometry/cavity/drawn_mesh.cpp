#include "geometry/cavity/drawn_mesh.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/cavity/rim.h"
#include "geometry/mesh/connectivity.h"

namespace decant {
namespace {

struct MeshParts {
  std::vector<MeshVertex> vertices;
  std::vector<Triangle> triangles;

  std::uint32_t add(const MeshVertex& vertex) {
    vertices.push_back(vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
  }
};

void addWall(const TriangleMesh& lining, MeshParts& parts) {
  // Corners share a vertex unless a crease runs between them.
  DisjointSets shared(std::size_t{3} * lining.size());
  const auto nextOf = [](std::uint32_t corner) { return corner / 3 * 3 + (corner + 1) % 3; };
  forEachEdge(lining, [&](std::span<const std::uint32_t> edge) {
    const std::uint32_t a = edge.front();
    const std::uint32_t b = edge.back();
    const Vec3 areaA = areaOf(lining.corners(a / 3));
    const Vec3 areaB = areaOf(lining.corners(b / 3));
    const bool isSmooth =
        glm::dot(areaA, areaB) > kCreaseCosine * glm::length(areaA) * glm::length(areaB);
    if (!isSmooth || Edge(lining, a).from != Edge(lining, b).to) return;
    shared.join(a, nextOf(b));
    shared.join(b, nextOf(a));
  }).finish();

  std::vector<Vec3> normals(std::size_t{3} * lining.size(), Vec3{0.0});
  for (std::uint32_t corner = 0; corner < normals.size(); ++corner) {
    // The larger face counts for more, so a straight wall is not shaded as a curve.
    const Corners points = lining.corners(corner / 3);
    normals[shared.rootOf(corner)] +=
        angleWeightedNormal(points, corner % 3) * std::sqrt(glm::length(areaOf(points)));
  }
  parts.triangles.resize(lining.size());
  for (std::uint32_t corner = 0; corner < normals.size(); ++corner) {
    const std::uint32_t name = shared.rootOf(corner);
    parts.triangles[corner / 3][corner % 3] =
        name < corner ? parts.triangles[name / 3][name % 3]
                      : parts.add({.position = lining.points[Edge(lining, corner).from],
                                   .normal = directionOr(normals[corner], kUnitY)});
  }
}

/// Rings drawn in from the rim, over which heaped liquid rounds off as on a lathe.
void addRoundedMouth(const TriangleMesh& lining, const Rim& rim, MeshParts& parts) {
  const Mouth& mouth = rim.mouth;
  const auto count = static_cast<std::uint32_t>(rim.vertices.size());
  const auto first = static_cast<std::uint32_t>(parts.vertices.size());
  constexpr std::array kShares{1.0, 0.92, 0.75};
  for (const double share : kShares) {
    for (const std::uint32_t vertex : rim.vertices) {
      const Vec3 arm = lining.points[vertex] - mouth.center;
      const Vec3 radial = arm / std::max(glm::dot(arm, arm), 1e-300);
      parts.add({.position = lining.points[vertex] - arm * (1.0 - share),
                 .normal = mouth.normal,
                 .rise = mouth.normal * heapRise(share),
                 .lean = radial * heapSlope(share)});
    }
  }
  const std::uint32_t center =
      parts.add({.position = mouth.center, .normal = mouth.normal, .rise = mouth.normal});
  for (std::uint32_t a = first; a < center; ++a) {
    const std::uint32_t b = (a - first) % count + 1 < count ? a + 1 : a + 1 - count;
    parts.triangles.push_back({a, b, std::min(b + count, center)});
    if (a + count < center) parts.triangles.push_back({a, b + count, a + count});
  }
}

/// A mouth of any outline. Liquid is heaped on the middle of each triangle.
void addFacetedMouth(const TriangleMesh& lining, const Rim& rim, MeshParts& parts) {
  TriangleMesh lid{.points = lining.points};
  cap(lid, rim);
  const Vec3 normal = rim.mouth.normal;
  for (std::size_t t = 0; t < lid.size(); ++t) {
    const std::uint32_t peak =
        parts.add({.position = centerOf(lid.corners(t)), .normal = normal, .rise = normal});
    for (const Vec3& corner : lid.corners(t)) parts.add({.position = corner, .normal = normal});
    for (std::uint32_t k = 0; k < 3; ++k) {
      parts.triangles.push_back({peak + 1 + k, peak + 1 + (k + 1) % 3, peak});
    }
  }
}

}  // namespace

ClosedMesh drawnMesh(const TriangleMesh& lining) {
  MeshParts parts;
  addWall(lining, parts);
  for (const Rim& rim : rimsOf(lining)) {
    if (isStarShaped(lining, rim)) {
      addRoundedMouth(lining, rim, parts);
    } else {
      addFacetedMouth(lining, rim, parts);
    }
  }
  return {std::move(parts.vertices), std::move(parts.triangles)};
}

}  // namespace decant
