#include "meshing/flip_mesher.h"

#include <algorithm>

namespace decant {
namespace {

// A cell is deep if it and the six beside it each hold this many of their eight particles.
constexpr std::uint8_t kDeepCount = 5;
constexpr std::uint8_t kMostCounted = 255;
// The surface stays this far inside a side, so that it does not flicker with a pane. In spacings.
constexpr float kPaneGap = 0.04F;

}  // namespace

void FlipMesher::fill(const FlipLiquid& flip, const Look& look, ParticleMesher& mesher,
                      RenderMesh& out) {
  mergeDeepCells(flip);
  Box<Vec3f> walls{.low = Vec3f(kPaneGap),
                   .high = Vec3f(flip.grid().cells) * kSpacingsInCell - kPaneGap};
  constexpr auto kNoWall = static_cast<float>(kInfinity);
  for (int axis = 0; axis < 3; ++axis) {
    if (flip.sides()[std::size_t{2} * axis]) walls.low[axis] = -kNoWall;
    if (flip.sides()[2 * axis + 1]) walls.high[axis] = kNoWall;
  }
  mesher.fillMerged(points_, walls, flip.frame(), look, out);
}

void FlipMesher::mergeDeepCells(const FlipLiquid& flip) {
  const Grid grid = flip.grid().grid();
  const auto strides = grid.strides();
  const Float4 last = toLanes(grid.cells() - 1);
  const Float4 steps = toLanes({strides[0], strides[1], strides[2]});
  const auto indexOf = [&, first = grid.indexOf(Cell(0))](const Particle& particle) {
    const Float4 cell = floor(clamp(toLanes(particle.position) / kSpacingsInCell, 0.0F, last));
    return first + static_cast<Index>((cell * steps).sum());
  };

  // The ghosts count as full.
  counts_.assign(grid.size(), kMostCounted);
  grid.forEachRow(grid.interior(), [this](const Row& row) {
    std::fill(&counts_[row.first], &counts_[row.end], std::uint8_t{0});
  });
  for (const Particle& particle : flip.particles()) {
    std::uint8_t& count = counts_[indexOf(particle)];
    if (count < kMostCounted) ++count;
  }

  points_.clear();
  isDeep_.assign(grid.size(), 0);
  grid.forEachCell(grid.interior(), [&](const Cell& cell, Index i) {
    const auto isHemmed = [&](Index stride) {
      return std::min(counts_[i - stride], counts_[i + stride]) >= kDeepCount;
    };
    if (counts_[i] < kDeepCount || !std::ranges::all_of(strides, isHemmed)) return;
    isDeep_[i] = 1;
    points_.push_back(toLanes((Vec3f(cell) + 0.5F) * kSpacingsInCell, counts_[i]));
  });
  for (const Particle& particle : flip.particles()) {
    if (isDeep_[indexOf(particle)] == 0) points_.push_back(toLanes(particle.position, 1.0F));
  }
}

}  // namespace decant
