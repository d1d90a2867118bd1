#include "geometry/mesh/connectivity.h"

#include <algorithm>
#include <utility>

#include "base/split_mix.h"

namespace decant {
namespace {

/// Names the edge of a corner, whichever way it runs: its lesser vertex, and then its greater.
[[gnu::always_inline]] inline std::uint64_t edgeKeyOf(const TriangleMesh& mesh,
                                                      std::uint32_t corner) {
  const Edge edge(mesh, corner);
  const std::uint64_t lesser = edge.from < edge.to ? edge.from : edge.to;
  return (lesser << 32U) | (edge.from ^ edge.to ^ lesser);
}

}  // namespace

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

Task<> forEachEdge(const TriangleMesh& mesh, VisitEdge visit, std::uint32_t stride) {
  // Two counting sorts: by the greater vertex, and then by the lesser.
  const std::uint32_t count = 3 * mesh.size();
  std::vector<std::uint32_t> corners;
  for (const unsigned shift : {0U, 32U}) {
    std::vector<std::uint32_t> places(mesh.points.size(), 0);
    co_await forEach(count, [&](std::uint32_t corner) {
      ++places[static_cast<std::uint32_t>(edgeKeyOf(mesh, corner) >> shift)];
    });
    for (std::uint32_t sum = 0; std::uint32_t& place : places) sum += std::exchange(place, sum);
    std::vector<std::uint32_t> sorted(count);
    co_await forEach(count, [&](std::uint32_t i) {
      const std::uint32_t corner = shift == 0 ? i : corners[i];
      sorted[places[static_cast<std::uint32_t>(edgeKeyOf(mesh, corner) >> shift)]++] = corner;
    });
    corners = std::move(sorted);
  }
  std::uint32_t end = 0;
  co_await Repeat{stride, [&] {
                    if (end == count) return false;
                    const std::uint32_t first = end++;
                    const std::uint64_t key = edgeKeyOf(mesh, corners[first]);
                    while (end < count && edgeKeyOf(mesh, corners[end]) == key) ++end;
                    visit({&corners[first], end - first});
                    return true;
                  }};
}

std::vector<std::uint32_t> openCorners(const TriangleMesh& mesh) {
  // Each vertex has a random tag, and takes in those of its neighbours by exclusive or. An edge
  // with two triangles cancels itself, so few vertices are left with anything, and few edges to
  // sort.
  std::vector<std::uint64_t> tags(mesh.points.size());
  for (SplitMix random(0); std::uint64_t& tag : tags) tag = random.next();
  std::vector<std::uint64_t> left(mesh.points.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    left[a] ^= tags[b] ^ tags[c];
    left[b] ^= tags[c] ^ tags[a];
    left[c] ^= tags[a] ^ tags[b];
  }
  std::vector<Keyed> corners;
  for (std::uint32_t corner = 0; const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) {
      if (left[vertex] != 0 && left[Edge(mesh, corner).to] != 0) {
        corners.push_back({.key = edgeKeyOf(mesh, corner), .index = corner});
      }
      ++corner;
    }
  }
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

Task<DisjointSets> joinedVertices(const TriangleMesh& mesh) {
  DisjointSets groups(mesh.points.size());
  co_await forEach(mesh.size(), [&](std::uint32_t t) {
    const auto [a, b, c] = mesh.triangles[t];
    groups.join(a, b);
    groups.join(a, c);
  });
  co_return groups;
}

Task<std::vector<TriangleMesh>> partsOf(const TriangleMesh& mesh) {
  DisjointSets groups = co_await joinedVertices(mesh);
  std::vector<TriangleMesh> parts;
  std::vector<std::uint32_t> partOf(mesh.points.size());
  std::vector<std::uint32_t> placeOf(mesh.points.size());
  co_await forEach(mesh.points.size(), [&](std::uint32_t vertex) {
    const std::uint32_t root = groups.rootOf(vertex);
    partOf[vertex] = root == vertex ? static_cast<std::uint32_t>(parts.size()) : partOf[root];
    if (root == vertex) parts.emplace_back();
    placeOf[vertex] = parts[partOf[vertex]].addPoint(mesh.points[vertex]);
  });
  co_await forEach(mesh.size(), [&](std::uint32_t t) {
    const auto [a, b, c] = mesh.triangles[t];
    parts[partOf[a]].triangles.push_back({placeOf[a], placeOf[b], placeOf[c]});
  });
  co_return parts;
}

}  // namespace decant
