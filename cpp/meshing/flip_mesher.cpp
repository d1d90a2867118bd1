#include "meshing/flip_mesher.h"

#include <algorithm>

namespace decant {
namespace {

// A cell is deep if it and the six beside it each hold this many of their eight particles.
constexpr std::uint8_t kDeepCount = 5;
constexpr std::uint8_t kMostCounted = 255;
// The surface stays this far inside a side, so that it does not flicker with a pane. In spacings.
constexpr double kPaneGap = 0.04;

/// Flattens a surface where it faces a wall and is within `reach` of it, and keeps it off the far
/// side. `out` is 1 if that is along the axis, and else -1.
void pressAgainstWall(int axis, float out, float wall, float reach, RenderMesh& mesh) {
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    float& along = mesh.positions.begin()[i][axis];
    const float inside = out * (wall - along);
    if (inside >= 2.0F * reach) continue;
    Vec3f& normal = mesh.normals.begin()[i];
    const float pressed = glm::smoothstep(0.2F, 0.7F, out * normal[axis]) *
                          glm::smoothstep(-2.0F * reach, -reach, -inside);
    along = wall - out * std::max(inside, 0.0F) * (1.0F - pressed);
    normal *= 1.0F - pressed;
    normal[axis] += out * pressed;
    normal = glm::normalize(normal);
  }
}

}  // namespace

void FlipMesher::fill(const FlipLiquid& flip, const Look& look, ParticleMesher& mesher,
                      RenderMesh& out) {
  mergeDeepCells(flip);
  mesher.fillMerged(points_, flip.frame(), look, out);

  const GridFrame& grid = flip.grid();
  const double gap = kPaneGap * flip.spacing();
  for (int side = 0; side < 6; ++side) {
    if (flip.sides()[side]) continue;
    const int axis = side / 2;
    const bool isHigh = side % 2 != 0;
    const double wall = grid.origin[axis] - out.origin[axis] +
                        (isHigh ? grid.cells[axis] * grid.cellSize - gap : gap);
    pressAgainstWall(axis, isHigh ? 1.0F : -1.0F, static_cast<float>(wall),
                     static_cast<float>(flip.spacing()), out);
  }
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
