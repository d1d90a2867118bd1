#pragma once

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <vector>

#include "geometry/shape.h"
#include "meshing/render_mesh.h"

namespace decant {

using Corners = std::array<Vec3, 3>;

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
