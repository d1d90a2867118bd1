#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/shape.h"

namespace decant {

/// The distance to a cavity's surface on a coarse grid, from which the shader finds how far a ray
/// travels through the liquid.
struct CavityField {
  /// The grid's outer faces, in the vessel's frame. Samples are at the centres of its cells.
  Box<Vec3> box;
  std::array<int, 3> cells{};
  /// 0 to 255 stand for -range to range, m.
  double range = 0.0;
  std::vector<std::uint8_t> samples;  ///< x fastest, then y.
};

[[nodiscard]] CavityField sampleCavity(const Shape& shape);

}  // namespace decant
