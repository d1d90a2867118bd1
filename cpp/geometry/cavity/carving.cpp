#include "geometry/cavity/carving.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/cavity/trap_grid.h"

namespace decant {
namespace {

// A tumbler gets nodes 2.5 mm apart for a pool, and a wine bottle 4.5 mm apart for a hollow.
constexpr double kPoolNodes = 36'000.0;
constexpr double kHollowNodes = 18'000.0;

using Nodes = std::vector<std::uint32_t>;
using Marks = TrapGrid::Marks;

TrapGrid::Crossing mouthOver(const Vec3& point, double height) {
  return {.point = {point.x, height, point.z}, .normal = kUnitY, .isMouth = true};
}

/// How far over a node liquid can stand before it finds a level way to the border.
Task<double> headroomAt(const TrapGrid& grid, std::uint32_t start) {
  constexpr int kHalvings = 7;
  double headroom = 0.0;
  for (int halving = 1; halving <= kHalvings; ++halving) {
    const double lift = headroom + std::ldexp(grid.spacing(), -halving);
    bool escapes = false;
    Marks marks(grid.size(), 0);
    co_await grid.flood(start, TrapGrid::kLevelWays, marks,
                        [&](std::uint32_t node, int way, std::uint32_t next) {
                          if (escapes || grid.cast(node, way, lift).exists()) return false;
                          escapes = grid.isOnBorder(next);
                          return true;
                        });
    if (!escapes) headroom = lift;
  }
  co_return headroom;
}

/// The triangles that can be seen from the outside nodes, other than from over the top layer.
Task<MeshCollider> outerSkin(const MeshCollider& model, const TrapGrid& grid,
                             const Marks& outside) {
  const auto isViewpoint = [&](std::uint32_t node) {
    return node != kNoIndex && node + grid.layerSize() < grid.size() && outside[node] != 0;
  };
  // A large triangle is met on the way between two nodes.
  Marks isSeen(model.mesh().size(), 0);
  const auto lookFrom = [&](std::uint32_t node) {
    for (int way = 0; way < TrapGrid::kWays && isViewpoint(node); ++way) {
      const std::uint32_t next = grid.neighbor(node, way);
      if (next == kNoIndex || outside[next] != 0) continue;
      if (const auto hit = grid.cast(node, way); hit.exists()) isSeen[hit.triangle] = 1;
    }
  };
  co_await forEach(grid.size(), lookFrom, kHeavyStride);
  // A small one is looked at from the corners of its cell.
  Barrier skin{.mesh = {.points = model.mesh().points}};
  const auto lookAt = [&](std::uint32_t t) {
    const Vec3 center = centerOf(model.mesh().corners(t));
    const auto sees = [&](std::uint32_t node) {
      return isViewpoint(node) && model.cast(grid.point(node), center).fraction > 1.0 - 1e-6;
    };
    if (isSeen[t] != 0 || std::ranges::any_of(grid.nodesRound(center), sees)) {
      skin.mesh.triangles.push_back(model.mesh().triangles[t]);
    }
  };
  co_await forEach(model.mesh().size(), lookAt, kHeavyStride);
  co_return co_await MeshCollider::of(std::move(skin));
}

/// The largest connected group of the unmarked nodes.
Task<Nodes> largestGroup(const TrapGrid& grid, Marks marks) {
  Nodes largest;
  for (std::uint32_t start = 0; start < grid.size(); ++start) {
    if (marks[start] != 0) continue;
    Nodes group = co_await grid.flood(start, TrapGrid::kWays, marks, [](auto...) { return true; });
    if (group.size() > largest.size()) largest = std::move(group);
  }
  co_return largest;
}

/// Takes the top layers off a group until one is wide enough for a mouth, and returns its height.
double trimToMouth(const TrapGrid& grid, Nodes& nodes) {
  constexpr std::ptrdiff_t kLeastNodesInMouth = 4;
  while (!nodes.empty()) {
    const double top = grid.point(std::ranges::max(nodes)).y;
    const auto isOnTop = [&](std::uint32_t node) { return grid.point(node).y == top; };
    if (std::ranges::count_if(nodes, isOnTop) >= kLeastNodesInMouth) return top;
    std::erase_if(nodes, isOnTop);
  }
  return 0.0;
}

Task<TriangleMesh> hollowWithin(const MeshCollider& model, const TrapGrid& grid,
                                const Marks& outside, double thickness, double top) {
  const MeshCollider skin = co_await outerSkin(model, grid, outside);
  const auto isInWall = [&](const Vec3& point) {
    return skin.nearest(point, thickness).triangle != kNoIndex;
  };
  Marks inWall = outside;
  const auto locate = [&](std::uint32_t node) {
    if (outside[node] == 0 && isInWall(grid.point(node))) inWall[node] = 1;
  };
  co_await forEach(grid.size(), locate, kHeavyStride);
  Nodes nodes = co_await largestGroup(grid, inWall);
  const double topLayer = trimToMouth(grid, nodes);
  const bool reachesTop = top - topLayer < 1.5 * thickness + 0.5 * grid.spacing();
  const double mouth = reachesTop ? top : topLayer;

  co_return co_await grid.contour(nodes, [&](std::uint32_t node, int way) -> TrapGrid::Crossing {
    const Vec3 from = grid.point(node);
    if (way == TrapGrid::kUp && from.y == topLayer) return mouthOver(from, mouth);
    const Vec3 next = grid.point(grid.neighbor(node, way));
    Vec3 clear = from;
    Vec3 blocked = glm::mix(from, next, skin.cast(from, next).fraction);
    constexpr int kHalvings = 5;
    for (int halving = 0; halving < kHalvings; ++halving) {
      const Vec3 middle = 0.5 * (clear + blocked);
      (isInWall(middle) ? blocked : clear) = middle;
    }
    const Vec3 onward = glm::normalize(next - from);
    const auto near = skin.nearest(clear, thickness + grid.spacing());
    if (near.triangle == kNoIndex) return {.point = from, .normal = onward};
    const Vec3 normal = directionOr(near.point - clear, onward);
    return {.point = near.point - normal * thickness, .normal = normal};
  });
}

}  // namespace

Task<TriangleMesh> carvePool(const MeshCollider& model) {
  const TrapGrid grid(model, model.mesh().box().high.y, kPoolNodes);
  // Liquid drains sideways or downwards. So the nodes that drain are those that can be reached from
  // the border by going sideways or upwards.
  const Marks drains = co_await grid.outside(TrapGrid::kUp + 1);
  const auto isClear = [&grid](std::uint32_t node, int way, std::uint32_t = 0) {
    return !grid.cast(node, way).exists();
  };

  Marks marks = drains;
  Nodes pool;
  for (std::uint32_t node = grid.size(); node-- > 0;) {
    if (marks[node] != 0 || drains[grid.neighbor(node, TrapGrid::kUp)] == 0) continue;
    if (!isClear(node, TrapGrid::kUp)) continue;
    Nodes found = co_await grid.flood(node, TrapGrid::kWays, marks, isClear);
    if (found.size() > pool.size()) pool = std::move(found);
  }
  if (pool.empty()) co_return {};

  const double level = grid.point(pool.front()).y + co_await headroomAt(grid, pool.front());
  co_return co_await grid.contour(pool, [&](std::uint32_t node, int way) -> TrapGrid::Crossing {
    const Vec3 from = grid.point(node);
    const MeshCollider::Crossing hit = grid.cast(node, way);
    const Vec3 point = glm::mix(from, grid.point(grid.neighbor(node, way)), hit.fraction);
    if (way == TrapGrid::kUp && point.y > level) return mouthOver(from, level);
    if (!hit.exists()) return {.point = from, .normal = glm::normalize(point - from)};
    return {.point = point, .normal = model.normalOf(hit.triangle)};
  });
}

Task<TriangleMesh> carveHollow(const MeshCollider& model, double thickness,
                               std::optional<double> mouthHeight) {
  const double top = std::min(mouthHeight.value_or(kInfinity), model.mesh().box().high.y);
  // The edge of a solid's top is often rounded off, so the wall is carried straight up past that.
  const TrapGrid grid(model, mouthHeight ? top : top - 1.5 * thickness, kHollowNodes);
  // Outside air is first let in from below too, to find the underside of a domed base. If that
  // leaves no cavity the model has no base, and air is let in only from the sides.
  for (const int ways : {TrapGrid::kUp + 1, TrapGrid::kLevelWays}) {
    const Marks outside = co_await grid.outside(ways);
    TriangleMesh sheet = co_await hollowWithin(model, grid, outside, thickness, top);
    if (sheet.size() > 0) co_return sheet;
  }
  co_return {};
}

}  // namespace decant
