#pragma once

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <vector>

#include "geometry/mesh/triangle_mesh.h"
#include "geometry/shape.h"
#include "meshing/render_mesh.h"

namespace decant {

/// Squares about the y axis, each a half side and a height, joined in turn. The first is closed
/// over, and so is the last if `isClosed`.
inline TriangleMesh squareLoft(const std::vector<Vec2>& squares, bool isClosed) {
  TriangleMesh mesh;
  for (const Vec2& each : squares) {
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, -1}, Vec2{-1, 1}}) {
      mesh.points.emplace_back(each.x * corner.x, each.y, each.x * corner.y);
    }
  }
  const auto addQuad = [&mesh](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {a, c, d}});
  };
  const auto last = static_cast<std::uint32_t>(mesh.points.size() - 4);
  addQuad(3, 2, 1, 0);
  for (std::uint32_t i = 0; i < last; ++i) {
    const std::uint32_t next = i % 4 == 3 ? i - 3 : i + 1;
    addQuad(i, next, next + 4, i + 4);
  }
  if (isClosed) addQuad(last, last + 1, last + 2, last + 3);
  return mesh;
}

inline std::vector<Corners> trianglesOf(const RenderMesh& mesh) {
  std::vector<Corners> triangles;
  for (const auto& [a, b, c] : mesh.triangles) {
    EXPECT_LT(std::max({a, b, c}), mesh.vertexCount());
    triangles.push_back({mesh.positions[a], mesh.positions[b], mesh.positions[c]});
  }
  return triangles;
}

inline double enclosedVolume(const RenderMesh& mesh, const Vec3& apex) {
  double volume = 0.0;
  for (const auto& [a, b, c] : trianglesOf(mesh)) {
    volume += glm::dot(a - apex, glm::cross(b - apex, c - apex)) / 6.0;
  }
  return volume;
}

/// Every edge is walked as often one way as the other.
inline bool isWatertight(const RenderMesh& mesh) {
  std::map<std::array<double, 6>, int> balance;
  for (const Corners& corners : trianglesOf(mesh)) {
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3 a = corners[k];
      const Vec3 b = corners[(k + 1) % 3];
      ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
  }
  return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

/// The furthest that a corner, the middle of an edge or of a face lies outside the cavity.
inline double furthestOutside(const RenderMesh& mesh, const Shape& shape) {
  double furthest = -kInfinity;
  for (const auto& [a, b, c] : trianglesOf(mesh)) {
    for (const Vec3& point : {a, 0.5 * (a + c), (a + b + c) / 3.0}) {
      furthest = std::max(furthest, shape.distanceTo(point));
    }
  }
  return furthest;
}

}  // namespace decant
