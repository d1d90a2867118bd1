#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/vector_lanes.h"
#include "geometry/clusters.h"
#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// Faces that meet at more than 40° keep a sharp edge.
inline constexpr double kCreaseCosine = 0.766;

// Liquid that is heaped over a mouth is flat on top and curves down to the rim. At the share s of
// the way from the centre to the rim, its height goes as 1 - s^12. These give that height and its
// downward slope.
[[nodiscard]] inline double heapRise(double share) { return 1.0 - std::pow(share, 12.0); }
[[nodiscard]] inline double heapSlope(double share) { return 12.0 * std::pow(share, 11.0); }

/// The share of a triangle on which a linear function is positive, given its values at the corners.
[[nodiscard]] inline float positiveShare(float a, float b, float c) {
  const float least = std::min({a, b, c});
  const float most = std::max({a, b, c});
  if (most <= 0.0F || least >= 0.0F) return most > 0.0F ? 1.0F : 0.0F;
  const float middle = std::max(std::min(a, b), std::min(std::max(a, b), c));
  return middle <= 0.0F ? most / (most - middle) * most / (most - least)
                        : 1.0F - least / (middle - least) * least / (most - least);
}

struct MeshVertex {
  Vec3f position{0.0F};
  Vec3f normal{0.0F};
  /// Across a mouth, how the position and the normal change for each metre that liquid is heaped
  /// on it. Zero on walls.
  Vec3f rise{0.0F};
  Vec3f lean{0.0F};
};

/// A watertight surface of triangles. Vertices that differ only in their normals are one corner.
class ClosedMesh {
 public:
  ClosedMesh() = default;
  ClosedMesh(std::vector<MeshVertex> vertices, std::vector<Triangle> triangles);

  /// Becomes `mesh` with `extraVolume` m³ heaped on its mouths, reusing the storage. Foam is
  /// stiff enough to stand as a dome.
  void assignHeaped(const ClosedMesh& mesh, double extraVolume, bool isDome = false);

  [[nodiscard]] std::span<const MeshVertex> vertices() const { return vertices_; }
  [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }
  /// The triangle across the edge that runs from `corner` to the next corner.
  [[nodiscard]] std::uint32_t neighbor(std::size_t triangle, std::size_t corner) const {
    return neighbors_[triangle][corner];
  }
  [[nodiscard]] const Vec3Array& positions() const { return positions_; }
  /// Each triangle's outward normal times its area.
  [[nodiscard]] const Vec3Array& areaVectors() const { return areaVectors_; }
  [[nodiscard]] std::span<const FourClusters> clusters() const { return clusters_; }
  [[nodiscard]] double volume() const { return volume_; }
  [[nodiscard]] const Box<Vec3f>& box() const { return box_; }
  /// False of a triangle across a mouth.
  [[nodiscard]] bool isWall(const Triangle& triangle) const {
    return std::ranges::all_of(
        triangle, [this](std::uint32_t vertex) { return vertices_[vertex].rise == Vec3f{0.0F}; });
  }
  /// The area of wall, m², where a quantity is positive. `valueAt(vertex)` gives it at the corners.
  [[nodiscard]] double wallAreaWhere(const auto& valueAt) const {
    double area = 0.0;
    for (std::size_t t = 0; t < triangles_.size(); ++t) {
      const auto [a, b, c] = triangles_[t];
      const float share = positiveShare(valueAt(a), valueAt(b), valueAt(c));
      if (share > 0.0F && isWall(triangles_[t])) area += share * glm::length(areaVectors_[t]);
    }
    return area;
  }

 private:
  void roundHeaps();
  void findNeighbors();
  void measure();

  std::vector<MeshVertex> vertices_;
  std::vector<Triangle> triangles_;
  std::vector<std::array<std::uint32_t, 3>> neighbors_;
  Vec3Array positions_;
  Vec3Array areaVectors_;
  std::vector<FourClusters> clusters_;
  Box<Vec3f> box_;
  double volume_ = 0.0;
  double volumePerRise_ = 0.0;
};

}  // namespace decant
