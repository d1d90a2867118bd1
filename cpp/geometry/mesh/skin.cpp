#include "geometry/mesh/skin.h"

#include <algorithm>
#include <cmath>

#include "geometry/mesh/connectivity.h"

namespace decant {
namespace {

/// The corners of one edge, in the order of their triangles' angles about it.
std::vector<std::uint32_t> inTurn(const TriangleMesh& mesh,
                                  std::span<const std::uint32_t> corners) {
  const Edge edge(mesh, corners.front());
  const Vec3& start = mesh.points[std::min(edge.from, edge.to)];
  const Vec3& end = mesh.points[std::max(edge.from, edge.to)];
  const PlaneBasis basis = basisAcross(directionOr(end - start, kUnitY));
  std::vector<Keyed> angles;
  for (const std::uint32_t corner : corners) {
    const Vec3 arm = mesh.points[Edge(mesh, corner).opposite] - start;
    const double angle = kPi + std::atan2(glm::dot(arm, basis.v), glm::dot(arm, basis.u));
    angles.push_back({.key = static_cast<std::uint64_t>(angle * 1e12), .index = corner});
  }
  sortByKey(angles);
  std::vector<std::uint32_t> sorted(corners.size());
  std::ranges::transform(angles, sorted.begin(), &Keyed::index);
  return sorted;
}

}  // namespace

Skin::Skin(const TriangleMesh& mesh)
    : mesh_(mesh), box_(mesh.box()), rounding_(1e-12 * cube(extent()) / 3.0) {}

Task<Skin> Skin::of(const TriangleMesh& mesh) {
  Skin skin(mesh);
  for (std::vector<std::uint32_t>* ofHalves : {&skin.twins_, &skin.nodes_}) {
    co_await lengthen(*ofHalves, std::size_t{3} * skin.sideCount(), kNoIndex);
  }
  co_await forEachEdge(mesh, [&skin](std::span<const std::uint32_t> edge) {
    if (edge.size() <= 2) {
      skin.joinSides(edge);
    } else {
      skin.isManifold_ = false;
      skin.joinSides(inTurn(skin.mesh_, edge));
    }
  });
  co_await forEach(skin.nodes_.size(), [&skin](std::uint32_t half) {
    if (skin.nodes_[half] == kNoIndex) skin.numberNode(half);
  });
  co_await skin.findShells();
  co_return skin;
}

void Skin::joinSides(std::span<const std::uint32_t> edge) {
  // The half-edge of a corner's triangle that runs to the higher vertex. The one that runs to the
  // lower is as far from the triangle's last half-edge as this is from its first.
  const auto risingOf = [this](std::uint32_t corner) {
    const Edge own(mesh_, corner);
    return 6 * (corner / 3) + (own.from < own.to ? corner % 3 : 5 - corner % 3);
  };
  // Each triangle has a side on which the edge runs to the higher vertex. That side faces the next
  // triangle round the edge.
  std::uint32_t last = risingOf(edge.back());
  for (const std::uint32_t corner : edge) {
    const std::uint32_t rising = risingOf(corner);
    const std::uint32_t falling = rising + 5 - 2 * (rising % 6);
    twins_[last] = falling;
    twins_[falling] = last;
    last = rising;
  }
}

void Skin::numberNode(std::uint32_t first) {
  for (std::uint32_t half = first; nodes_[half] == kNoIndex; half = turn(half)) {
    nodes_[half] = nodeCount_;
  }
  ++nodeCount_;
}

Task<> Skin::findShells() {
  DisjointSets groups(sideCount());
  co_await forEach(twins_.size(), [&](std::uint32_t half) {
    if (half < twins_[half]) groups.join(half / 3, twins_[half] / 3);
  });
  shells_.resize(sideCount());
  co_await forEach(mesh_.size(), [&](std::uint32_t t) {
    const Corners points = mesh_.corners(t);
    const Vec3 area = areaOf(points);
    for (const std::uint32_t side : {2 * t, 2 * t + 1}) {
      const std::uint32_t root = groups.rootOf(side);
      shells_[side] = root == side ? static_cast<std::uint32_t>(airVolumes_.size()) : shells_[root];
      if (root == side) airVolumes_.push_back(0.0);
      const double cone = glm::dot(area, points[0] - point(3 * root)) / 3.0;
      airVolumes_[shells_[side]] += side % 2 == 0 ? -cone : cone;
    }
  });
}

Task<Barrier> Skin::barrier() const {
  Barrier barrier{.mesh = {.points = mesh_.points}};
  std::vector<Triangle>& triangles = barrier.mesh.triangles;
  triangles.reserve(mesh_.size());
  co_await forEach(sideCount(), [&](std::uint32_t side) {
    if (isSealed(side) || !isSealed(side ^ 1U)) return;
    triangles.push_back({vertex(3 * side), vertex(3 * side + 1), vertex(3 * side + 2)});
  });
  barrier.solidCount = barrier.mesh.size();
  co_await forEach(mesh_.size(), [&](std::uint32_t t) {
    if (!isSealed(2 * t) && !isSealed(2 * t + 1)) triangles.push_back(mesh_.triangles[t]);
  });
  co_return barrier;
}

}  // namespace decant
