#include "geometry/mesh/connectivity.h"

#include <algorithm>

namespace decant {

void sortByKey(std::vector<Keyed>& items) {
  std::ranges::sort(items, [](const Keyed& a, const Keyed& b) {
    return a.key != b.key ? a.key < b.key : a.index < b.index;
  });
}

std::vector<std::span<const Keyed>> runsOf(std::vector<Keyed>& items) {
  sortByKey(items);
  std::vector<std::span<const Keyed>> runs;
  for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && items[end].key == items[first].key) ++end;
    runs.emplace_back(&items[first], end - first);
  }
  return runs;
}

std::vector<Keyed> cornersByEdge(const TriangleMesh& mesh) {
  std::vector<Keyed> corners(std::size_t{3} * mesh.size());
  for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
    const Edge edge(mesh, corner);
    const std::uint64_t least = std::min(edge.from, edge.to);
    corners[corner] = {.key = (least << 32U) | std::max(edge.from, edge.to), .index = corner};
  }
  return corners;
}

std::vector<std::uint32_t> openCorners(const TriangleMesh& mesh) {
  std::vector<Keyed> corners = cornersByEdge(mesh);
  std::vector<std::uint32_t> open;
  for (const std::span<const Keyed> edge : runsOf(corners)) {
    if (edge.size() == 1) open.push_back(edge.front().index);
  }
  return open;
}

DisjointSets::DisjointSets(std::size_t count) : parents_(count) {
  std::ranges::generate(parents_, [next = 0U]() mutable { return next++; });
}

void DisjointSets::join(std::uint32_t a, std::uint32_t b) {
  a = rootOf(a);
  b = rootOf(b);
  parents_[std::max(a, b)] = std::min(a, b);
}

std::uint32_t DisjointSets::rootOf(std::uint32_t member) {
  while (parents_[member] != member) {
    parents_[member] = parents_[parents_[member]];
    member = parents_[member];
  }
  return member;
}

DisjointSets joinedVertices(const TriangleMesh& mesh) {
  DisjointSets groups(mesh.points.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    groups.join(a, b);
    groups.join(a, c);
  }
  return groups;
}

std::vector<TriangleMesh> partsOf(const TriangleMesh& mesh) {
  DisjointSets groups = joinedVertices(mesh);
  std::vector<TriangleMesh> parts;
  std::vector<std::uint32_t> partOf(mesh.points.size());
  std::vector<std::uint32_t> placeOf(mesh.points.size());
  for (std::uint32_t vertex = 0; vertex < mesh.points.size(); ++vertex) {
    const std::uint32_t root = groups.rootOf(vertex);
    partOf[vertex] = root == vertex ? static_cast<std::uint32_t>(parts.size()) : partOf[root];
    if (root == vertex) parts.emplace_back();
    placeOf[vertex] = parts[partOf[vertex]].addPoint(mesh.points[vertex]);
  }
  for (const auto& [a, b, c] : mesh.triangles) {
    parts[partOf[a]].triangles.push_back({placeOf[a], placeOf[b], placeOf[c]});
  }
  return parts;
}

}  // namespace decant
