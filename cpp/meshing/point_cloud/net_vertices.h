#pragma once

#include "meshing/point_cloud/tile_field.h"

namespace decant {

/// The means, over where a net cuts the edges of a cell, for four cells.
struct NetVertices {
  Vec3x4 place;   ///< From the tile's corner.
  Vec3x4 offset;  ///< From the weighted mean of the points nearby.
  Float4 weight;
};

/// The net lies `radius` from the weighted mean of the points, or where their weight has fallen to
/// `leastWeight`.
[[nodiscard]] NetVertices placeVertices(const TileField& field, const glm::ivec3* fourCells,
                                        float radius, float leastWeight);

}  // namespace decant
