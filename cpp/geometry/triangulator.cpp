#include "geometry/triangulator.h"

#include <algorithm>
#include <functional>
#include <limits>

#include "base/heap_sort.h"

namespace decant {
namespace {

constexpr double kFloatEpsilon = std::numeric_limits<float>::epsilon();

/// Positive if `point` is to the left of the way from `a` to `b`.
double sideOf(const Vec2& a, const Vec2& b, const Vec2& point) { return cross2(b - a, point - a); }

}  // namespace

std::span<const Triangle> Triangulator::fill(const Loops& loops, const Vec3& up) {
  triangles_.clear();
  linkRings(loops, up);
  // From the right, so that each hole can see a ring that is already part of an outline.
  heapSort(holes_, std::greater{},
           [this](const Ring& hole) { return nodes_[hole.rightmost].point.x; });
  for (const Ring& hole : holes_) bridgeHole(hole.rightmost);
  for (const Ring& outline : outlines_) clipEars(outline.rightmost);
  return triangles_;
}

void Triangulator::linkRings(const Loops& loops, const Vec3& up) {
  nodes_.clear();
  outlines_.clear();
  holes_.clear();
  rounding_ = 0.0;
  const PlaneBasis basis = basisAcross(up);
  std::uint32_t begin = 0;
  for (const std::uint32_t end : loops.ends) {
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    Ring ring{.rightmost = first, .area = 0.0};
    for (std::uint32_t i = begin; i < end; ++i) {
      // A plane through a vertex meets several edges there.
      if (loops.points[i] == loops.points[i + 1 < end ? i + 1 : begin]) continue;
      const Vec3 point = loops.points[i];
      rounding_ = std::max(rounding_, kFloatEpsilon * glm::length(point));
      const auto node = static_cast<std::uint32_t>(nodes_.size());
      nodes_.push_back({.point = {glm::dot(point, basis.u), glm::dot(point, basis.v)},
                        .index = i,
                        .previous = node - 1,
                        .next = node + 1});
      if (nodes_[node].point.x > nodes_[ring.rightmost].point.x) ring.rightmost = node;
      if (node > first) {
        ring.area += sideOf(nodes_[first].point, nodes_[node - 1].point, nodes_[node].point);
      }
    }
    begin = end;
    if (nodes_.size() == first) continue;
    nodes_[first].previous = static_cast<std::uint32_t>(nodes_.size() - 1);
    nodes_.back().next = first;
    (ring.area >= 0.0 ? outlines_ : holes_).push_back(ring);
  }
}

void Triangulator::bridgeHole(std::uint32_t hole) {
  const Vec2 from = nodes_[hole].point;
  double leastSquared = kInfinity;
  std::uint32_t landing = hole;
  for (const Ring& outline : outlines_) {
    std::uint32_t node = outline.rightmost;
    do {
      const Vec2 to = nodes_[node].point;
      const double squared = glm::dot(to - from, to - from);
      if (squared < leastSquared && to.x >= from.x && opensToward(node, from) &&
          !crossesAnyEdge(from, to)) {
        leastSquared = squared;
        landing = node;
      }
      node = nodes_[node].next;
    } while (node != outline.rightmost);
  }
  if (landing == hole) {
    // A hole that is in no outline is a sliver that rounding turned over. It is filled as an
    // outline, so that the surface still closes.
    outlines_.push_back({.rightmost = hole, .area = 0.0});
    return;
  }

  // landing → hole → round the hole → hole's twin → landing's twin → on round the outline.
  const auto holeTwin = static_cast<std::uint32_t>(nodes_.size());
  const std::uint32_t landingTwin = holeTwin + 1;
  nodes_.push_back(nodes_[hole]);
  nodes_.push_back(nodes_[landing]);
  const auto link = [this](std::uint32_t a, std::uint32_t b) {
    nodes_[a].next = b;
    nodes_[b].previous = a;
  };
  link(nodes_[hole].previous, holeTwin);
  link(holeTwin, landingTwin);
  link(landingTwin, nodes_[landing].next);
  link(landing, hole);
}

void Triangulator::clipEars(std::uint32_t start) {
  std::uint32_t remaining = 1;
  for (std::uint32_t node = nodes_[start].next; node != start; node = nodes_[node].next)
    ++remaining;

  // About half of a cut's corners lie on a straight line between their neighbours. They are clipped
  // first, since that needs no search.
  std::uint32_t node = start;
  for (std::uint32_t lap = remaining; lap > 0 && remaining >= 3; --lap) {
    if (isStraight(node)) {
      clip(node);
      --remaining;
    }
    node = nodes_[node].next;
  }

  // Only a corner that is not convex can lie inside an ear.
  dents_.clear();
  dents_.reserve(nodes_.capacity());
  for (std::uint32_t i = 0; i < remaining; ++i, node = nodes_[node].next) {
    nodes_[node].isDent = turnAt(node) <= 0.0;
    if (nodes_[node].isDent) dents_.push_back(node);
  }

  for (std::uint32_t passedOver = 0; remaining >= 3; node = nodes_[node].next) {
    // A whole lap without an ear leaves only slivers, and any of those will do.
    if (passedOver++ < remaining && !isEar(node)) continue;
    clip(node);
    --remaining;
    passedOver = 0;
    for (const std::uint32_t changed : {nodes_[node].previous, node, nodes_[node].next}) {
      if (!nodes_[changed].isDent || (changed != node && turnAt(changed) <= 0.0)) continue;
      nodes_[changed].isDent = false;
      std::erase(dents_, changed);
    }
    // Skipping a corner gives plump triangles instead of one thin fan.
    node = nodes_[node].next;
  }
}

void Triangulator::clip(std::uint32_t node) {
  const Node& tip = nodes_[node];
  triangles_.push_back({nodes_[tip.previous].index, tip.index, nodes_[tip.next].index});
  nodes_[tip.previous].next = tip.next;
  nodes_[tip.next].previous = tip.previous;
}

bool Triangulator::isStraight(std::uint32_t node) const {
  const Node& at = nodes_[node];
  const Vec2 chord = nodes_[at.next].point - nodes_[at.previous].point;
  return square(turnAt(node)) <= square(rounding_) * glm::dot(chord, chord);
}

double Triangulator::turnAt(std::uint32_t node) const {
  const Node& at = nodes_[node];
  return sideOf(nodes_[at.previous].point, at.point, nodes_[at.next].point);
}

bool Triangulator::opensToward(std::uint32_t node, const Vec2& point) const {
  const Node& at = nodes_[node];
  const bool leftOfArrival = sideOf(nodes_[at.previous].point, at.point, point) >= 0.0;
  const bool leftOfDeparture = sideOf(at.point, nodes_[at.next].point, point) >= 0.0;
  return turnAt(node) > 0.0 ? leftOfArrival && leftOfDeparture : leftOfArrival || leftOfDeparture;
}

bool Triangulator::isEar(std::uint32_t node) const {
  if (turnAt(node) < 0.0) return false;
  const Vec2 a = nodes_[nodes_[node].previous].point;
  const Vec2 b = nodes_[node].point;
  const Vec2 c = nodes_[nodes_[node].next].point;
  return std::ranges::none_of(dents_, [&](std::uint32_t dent) {
    const Vec2 p = nodes_[dent].point;
    return sideOf(c, a, p) >= 0.0 && sideOf(a, b, p) >= 0.0 && sideOf(b, c, p) >= 0.0 && p != a &&
           p != b && p != c;
  });
}

bool Triangulator::crossesAnyEdge(const Vec2& from, const Vec2& to) const {
  return std::ranges::any_of(nodes_, [&](const Node& node) {
    const Vec2 a = node.point;
    const Vec2 b = nodes_[node.next].point;
    return sideOf(from, to, a) * sideOf(from, to, b) <= 0.0 &&
           sideOf(a, b, from) * sideOf(a, b, to) < 0.0;
  });
}

}  // namespace decant
