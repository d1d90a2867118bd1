#include "geometry/clusters.h"

#include <algorithm>
#include <array>

namespace decant {

void findClusters(const Vec3Array& points, std::span<const Triangle> triangles,
                  const Vec3Array& areaVectors, std::vector<FourClusters>& clusters) {
  // Of a coordinate, for the rounding of heights.
  constexpr float kRounding = 2e-6F;
  constexpr std::size_t kInGroup = kLaneCount * FourClusters::kTriangles;
  const auto inLanes = [](const Vec3f& v) { return Float4{v.x, v.y, v.z, 0.0F}; };
  clusters.clear();
  for (std::size_t first = 0; first < triangles.size(); first += kInGroup) {
    std::array<Vec3f, kLaneCount> centers{};
    std::array<Vec3f, kLaneCount> halfSizes{};
    std::array<Vec3f, kLaneCount> areas{};
    std::array<Vec3f, kLaneCount> moments{};
    std::array<Vec3f, kLaneCount> crossMoments{};
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
      const std::size_t begin = first + lane * FourClusters::kTriangles;
      const std::size_t end = std::min(begin + FourClusters::kTriangles, triangles.size());
      std::array<Vec3f, FourClusters::kTriangles> centroids{};
      Float4 low = inLanes(points[triangles[end - 1][0]]);
      Float4 high = low;
      for (std::size_t t = begin; t < end; ++t) {
        for (const std::uint32_t corner : triangles[t]) {
          low = min(low, inLanes(points[corner]));
          high = max(high, inLanes(points[corner]));
          centroids[t - begin] += points[corner] * (1.0F / 3.0F);
        }
      }
      const Float4 half = 0.5F * (high - low) + kRounding * (abs(low) + abs(high)).sum();
      centers[lane] = 0.5F * Vec3f{low[0] + high[0], low[1] + high[1], low[2] + high[2]};
      halfSizes[lane] = {half[0], half[1], half[2]};
      for (std::size_t t = begin; t < end; ++t) {
        const Vec3f a = areaVectors[t];
        const Vec3f r = centroids[t - begin] - centers[lane];
        areas[lane] += a;
        moments[lane] += a * r;
        crossMoments[lane] +=
            Vec3f{a.y * r.z + a.z * r.y, a.z * r.x + a.x * r.z, a.x * r.y + a.y * r.x};
      }
    }
    clusters.push_back({.center = Vec3x4::of(centers),
                        .halfSize = Vec3x4::of(halfSizes),
                        .area = Vec3x4::of(areas),
                        .moments = Vec3x4::of(moments),
                        .crossMoments = Vec3x4::of(crossMoments)});
  }
}

}  // namespace decant
