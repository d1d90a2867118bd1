#include "geometry/cavity/flood_levels.h"

#include <algorithm>

#include "geometry/mesh/min_queue.h"

namespace decant {
namespace {

/// A half-edge that leaves the lowest node outside the region. The lowest point of a sheet has two
/// nodes, and the outer is the one that faces down.
Task<std::uint32_t> findDrain(const Region& region, const Vec3& up) {
  const Skin& skin = region.skin();
  const std::uint32_t shell = skin.shell(region.sides().front());
  std::uint32_t drain = kNoIndex;
  double lowest = kInfinity;
  const auto facing = [&](std::uint32_t first) {
    double sum = 0.0;
    for (std::uint32_t half = skin.turn(first);; half = skin.turn(half)) {
      sum += glm::dot(up, angleWeightedNormal(skin.corners(half / 3), half % 3));
      if (half == first) return sum;
    }
  };
  co_await forEach(skin.sideCount(), [&](std::uint32_t side) {
    if (skin.shell(side) != shell || region.has(side)) return;
    for (std::uint32_t half = 3 * side; half < 3 * side + 3; ++half) {
      const double height = glm::dot(up, skin.point(half));
      if (height > lowest) continue;
      const bool isLower =
          height < lowest || (skin.vertex(half) == skin.vertex(drain) &&
                              skin.node(half) != skin.node(drain) && facing(half) < facing(drain));
      if (!isLower) continue;
      lowest = height;
      drain = half;
    }
  });
  co_return drain;
}

}  // namespace

Task<std::vector<double>> floodLevels(const Region& region, const Vec3& up) {
  const Skin& skin = region.skin();
  std::vector<double> levels(skin.nodeCount(), kInfinity);
  MinQueue queue;
  const auto reach = [&](std::uint32_t half, double over) {
    double& level = levels[skin.node(half)];
    if (level < kInfinity) return;
    level = std::max(over, glm::dot(up, skin.point(half)));
    queue.push(level, half);
  };
  if (const std::uint32_t drain = co_await findDrain(region, up); drain != kNoIndex) {
    reach(drain, -kInfinity);
  }
  co_await repeatWhile(
      [&] {
        if (queue.empty()) return false;
        const auto [level, first] = queue.pop();
        for (std::uint32_t half = skin.turn(first);; half = skin.turn(half)) {
          if (!region.has(half / 3) || !region.has(skin.twin(half) / 3))
            reach(Skin::next(half), level);
          if (half == first) return true;
        }
      },
      kLightStride / 4);
  co_return levels;
}

}  // namespace decant
