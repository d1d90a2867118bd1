#include "geometry/mesh/mending.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/split_mix.h"
#include "geometry/mesh/box_tree.h"
#include "geometry/mesh/connectivity.h"

namespace decant {
namespace {

// Two open edges face each other, and do not run side by side, if they turn by more than 70°.
constexpr double kFacingCosine = 0.3;

/// A vertex on an open edge, which is one that belongs to a single triangle.
struct LooseEnd {
  std::uint32_t vertex = kNoIndex;
  Vec3 away{0.0};  ///< The way in which its surface would go on.
  double shortestEdge = kInfinity;
};

Vec3 awayFrom(const TriangleMesh& mesh, const Edge& edge) {
  const Vec3 along = directionOr(mesh.points[edge.to] - mesh.points[edge.from], kUnitY);
  return directionOr(alongPlane(mesh.points[edge.from] - mesh.points[edge.opposite], along), {});
}

Task<std::vector<LooseEnd>> looseEnds(const TriangleMesh& mesh,
                                      std::span<const std::uint32_t> open) {
  std::vector<LooseEnd> ends;
  std::vector<std::uint32_t> places(mesh.points.size(), kNoIndex);
  co_await forEach(open.size(), [&](std::uint32_t i) {
    const Edge edge(mesh, open[i]);
    for (const std::uint32_t vertex : {edge.from, edge.to}) {
      if (places[vertex] == kNoIndex) {
        places[vertex] = static_cast<std::uint32_t>(ends.size());
        ends.push_back({.vertex = vertex});
      }
      LooseEnd& end = ends[places[vertex]];
      end.away += awayFrom(mesh, edge);
      end.shortestEdge =
          std::min(end.shortestEdge, glm::distance(mesh.points[edge.from], mesh.points[edge.to]));
    }
  });
  for (LooseEnd& end : ends) end.away = directionOr(end.away, {});
  co_return ends;
}

/// Makes one vertex of each group, drops repeated faces, and returns the open corners.
Task<std::vector<std::uint32_t>> merge(TriangleMesh& mesh, DisjointSets& groups) {
  co_await forEach(mesh.size(), [&](std::uint32_t t) {
    for (std::uint32_t& vertex : mesh.triangles[t]) vertex = groups.rootOf(vertex);
  });
  while (true) {
    co_await mesh.compactInSteps();
    std::vector<std::uint32_t> open;
    std::vector<std::uint32_t> repeats;
    std::vector<std::uint32_t> lastEdgeOpposite(mesh.points.size(), kNoIndex);
    co_await forEachEdge(mesh, [&](std::span<const std::uint32_t> edge) {
      if (edge.size() == 1) open.push_back(edge.front());
      for (const std::uint32_t corner : edge) {
        std::uint32_t& last = lastEdgeOpposite[Edge(mesh, corner).opposite];
        if (std::exchange(last, edge.front()) == edge.front()) repeats.push_back(corner / 3);
      }
    });
    if (repeats.empty()) co_return open;
    for (const std::uint32_t t : repeats) mesh.discard(t);
  }
}

/// Groups points that agree to a millionth of the model's size.
Task<DisjointSets> coincidentPoints(const TriangleMesh& mesh) {
  constexpr unsigned kBits = 21;
  Box<Vec3> box;
  co_await forEach(mesh.points.size(), [&](std::uint32_t i) { box.include(mesh.points[i]); });
  const double perLength = (1U << (kBits - 1)) / std::max(greatestOf(box.high - box.low), 1e-300);
  const auto cellOf = [&](std::uint32_t i) {
    std::uint64_t cell = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double place = (mesh.points[i][axis] - box.low[axis]) * perLength;
      cell = (cell << kBits) | static_cast<std::uint32_t>(std::floor(place + 0.5));
    }
    return cell;
  };
  DisjointSets groups(mesh.points.size());
  // A hash table of the first point in each cell.
  std::vector<std::uint32_t> firsts(std::bit_ceil(mesh.points.size() * 3 / 2 + 1), kNoIndex);
  co_await forEach(mesh.points.size(), [&](std::uint32_t i) {
    const std::uint64_t cell = cellOf(i);
    for (std::uint64_t slot = SplitMix(cell).next();; ++slot) {
      std::uint32_t& first = firsts[slot & (firsts.size() - 1)];
      if (first == kNoIndex) first = i;
      if (first != i && cellOf(first) != cell) continue;
      groups.join(first, i);
      return;
    }
  });
  co_return groups;
}

/// Joins each loose end to the nearest one across a gap of under `reach`. False if there is none.
Task<bool> joinLooseEnds(const TriangleMesh& mesh, std::span<const LooseEnd> ends, double reach,
                         DisjointSets& groups) {
  const auto boxOf = [&](std::uint32_t i) {
    return Box<Vec3>{.low = mesh.points[ends[i].vertex], .high = mesh.points[ends[i].vertex]};
  };
  const BoxTree tree = co_await BoxTree::over(ends.size(), boxOf);
  bool joinedAny = false;
  const auto join = [&](std::uint32_t own) {
    const LooseEnd& end = ends[own];
    const Vec3& point = mesh.points[end.vertex];
    double leastSquared = square(reach);
    std::uint32_t partner = end.vertex;
    tree.visitNear(point, leastSquared, [&](std::uint32_t i) {
      const double squared = boxOf(i).squaredDistanceTo(point);
      // Neighbours along a finely divided rim are near each other too, and must not be joined. They
      // are a whole edge apart, and do not face each other.
      const bool isAcross =
          squared < square(0.3 * std::min(end.shortestEdge, ends[i].shortestEdge)) ||
          glm::dot(end.away, ends[i].away) < kFacingCosine;
      if (ends[i].vertex == end.vertex || squared >= leastSquared || !isAcross) return;
      leastSquared = squared;
      partner = ends[i].vertex;
    });
    groups.join(end.vertex, partner);
    joinedAny = joinedAny || partner != end.vertex;
  };
  co_await forEach(ends.size(), join, kHeavyStride);
  co_return joinedAny;
}

/// Pairs each loose end with the open edge beside it. Keys are that edge's corner, then how far
/// along it the end lies.
Task<std::vector<Keyed>> findJunctions(const TriangleMesh& mesh,
                                       std::span<const std::uint32_t> open, double reach) {
  const BoxTree tree = co_await BoxTree::over(open.size(), [&](std::uint32_t i) {
    const Edge edge(mesh, open[i]);
    Box<Vec3> box;
    for (const std::uint32_t vertex : {edge.from, edge.to}) box.include(mesh.points[vertex]);
    return box;
  });
  const std::vector<LooseEnd> ends = co_await looseEnds(mesh, open);
  std::vector<Keyed> junctions;
  const auto find = [&](std::uint32_t own) {
    const LooseEnd& end = ends[own];
    double leastSquared = square(reach);
    Keyed junction{.key = 0, .index = kNoIndex};
    tree.visitNear(mesh.points[end.vertex], leastSquared, [&](std::uint32_t i) {
      const Edge edge(mesh, open[i]);
      if (std::ranges::contains(mesh.triangles[open[i] / 3], end.vertex)) return;
      const Vec3 along = mesh.points[edge.to] - mesh.points[edge.from];
      const Vec3 arm = mesh.points[end.vertex] - mesh.points[edge.from];
      const double share = glm::dot(arm, along) / glm::dot(along, along);
      const double squared = glm::dot(arm - along * share, arm - along * share);
      const bool isBeside = share > 0.0 && share < 1.0 && squared < leastSquared;
      if (!isBeside || glm::dot(end.away, awayFrom(mesh, edge)) >= kFacingCosine) return;
      leastSquared = squared;
      junction = {.key = (std::uint64_t{open[i]} << 32U) | static_cast<std::uint32_t>(share * 4e9),
                  .index = end.vertex};
    });
    if (junction.index != kNoIndex) junctions.push_back(junction);
  };
  co_await forEach(ends.size(), find, kHeavyStride);
  co_return junctions;
}

/// Divides one open edge of each triangle at its junctions. False if there are none.
bool splitAtJunctions(TriangleMesh& mesh, std::vector<Keyed> junctions) {
  std::uint32_t lastCorner = kNoIndex;
  for (const std::span<const Keyed> place : runsOf(junctions)) {
    const auto corner = static_cast<std::uint32_t>(place.front().key >> 32U);
    if (corner != lastCorner && corner / 3 == lastCorner / 3) continue;
    lastCorner = corner;
    const Edge edge(mesh, corner);
    mesh.triangles.push_back({edge.from, place.front().index, edge.opposite});
    mesh.triangles[corner / 3][corner % 3] = place.front().index;
  }
  return !junctions.empty();
}

}  // namespace

Task<TriangleMesh> mended(TriangleMesh mesh) {
  co_await mesh.compactInSteps();
  DisjointSets groups = co_await coincidentPoints(mesh);
  std::vector<std::uint32_t> open = co_await merge(mesh, groups);

  // The narrowest gaps are closed first. Otherwise a seam in one face of a thin wall might be
  // joined to the other face. T-junctions come last.
  constexpr int kMostPasses = 4;
  const double widest = kWidestCrack * mesh.extent();
  const std::array reaches{widest / 100.0, widest / 10.0, widest};
  for (std::size_t stage = 0; stage <= reaches.size(); ++stage) {
    for (int pass = 0; pass < kMostPasses && !open.empty(); ++pass) {
      groups = DisjointSets(mesh.points.size());
      if (stage < reaches.size()) {
        const std::vector<LooseEnd> ends = co_await looseEnds(mesh, open);
        if (!co_await joinLooseEnds(mesh, ends, reaches[stage], groups)) break;
      } else if (!splitAtJunctions(mesh, co_await findJunctions(mesh, open, widest))) {
        break;
      }
      open = co_await merge(mesh, groups);
    }
  }
  co_return mesh;
}

}  // namespace decant
