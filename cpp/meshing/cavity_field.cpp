#include "meshing/cavity_field.h"

#include <algorithm>
#include <cmath>

namespace decant {

CavityField sampleCavity(const Shape& shape) {
  // Distance interpolates well, so even a bottle's neck needs only a few cells across it.
  constexpr std::array kCells{24, 40, 24};
  const Vec3 counts{kCells[0], kCells[1], kCells[2]};
  const Vec3 low = shape.mesh().box().low;
  const Vec3 high = shape.mesh().box().high;
  const Vec3 cell = (high - low) / (counts - 2.0);

  CavityField field{.box = {.low = low - cell, .high = high + cell},
                    .cells = kCells,
                    .range = 3.0 * std::max({cell.x, cell.y, cell.z})};
  for (int z = 0; z < kCells[2]; ++z) {
    for (int y = 0; y < kCells[1]; ++y) {
      for (int x = 0; x < kCells[0]; ++x) {
        const double distance = shape.distanceTo(field.box.low + (Vec3{x, y, z} + 0.5) * cell);
        const double unit = std::clamp(0.5 + 0.5 * distance / field.range, 0.0, 1.0);
        field.samples.push_back(static_cast<std::uint8_t>(std::lround(255.0 * unit)));
      }
    }
  }
  return field;
}

}  // namespace decant
