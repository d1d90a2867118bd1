#pragma once

#include <cstdint>
#include <vector>

#include "base/vector_lanes.h"
#include "geometry/primitives.h"
#include "meshing/look.h"

namespace decant {

/// Triangles laid out as the GPU takes them. One is filled again and again, and keeps its storage.
struct RenderMesh {
  std::vector<Vec3f> positions;
  std::vector<Vec3f> normals;
  std::vector<Vec4f> tints;  ///< Absorption, then colour depth.
  /// Turbidity, metalness, and two lengths in metres. In a vessel they are the heights of the
  /// layer's bottom and top along `up`; elsewhere they are 0 and the liquid's thickness.
  std::vector<Vec4f> traits;
  std::vector<std::uint32_t> indices;
  Vec3 up = kUnitY;
  /// World position that `positions` are measured from; unused for a body, whose mesh is local.
  Vec3 origin{0.0};
  Box<Vec3f> box;
  /// None of it can be seen through.
  bool opaque = true;

  void clear();
  /// Chooses an origin near `point`, so that floats stay fine far from the world's origin.
  void centerOn(const Vec3& point);
  /// Gives every vertex that has no look yet this one, for liquid between the two heights.
  void paint(const Look& look, float bottom, float top);
  /// Joins two rings of `count` vertices that run anticlockwise about the way from one to the
  /// other.
  void joinRings(std::uint32_t first, std::uint32_t second, std::uint32_t count);
  /// Turns metres into the viewer's units, and measures `box`.
  void finish(float unitsPerMeter);

  [[nodiscard]] std::uint32_t vertexCount() const {
    return static_cast<std::uint32_t>(positions.size());
  }
  std::uint32_t addVertex(const Vec3f& position, const Vec3f& normal) {
    positions.push_back(position);
    normals.push_back(normal);
    return vertexCount() - 1;
  }
  void addVertices(const Vec3x4& fourPositions, const Vec3x4& fourNormals) {
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
      addVertex(fourPositions[lane], fourNormals[lane]);
    }
  }
  void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    indices.push_back(a);
    indices.push_back(b);
    indices.push_back(c);
  }
};

}  // namespace decant
