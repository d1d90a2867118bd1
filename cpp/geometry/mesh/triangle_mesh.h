#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/task.h"
#include "geometry/primitives.h"

namespace decant {

/// Vertex indices, anticlockwise from outside.
using Triangle = std::array<std::uint32_t, 3>;
using Corners = std::array<Vec3, 3>;

inline constexpr std::uint32_t kNoIndex = std::numeric_limits<std::uint32_t>::max();

/// A triangle's normal times its area.
[[nodiscard]] inline Vec3 areaOf(const Corners& c) {
  return 0.5 * glm::cross(c[1] - c[0], c[2] - c[0]);
}
[[nodiscard]] inline Vec3 centerOf(const Corners& c) { return (c[0] + c[1] + c[2]) / 3.0; }
/// A triangle's unit normal times its angle at one corner. Summed round a vertex, these point out
/// of a solid however it is divided into triangles (Bærentzen and Aanæs 2005).
[[nodiscard]] Vec3 angleWeightedNormal(const Corners& corners, std::size_t corner);

[[nodiscard]] inline double boxVolumeOf(const Box<Vec3>& box) {
  return (box.high.x - box.low.x) * (box.high.y - box.low.y) * (box.high.z - box.low.z);
}

/// Triangles over shared points. They need not be closed, joined or wound alike.
struct TriangleMesh {
  std::vector<Vec3> points;
  std::vector<Triangle> triangles;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(triangles.size()); }
  [[nodiscard]] Corners corners(std::size_t triangle) const {
    const auto [a, b, c] = triangles[triangle];
    return {points[a], points[b], points[c]};
  }
  [[nodiscard]] Box<Vec3> box() const;
  /// The longest side of `box`. Tolerances are shares of it, so that units do not matter.
  [[nodiscard]] double extent() const;
  /// What it encloses, if it is closed; negative if it is wound inside out.
  [[nodiscard]] double volume() const;
  [[nodiscard]] bool hasValidIndices() const;

  std::uint32_t addPoint(const Vec3& point);
  void append(const TriangleMesh& other);
  void scale(double factor);
  void flip();
  /// Moves every point along its normal, so that faces move by about `distance`.
  void offset(double distance);
  /// Makes a triangle degenerate, for `compact` to drop. Until then the others keep their indices.
  void discard(std::size_t triangle) { triangles[triangle] = {}; }
  /// Drops triangles that repeat a vertex, and then points that no triangle uses.
  void compact();
  Task<> compactInSteps();

  static void fields(auto& self, auto& visit) { visit(self.points, self.triangles); }
};

}  // namespace decant
