#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// An index, and what it is sorted by.
struct Keyed {
  std::uint64_t key;
  std::uint32_t index;
};

/// Sorts by key, and then by index.
void sortByKey(std::vector<Keyed>& items);
/// Sorts likewise, and returns the runs that share a key.
[[nodiscard]] std::vector<std::span<const Keyed>> runsOf(std::vector<Keyed>& items);

/// One edge of one triangle: corner 3t + k runs from vertex k of triangle t to the next.
struct Edge {
  std::uint32_t from;
  std::uint32_t to;
  std::uint32_t opposite;

  [[gnu::always_inline]] Edge(const TriangleMesh& mesh, std::uint32_t corner)
      : from(mesh.triangles[corner / 3][corner % 3]),
        to(mesh.triangles[corner / 3][(corner + 1) % 3]),
        opposite(mesh.triangles[corner / 3][(corner + 2) % 3]) {}
};

using VisitEdge = std::function<void(std::span<const std::uint32_t> corners)>;

/// Calls `visit` with the corners along each edge, whichever way they run. Edges come in the order
/// of their lesser vertex and then their greater, and the corners of each in their own order.
Task<> forEachEdge(const TriangleMesh& mesh, VisitEdge visit, std::uint32_t stride = kLightStride);

/// The corners whose edge belongs to no other triangle.
[[nodiscard]] std::vector<std::uint32_t> openCorners(const TriangleMesh& mesh);

/// Union-find over the indices below a count. The root of each set is its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count);

  void join(std::uint32_t a, std::uint32_t b);
  [[nodiscard]] std::uint32_t rootOf(std::uint32_t member);

 private:
  std::vector<std::uint32_t> parents_;
};

/// Groups the vertices of triangles that touch.
Task<DisjointSets> joinedVertices(const TriangleMesh& mesh);

/// The pieces of a mesh that share no vertex.
Task<std::vector<TriangleMesh>> partsOf(const TriangleMesh& mesh);

}  // namespace decant
