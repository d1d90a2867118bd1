#pragma once

#include <cstdint>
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

  Edge(const TriangleMesh& mesh, std::uint32_t corner)
      : from(mesh.triangles[corner / 3][corner % 3]),
        to(mesh.triangles[corner / 3][(corner + 1) % 3]),
        opposite(mesh.triangles[corner / 3][(corner + 2) % 3]) {}
};

/// Every corner, keyed so that those along one edge have one key, whichever way they run.
[[nodiscard]] std::vector<Keyed> cornersByEdge(const TriangleMesh& mesh);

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
[[nodiscard]] DisjointSets joinedVertices(const TriangleMesh& mesh);

/// The pieces of a mesh that share no vertex.
[[nodiscard]] std::vector<TriangleMesh> partsOf(const TriangleMesh& mesh);

}  // namespace decant
