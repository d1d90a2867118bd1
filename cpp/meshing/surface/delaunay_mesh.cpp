#include "meshing/surface/delaunay_mesh.h"

#include <cstddef>

namespace decant {
namespace {

// Rounding could otherwise flip a tangle of slivers for ever.
constexpr std::size_t kMostFlipsForAnEdge = 8;
// Room for these is taken at once, so that an outline that grows does not allocate.
constexpr std::size_t kUsualPoints = 512;

}  // namespace

DelaunayMesh::DelaunayMesh() {
  points_.reserve(kUsualPoints);
  lastFrom_.reserve(kUsualPoints);
  for (auto* edges : {&starts_, &twins_, &suspects_, &earlier_}) edges->reserve(6 * kUsualPoints);
}

void DelaunayMesh::setTriangles(std::span<const Triangle> triangles) {
  starts_.clear();
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) starts_.push_back(corner);
  }
  twins_.assign(starts_.size(), kNoEdge);
  lastFrom_.assign(points_.size(), kNoEdge);
  earlier_.clear();
  for (std::uint32_t edge = 0; edge < edgeCount(); ++edge) {
    std::uint32_t other = lastFrom_[endOf(edge)];
    while (other != kNoEdge && (endOf(other) != startOf(edge) || twins_[other] != kNoEdge)) {
      other = earlier_[other];
    }
    join(edge, other);
    if (other != kNoEdge) suspects_.push_back(edge);
    earlier_.push_back(lastFrom_[startOf(edge)]);
    lastFrom_[startOf(edge)] = edge;
  }
  flipSuspects();
}

void DelaunayMesh::split(std::uint32_t edge) {
  const auto middle = static_cast<std::uint32_t>(points_.size());
  points_.push_back(0.5 * (points_[startOf(edge)] + points_[endOf(edge)]));
  const std::uint32_t twin = twins_[edge];
  const std::uint32_t firstAdded = edgeCount();
  for (const std::uint32_t side : {edge, twin}) {
    // (a, b, c) becomes (a, middle, c), and (middle, b, c) is added.
    const std::uint32_t second = next(side);
    const std::uint32_t added = edgeCount();
    for (const std::uint32_t start : {middle, startOf(second), endOf(second)}) {
      starts_.push_back(start);
      twins_.push_back(kNoEdge);
    }
    starts_[second] = middle;
    join(added + 1, twins_[second]);
    join(added + 2, second);
    suspects_.push_back(added + 1);
    suspects_.push_back(next(second));
  }
  join(edge, firstAdded + 3);
  join(twin, firstAdded);
  flipSuspects();
}

void DelaunayMesh::join(std::uint32_t inner, std::uint32_t outer) {
  twins_[inner] = outer;
  if (outer != kNoEdge) twins_[outer] = inner;
}

bool DelaunayMesh::shouldFlip(std::uint32_t edge) const {
  const Vec2 a = points_[startOf(edge)];
  const Vec2 b = points_[endOf(edge)];
  const Vec2 c = points_[endOf(next(edge))];
  const Vec2 d = points_[endOf(next(twins_[edge]))];
  // The angles that face the edge add up to more than π (Cline and Renka 1984).
  const double sineOfSum =
      cross2(a - c, b - c) * glm::dot(a - d, b - d) + glm::dot(a - c, b - c) * cross2(b - d, a - d);
  return sineOfSum < -1e-9 * square(glm::dot(b - a, b - a)) && cross2(a - c, d - c) > 0.0 &&
         cross2(b - d, c - d) > 0.0;
}

void DelaunayMesh::flipSuspects() {
  for (std::size_t left = kMostFlipsForAnEdge * starts_.size(); !suspects_.empty();) {
    const std::uint32_t edge = suspects_.back();
    suspects_.pop_back();
    const std::uint32_t twin = twins_[edge];
    if (left == 0 || twin == kNoEdge || !shouldFlip(edge)) continue;
    --left;
    // (a, b, c) and (b, a, d) become (a, d, c) and (b, c, d).
    const std::uint32_t second = next(edge);
    const std::uint32_t twinSecond = next(twin);
    const std::uint32_t beyond = twins_[second];
    const std::uint32_t twinBeyond = twins_[twinSecond];
    starts_[second] = endOf(twinSecond);
    starts_[twinSecond] = endOf(second);
    join(edge, twinBeyond);
    join(twin, beyond);
    join(second, twinSecond);
    for (const std::uint32_t side : {edge, twin, next(second), next(twinSecond)}) {
      if (twins_[side] != kNoEdge) suspects_.push_back(side);
    }
  }
}

}  // namespace decant
