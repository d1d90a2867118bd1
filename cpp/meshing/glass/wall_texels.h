#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_int3.hpp>
#include <vector>

#include "base/task.h"
#include "base/vectors.h"

namespace decant {

/// A triangle of a glass wall, with the normals that it is shaded by. They point into the air.
struct WallFacet {
  std::array<Vec3f, 3> corners;
  std::array<Vec3f, 3> normals;
  Vec3f normal;  ///< Of the triangle itself.
  float area;
  float side;  ///< 0 on the wall's outer sheet, and 1 on its inner.
};

/// A glass wall, and the grid of cubic cells that it is to be sampled on. Lengths are in metres.
struct GlassWall {
  std::vector<WallFacet> facets;
  Vec3f first{0.0F};  ///< The centre of the first cell.
  float cell = 1.0F;
  glm::ivec3 counts{0};
  /// Over 0 for a mere skin. Its inner sheet is the outer moved in by this, down to the floor.
  float inset = 0.0F;
  float floor = 0.0F;
};

/// What a ray tracer marches through, as half floats, with x fastest and then y. Lengths are
/// in cells, since small numbers of metres are lost in half floats.
///
/// First, each cell has its distance to each sheet, which is negative behind it. Past its edges a
/// sheet goes on along its tangent. Then for each sheet, each cell has the normal at the nearest
/// point, and its height over the plane which that makes.
Task<std::vector<std::uint16_t>> texelsOf(GlassWall wall);

}  // namespace decant
