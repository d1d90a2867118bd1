#include "numerics/flip/lattices.h"

#include <algorithm>

namespace decant {
namespace {

constexpr std::size_t kSortedParts = 4;
// A particle writes to its own layer and those beside it, so slabs of two layers that have another
// between them share no node.
constexpr std::size_t kLayersInSlab = 2;

}  // namespace

LatticeLanes::LatticeLanes(const Grid& grid, float* pairs)
    : pairs_(pairs),
      size_(grid.size()),
      toNextRow_(2 * grid.strides()[1]),
      toNextLayer_(2 * grid.strides()[2]),
      origins_(Int4(0, 2, 4, 6) * static_cast<std::int32_t>(size_) +
               static_cast<std::int32_t>(2 * grid.indexOf(Cell(0)))),
      strides_(toLanes({2, toNextRow_, toNextLayer_})),
      cells_(toLanes(grid.cells())),
      lastFace_(cells_ * (1.0F - 1e-6F)),
      lastCenter_(toLanes(grid.cells() - 1)) {}

[[gnu::cold]] Lattices::Lattices(const Grid& grid)
    : grid_(grid),
      pairs_(2 * kLaneCount * grid.size()),
      cursors_(kSortedParts * grid.cells().y * grid.cells().z),
      layerStarts_(grid.cells().z + 1) {}

void Lattices::collect(ThreadPool& threads, std::vector<Particle>& particles) {
  sort(threads, particles);
  threads.parallelFor(kLaneCount, 1, [&](std::size_t lattice) {
    std::fill_n(&pairs_[2 * lattice * grid_.size()], 2 * grid_.size(), 0.0F);
  });

  const std::size_t layers = layerStarts_.size() - 1;
  for (std::size_t parity = 0; parity < 2; ++parity) {
    threads.parallelFor(layers / (2 * kLayersInSlab) + 1, 1, [&](std::size_t number) {
      const std::size_t first = (2 * number + parity) * kLayersInSlab;
      const Particle* particle = particles.data() + layerStarts_[std::min(first, layers)];
      const Particle* end =
          particles.data() + layerStarts_[std::min(first + kLayersInSlab, layers)];
      for (const LatticeLanes to = lanes(); particle < end; ++particle) {
        const Float4 place = LatticeLanes::placeOf(*particle);
        if (to.isOutside(place)) continue;
        to.deposit(place, toLanes(particle->velocity) * (1.0F / kSpacingsInCell));
      }
    });
  }
}

// A stable counting sort, whose result does not depend on how it is shared out.
void Lattices::sort(ThreadPool& threads, std::vector<Particle>& particles) {
  const std::size_t count = particles.size();
  const std::size_t rows = cursors_.size() / kSortedParts;
  sorted_.resize(count);
  std::array<Box<Vec3f>, kSortedParts> boxes;
  const auto forEachParticle = [&](const auto& work) {
    threads.parallelFor(kSortedParts, 1, [&](std::size_t part) {
      const LatticeLanes grid = lanes();
      std::uint32_t* cursors = &cursors_[part * rows];
      Float4 low = toLanes(grid_.cells());
      Float4 high;
      const Particle* end = particles.data() + (part + 1) * count / kSortedParts;
      for (const Particle* at = particles.data() + part * count / kSortedParts; at < end; ++at) {
        const Float4 cell = grid.cellOf(LatticeLanes::placeOf(*at));
        low = min(low, cell);
        high = max(high, cell);
        work(*at, cursors[grid.rowOf(cell)]);
      }
      boxes[part] = {.low = toVector(low), .high = toVector(high)};
    });
  };

  std::ranges::fill(cursors_, 0U);
  forEachParticle([](const Particle& /*particle*/, std::uint32_t& inRow) { ++inRow; });
  const auto rowsInLayer = static_cast<std::size_t>(grid_.cells().y);
  std::uint32_t start = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t at = row; at < cursors_.size(); at += rows) {
      start += std::exchange(cursors_[at], start);
    }
    layerStarts_[row / rowsInLayer + 1] = start;
  }
  forEachParticle([to = sorted_.data()](const Particle& particle, std::uint32_t& cursor) {
    to[cursor++] = particle;
  });
  particles.swap(sorted_);
  occupied_ = {};
  for (const auto& [low, high] : boxes) occupied_.include({.low = low, .high = Cell(high) + 1});
}

}  // namespace decant
