#include "meshing/smoke_texture.h"

#include <algorithm>
#include <cmath>

#include "solvers/smoke/solid_mask.h"

namespace decant {

CellRange fillSmokeTexture(const SmokeState& smoke, std::vector<std::uint8_t>& texels) {
  const Grid grid = smoke.frame.grid();
  const Cell& cells = grid.cells();
  texels.resize(std::size_t{2} * cells.x * cells.y * cells.z);
  const float peak = smoke.gas.density.peak;
  const float scale = peak > 0.0F ? 255.0F / std::sqrt(peak) : 0.0F;

  CellRange visible;
  std::uint8_t* to = texels.data();
  grid.forEachRow(grid.interior(), [&](const Row& row) {
    const float* density = &smoke.gas.density.values[row.first];
    const std::uint8_t* flags = &smoke.solids.flags[row.first];
    std::uint8_t* const line = to;
    const Index count = cells.x;
    for (Index x = 0; x < count; ++x) {
      const float level = std::min(255.0F, scale * std::sqrt(std::abs(density[x])) + 0.5F);
      line[2 * x] = static_cast<std::uint8_t>(static_cast<std::int32_t>(level));
      line[2 * x + 1] = 255 * (flags[x] & SolidFlag::kPainted);
    }
    to += 2 * count;

    Index low = 0;
    Index high = count;
    while (low < high && line[2 * low] == 0) ++low;
    while (low < high && line[2 * high - 2] == 0) --high;
    visible.include({.low = row.start + Cell{low, 0, 0}, .high = row.start + Cell{high, 1, 1}});
  });
  return visible;
}

}  // namespace decant
