#include "geometry/mesh/connectivity.h"

#include <algorithm>
#include <utility>

#include "base/split_mix.h"

namespace decant {
namespace {

/// Shell's sort, which is as quick as any for the few corners at most vertices.
void sortFew(std::uint64_t* values, std::uint32_t count) {
  for (std::uint32_t gap = count; gap > 1;) {
    gap = gap < 16 ? 1 : (gap / 3) | 1U;
    for (std::uint32_t i = gap; i < count; ++i) {
      const std::uint64_t value = values[i];
      std::uint32_t to = i;
      for (; to >= gap && values[to - gap] > value; to -= gap) values[to] = values[to - gap];
      values[to] = value;
    }
  }
}

/// Visits the edges in one vertex's run. `corners` is room to work in.
void visitEdgesIn(std::uint64_t* run, std::uint32_t count, std::vector<std::uint32_t>& corners,
                  const VisitEdge& visit) {
  sortFew(run, count);
  if (corners.size() < count) corners.resize(count);
  for (std::uint32_t i = 0, first = 0; i < count; ++i) {
    corners[i] = static_cast<std::uint32_t>(run[i]);
    if (i + 1 < count && run[i + 1] >> 32U == run[i] >> 32U) continue;
    visit({&corners[first], i + 1 - first});
    first = i + 1;
  }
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
  // Corners are counted into a run for each lesser vertex, as their greater vertex over their
  // index.
  std::vector<std::uint32_t> ends(mesh.points.size());
  std::vector<std::uint64_t> runs;
  co_await lengthen(runs, std::size_t{3} * mesh.size());
  for (const bool isCounted : {false, true}) {
    co_await forEach(mesh.size(), [&](std::uint32_t t) {
      const Triangle triangle = mesh.triangles[t];
      for (std::uint32_t k = 3, to = triangle[0]; k-- > 0; to = triangle[k]) {
        const std::uint32_t lesser = triangle[k] < to ? triangle[k] : to;
        const std::uint32_t place = ends[lesser]++;
        if (isCounted)
          runs[place] = (std::uint64_t{triangle[k] ^ to ^ lesser} << 32U) | (3 * t + k);
      }
    });
    if (isCounted) break;
    for (std::uint32_t sum = 0; std::uint32_t& end : ends) sum += std::exchange(end, sum);
  }
  std::vector<std::uint32_t> corners;
  const auto visitRun = [&](std::uint32_t vertex) {
    const std::uint32_t start = vertex == 0 ? 0 : ends[vertex - 1];
    visitEdgesIn(runs.data() + start, ends[vertex] - start, corners, visit);
  };
  co_await forEach(ends.size(), visitRun, stride / 2);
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
        const std::uint32_t to = Edge(mesh, corner).to;
        const std::uint64_t lesser = std::min(vertex, to);
        corners.push_back({.key = (lesser << 32U) | std::max(vertex, to), .index = corner});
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
  for (std::uint32_t i = 0; i < count; ++i) parents_[i] = i;
}

void DisjointSets::join(std::uint32_t a, std::uint32_t b) {
  a = rootOf(a);
  b = rootOf(b);
  parents_[a < b ? b : a] = a < b ? a : b;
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
