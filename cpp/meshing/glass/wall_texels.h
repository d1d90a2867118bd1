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
};

/// A glass wall as its two faces, on a grid of cubic cells. Lengths are in cells, from the centre
/// of the first, since small numbers of metres are lost in half floats.
struct GlassWall {
  glm::ivec3 counts{0};
  std::array<std::vector<WallFacet>, 2> sheets;  ///< The outer, and then the inner.
  /// With no inner sheet, the outer is moved in by this much, down to the height of the floor.
  float inset = 0.0F;
  float floor = 0.0F;
};

/// What a ray tracer marches through, as half floats, with x fastest and then y.
///
/// First, each cell has its distance to each sheet, which is negative behind it. Past its edges a
/// sheet goes on along its tangent. Then for each sheet, each cell has the normal at the nearest
/// point, and its height over the plane which that makes.
Task<std::vector<std::uint16_t>> texelsOf(GlassWall wall);

}  // namespace decant
