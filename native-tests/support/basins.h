#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "geometry/closed_mesh.h"
#include "geometry/triangulator.h"
#include "support/shapes.h"

namespace decant {

/// Upright walls on loops of (x, -z): outlines anticlockwise from above, and holes clockwise. Each
/// wall is two triangles, however large.
[[nodiscard]] inline ClosedMesh prism(const std::vector<std::vector<Vec2>>& outlines,
                                      double height) {
  Loops loops;
  std::vector<MeshVertex> vertices;
  std::vector<Triangle> triangles;
  const Vec3f rise{0.0, height, 0.0};
  const auto add = [&](const Vec3f& a, const Vec3f& b, const Vec3f& c) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    const Vec3f normal = glm::normalize(glm::cross(b - a, c - a));
    for (const Vec3f& corner : {a, b, c})
      vertices.push_back({.position = corner, .normal = normal});
    triangles.push_back({first, first + 1, first + 2});
  };
  for (const std::vector<Vec2>& outline : outlines) {
    Vec3f from{outline.back().x, 0.0, -outline.back().y};
    for (const Vec2& corner : outline) {
      const Vec3f to = loops.points.emplace_back(corner.x, 0.0, -corner.y);
      add(from, to, to + rise);
      add(from, to + rise, from + rise);
      from = to;
    }
    loops.ends.push_back(static_cast<std::uint32_t>(loops.points.size()));
  }
  Triangulator triangulator;
  for (const auto& [a, b, c] : triangulator.fill(loops, kUnitY)) {
    add(loops.points[a], loops.points[c], loops.points[b]);
    add(loops.points[a] + rise, loops.points[b] + rise, loops.points[c] + rise);
  }
  return {std::move(vertices), std::move(triangles)};
}

[[nodiscard]] inline std::vector<Vec2> rectangle(double length, double width, double x = 0.0) {
  return {{x, 0.0}, {x + length, 0.0}, {x + length, width}, {x, width}};
}

/// A moat round a post that reaches to the rim.
[[nodiscard]] inline Profile annulus(double inner, double outer, double height) {
  return {
      {0.0, 0.99 * height}, {inner, 0.99 * height}, {inner, 0.0}, {outer, 0.0}, {outer, height}};
}

}  // namespace decant
