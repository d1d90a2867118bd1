#include "geometry/solids/patches.h"

#include <algorithm>
#include <cmath>

#include "geometry/extremes.h"

namespace decant {
namespace {

constexpr int kRaysAcross = 20;
constexpr double kWantedPatches = 64.0;

/// Where rays meet the solid, from both ends of each axis of the box round it.
std::vector<Patch> castAt(const Collider& solid) {
  Box<Vec3> box;
  for (const Vec3& point : extremesOf(solid)) box.include(point);
  const Vec3 size = box.high - box.low;
  const double overshoot = 0.1 * solid.bounds().radius;

  std::vector<Patch> hits;
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    Vec3 way{0.0};
    way[axis] = side % 2 == 0 ? 1.0 : -1.0;
    for (int ray = 0; ray < kRaysAcross * kRaysAcross; ++ray) {
      // Rows are staggered, so that a thin handle cannot lie between two columns of rays.
      const int row = ray / kRaysAcross;
      const int column = ray % kRaysAcross;
      Vec3 share{0.5};
      share[u] = (column + glm::fract(0.5 + row * std::numbers::phi)) / kRaysAcross;
      share[v] = (row + glm::fract(0.5 + column * std::numbers::phi)) / kRaysAcross;
      const Vec3 middle = box.low + size * share;
      const Vec3 half = way * (0.5 * size[axis] + overshoot);
      const std::optional<Hit> hit = solid.trace(middle - half, middle + half);
      if (!hit) continue;
      // Each axis counts a surface by the square of its normal along that axis. Those add up to 1.
      const double area = size[u] * size[v] / square(kRaysAcross) * std::abs(hit->normal[axis]);
      if (area > 0.0) hits.push_back({.point = hit->point, .normal = hit->normal, .area = area});
    }
  }
  return hits;
}

}  // namespace

Patches Patches::of(const Collider& solid) {
  const std::vector<Patch> hits = castAt(solid);
  Patches patches;
  for (const Patch& hit : hits) patches.area += hit.area;
  patches.grain = std::sqrt(patches.area / kWantedPatches);

  // Hits that are close, and face alike, become one. The first of each is kept as its seed.
  std::vector<Patch> seeds;
  for (const Patch& hit : hits) {
    const auto seed = std::ranges::find_if(seeds, [&](const Patch& each) {
      return glm::distance(each.point, hit.point) < patches.grain &&
             glm::dot(each.normal, hit.normal) > 0.7;
    });
    const auto index = static_cast<std::size_t>(seed - seeds.begin());
    if (index == seeds.size()) {
      seeds.push_back(hit);
      patches.all.emplace_back();
    }
    Patch& patch = patches.all[index];
    patch.point += hit.point * hit.area;
    patch.normal += hit.normal * hit.area;
    patch.area += hit.area;
  }
  for (Patch& patch : patches.all) {
    patch.point /= patch.area;
    patch.normal = glm::normalize(patch.normal);
    patches.box.include(patch.point);
  }
  return patches;
}

}  // namespace decant
