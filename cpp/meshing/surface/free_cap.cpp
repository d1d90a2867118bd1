#include "meshing/surface/free_cap.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/outline.h"

namespace decant {
namespace {

constexpr double kLongestFreeEdge = 0.6;  // Of the outline's radius.
constexpr std::size_t kMostInnerPoints = 400;

/// Where a spoke is cut: at a share of the meniscus's width, but within a share of the spoke.
constexpr std::array kStrips{glm::vec2{0.06F, 0.2F}, glm::vec2{0.3F, 0.6F}};

}  // namespace

void FreeCap::fill(const Loops& loops, const Vec3f& up, float radius, float curl, CapPlan& plan) {
  const PlaneBasis basis = basisAcross(up);
  wallPoints_ = loops.points.size();
  mesh_.clear();
  for (const Vec3 point : loops.points) {
    mesh_.addPoint({glm::dot(point, basis.u), glm::dot(point, basis.v)});
  }
  mesh_.setTriangles(triangulator_.fill(loops, up));
  // No triangle can be much smaller than the edge of the waterline that it stands on.
  double longest = kLongestFreeEdge * radius;
  forEachEdge(loops, [&](std::uint32_t from, std::uint32_t to) {
    longest = std::max(longest, 0.8 * glm::distance(mesh_.points()[from], mesh_.points()[to]));
  });
  refine(longest);

  shoreline_.assign(loops, up);
  for (const Vec2& point : mesh_.points().subspan(wallPoints_)) {
    const Vec3f position = basis.u * point.x + basis.v * point.y;
    const Vec3f away = shoreline_.wayTo(position);
    const float inset = std::max(glm::length(away), 1e-18F);
    plan.points.push_back({.position = position, .inset = inset, .inwards = away / inset});
  }
  spokes_.assign(mesh_.edgeCount(), 0);
  if (curl > 0.0F) markSpokes(curl, plan);
  for (std::uint32_t edge = 0; edge < mesh_.edgeCount(); edge += 3) addTriangle(edge, plan);
}

void FreeCap::refine(double longest) {
  const auto splitWhere = [this](const auto& isDue) {
    for (std::uint32_t edge = 0; edge < mesh_.edgeCount(); ++edge) {
      if (mesh_.points().size() >= wallPoints_ + kMostInnerPoints) return;
      if (mesh_.twinOf(edge) != DelaunayMesh::kNoEdge &&
          isDue(mesh_.startOf(edge), mesh_.endOf(edge))) {
        mesh_.split(edge);
      }
    }
  };
  // The longest first, so that each new point does the most good.
  for (const double limit : {3.0 * longest, 1.7 * longest, longest}) {
    splitWhere([&](std::uint32_t from, std::uint32_t to) {
      const Vec2 way = mesh_.points()[to] - mesh_.points()[from];
      return glm::dot(way, way) > square(limit);
    });
  }
  // An edge from wall to wall would hold the surface up at the wall's height.
  splitWhere(
      [this](std::uint32_t from, std::uint32_t to) { return isOnWall(from) && isOnWall(to); });
}

void FreeCap::markSpokes(float curl, CapPlan& plan) {
  for (std::uint32_t edge = 0; edge < mesh_.edgeCount(); ++edge) {
    if (!isOnWall(mesh_.startOf(edge)) || isOnWall(mesh_.endOf(edge))) continue;
    const CapPlan::Point wall = plan.points[mesh_.startOf(edge)];
    const CapPlan::Point inner = plan.points[mesh_.endOf(edge)];
    spokes_[edge] = spokes_[mesh_.twinOf(edge)] = static_cast<std::uint32_t>(plan.points.size());
    // Beside a dent, a spoke may leave the wall more slowly than its far end would suggest.
    const float depth = std::clamp(glm::dot(inner.position - wall.position, wall.inwards),
                                   0.01F * inner.inset, inner.inset);
    for (const glm::vec2& strip : kStrips) {
      const float share = std::min(strip.x * curl / depth, strip.y);
      plan.points.push_back({.position = glm::mix(wall.position, inner.position, share),
                             .inset = share * depth,
                             .inwards = wall.inwards});
    }
  }
}

void FreeCap::addTriangle(std::uint32_t firstEdge, CapPlan& plan) const {
  // It has two spokes or none. The edge that is no spoke is its base.
  std::uint32_t base = firstEdge;
  while (spokes_[base] != 0) ++base;
  const std::uint32_t rising = DelaunayMesh::next(base);
  const std::uint32_t falling = DelaunayMesh::next(rising);
  std::uint32_t left = mesh_.startOf(base);
  std::uint32_t right = mesh_.endOf(base);
  const bool standsOnWall = isOnWall(left);
  for (std::uint32_t i = 0; spokes_[rising] != 0 && i < kStrips.size(); ++i) {
    const std::uint32_t strip =
        standsOnWall ? i : static_cast<std::uint32_t>(kStrips.size()) - 1 - i;
    plan.addTriangle({left, right, spokes_[rising] + strip});
    right = spokes_[rising] + strip;
    plan.addTriangle({left, right, spokes_[falling] + strip});
    left = spokes_[falling] + strip;
  }
  plan.addTriangle({left, right, mesh_.endOf(rising)});
}

}  // namespace decant
