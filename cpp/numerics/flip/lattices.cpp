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
      origin_(grid.indexOf(Cell(0))),
      toNextRow_(2 * grid.strides()[1]),
      toNextLayer_(2 * grid.strides()[2]),
      cells_(Vec3x4::all(grid.cells())),
      lastFace_(cells_ * (1.0F - 1e-6F)),
      lastCenter_(Vec3x4::all(grid.cells() - 1)) {}

[[gnu::noinline]] const LatticeLanes::Stencil* LatticeLanes::stencilsOf(
    std::span<const ParticleLanes> groups) const {
  thread_local std::array<Stencil, 4 * kGroupsInBatch> stencils;
  const Vec3x4 strides = Vec3x4::all({2, toNextRow_, toNextLayer_});
  Stencil* stencil = stencils.data();
  for (const ParticleLanes& group : groups) {
    const auto within = [](const Float4& x, const Float4& last) { return clamp(x, 0.0F, last); };
    const auto below = [](const Float4& x) { return floor(x); };
    const Vec3x4 amongFaces = alongEachAxis(within, group.place, lastFace_);
    const Vec3x4 amongCenters =
        alongEachAxis(within, group.place - Vec3x4::all(Vec3f(0.5F)), lastCenter_);
    const Vec3x4 face = alongEachAxis(below, amongFaces);
    const Vec3x4 center = alongEachAxis(below, amongCenters);
    const Vec3x4 pastFace = amongFaces - face;
    const Vec3x4 pastCenter = amongCenters - center;
    const Int4 centers = dot(center, strides).as<std::int32_t>();

    const auto add = [&](Index lattice, const Int4& further, const Vec3x4& past) {
      (centers + further + static_cast<std::int32_t>(2 * (lattice * size_ + origin_)))
          .store(stencil->nodes.data());
      stencil->x = past.x;
      past.y.store(stencil->y.data());
      past.z.store(stencil->z.data());
      ++stencil;
    };
    const auto step = [](const Float4::Mask& isPast, Index stride) {
      return select(isPast, Int4(static_cast<std::int32_t>(stride)), Int4());
    };
    add(0, step(face.x > center.x, 2), {.x = pastFace.x, .y = pastCenter.y, .z = pastCenter.z});
    add(1, step(face.y > center.y, toNextRow_),
        {.x = pastCenter.x, .y = pastFace.y, .z = pastCenter.z});
    add(2, step(face.z > center.z, toNextLayer_),
        {.x = pastCenter.x, .y = pastCenter.y, .z = pastFace.z});
    add(kCenters, 0, pastCenter);
  }
  return stencils.data();
}

[[gnu::noinline]] void LatticeLanes::deposit(std::span<const ParticleLanes> groups,
                                             const Float4* masses) const {
  const Stencil* stencil = stencilsOf(groups);
  float* const pairs = pairs_;
  const Index toNextRow = toNextRow_;
  const Index toNextLayer = toNextLayer_;
  for (const ParticleLanes& group : groups) {
    const Float4 mass = *masses++;
    const std::array values{group.velocity.x, group.velocity.y, group.velocity.z, Float4()};
#pragma clang loop unroll(disable)
    for (const Float4& value : values) {
      const Float4 high = stencil->x * mass;
      const Float4 low = mass - high;
      const auto rows = transpose(low * value, low, high * value, high);
#pragma clang loop unroll(full)
      for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
        const Float4 y = stencil->y[lane];
        const auto add = [&](float* near, const Float4& layer) {
          const Float4 upper = layer * y;
          (Float4::load(near) + (layer - upper)).store(near);
          (Float4::load(near + toNextRow) + upper).store(near + toNextRow);
        };
        float* at = pairs + stencil->nodes[lane];
        const Float4 front = rows[lane] * stencil->z[lane];
        add(at, rows[lane] - front);
        add(at + toNextLayer, front);
      }
      ++stencil;
    }
  }
}

[[gnu::noinline]] void LatticeLanes::sample(std::span<const ParticleLanes> groups,
                                            Sample* samples) const {
  const Stencil* stencil = stencilsOf(groups);
  const float* const pairs = pairs_;
  const Index toNextRow = toNextRow_;
  const Index toNextLayer = toNextLayer_;
  const auto mix = [](const Float4& a, const Float4& b, const Float4& share) {
    return a + share * (b - a);
  };
  for (Sample& sample : std::span(samples, groups.size())) {
#pragma clang loop unroll(disable)
    for (Pairs& found : sample.pairs) {
      const auto rowOf = [&](std::size_t lane) {
        const auto layer = [&](const float* near) {
          return mix(Float4::load(near), Float4::load(near + toNextRow), stencil->y[lane]);
        };
        const float* at = pairs + stencil->nodes[lane];
        return mix(layer(at), layer(at + toNextLayer), stencil->z[lane]);
      };
      const auto [a, b, nextA, nextB] = transpose(rowOf(0), rowOf(1), rowOf(2), rowOf(3));
      found = {.first = mix(a, nextA, stencil->x), .second = mix(b, nextB, stencil->x)};
      ++stencil;
    }
  }
}

const LatticeLanes::Batch& LatticeLanes::sample(std::span<const Particle> particles) const {
  thread_local Batch batch;
  std::size_t count = 0;
  for (std::size_t first = 0; first < particles.size(); first += kLaneCount) {
    batch.groups[count++] = ParticleLanes::load(particles.subspan(first));
  }
  sample(std::span(batch.groups).first(count), batch.samples.data());
  return batch;
}

[[gnu::cold]] Lattices::Lattices(const Grid& grid)
    : grid_(grid),
      pairs_(2 * kLaneCount * grid.size()),
      cursors_(kSortedParts * grid.cells().y * grid.cells().z),
      layerStarts_(grid.cells().z + 1) {}

void Lattices::collect(ThreadPool& threads, std::vector<Particle>& particles) {
  sort(threads, particles);
  grid_.forEachRow(threads, written_, [all = lanes()](const Row& row) {
    for (int lattice = 0; lattice <= LatticeLanes::kCenters; ++lattice) {
      for (Index i = row.first; i < row.end; i += Grid::kGroup) all.store(lattice, i, {});
    }
  });
  written_ = {};
  noteWritten(occupied_);

  const std::size_t layers = layerStarts_.size() - 1;
  for (std::size_t parity = 0; parity < 2; ++parity) {
    threads.parallelFor(layers / (2 * kLayersInSlab) + 1, 1, [&](std::size_t number) {
      const std::size_t first = (2 * number + parity) * kLayersInSlab;
      const std::size_t start = layerStarts_[std::min(first, layers)];
      const std::size_t end = layerStarts_[std::min(first + kLayersInSlab, layers)];
      depositSlab(std::span(particles).subspan(start, end - start));
    });
  }
}

void Lattices::noteWritten(const CellRange& cells) {
  // A particle writes to the nodes of the cells round its own, and so to ghosts on the high sides.
  CellRange nodes = grid_.widen(cells).within({.high = grid_.cells() + 1});
  nodes.low.x -= nodes.low.x % int{Grid::kGroup};
  written_.include(nodes);
}

// Each lane takes a quarter of the slab. Neighbours in the list write to nodes that overlap, and
// one would have to wait for the other.
void Lattices::depositSlab(std::span<const Particle> particles) {
  const LatticeLanes to = lanes();
  const std::size_t quarter = padToLanes(particles.size()) / kLaneCount;
  const Int4 left = Int4(static_cast<std::int32_t>(particles.size())) -
                    Int4(0, 1, 2, 3) * static_cast<std::int32_t>(quarter);
  thread_local std::array<ParticleLanes, LatticeLanes::kGroupsInBatch> groups;
  thread_local std::array<Float4, LatticeLanes::kGroupsInBatch> masses;
  for (std::size_t i = 0; i < quarter;) {
    std::size_t count = 0;
    for (; count < groups.size() && i < quarter; ++count, ++i) {
      groups[count] = ParticleLanes::of([&](std::size_t lane) -> auto& {
        return particles[std::min(lane * quarter + i, particles.size() - 1)];
      });
      const auto counts =
          (left > static_cast<std::int32_t>(i)) & ~to.isOutside(groups[count].place);
      masses[count] = select(counts, Float4(1.0F), Float4());
    }
    to.deposit(std::span(groups).first(count), masses.data());
  }
}

// A stable counting sort, whose result does not depend on how it is shared out.
void Lattices::sort(ThreadPool& threads, std::vector<Particle>& particles) {
  const std::size_t count = particles.size();
  const std::size_t rows = cursors_.size() / kSortedParts;
  sorted_.resize(count);
  rows_.resize(padToLanes(count));
  const auto startOf = [count](std::size_t part) {
    return std::min(padToLanes(part * count / kSortedParts), count);
  };

  std::ranges::fill(cursors_, 0U);
  std::array<CellRange, kSortedParts> boxes;
  threads.parallelFor(kSortedParts, 1, [&](std::size_t part) {
    const std::size_t first = startOf(part);
    const std::size_t size = startOf(part + 1) - first;
    boxes[part] = countRows(std::span(particles).subspan(first, size), rows_.data() + first,
                            &cursors_[part * rows]);
  });
  const auto rowsInLayer = static_cast<std::size_t>(grid_.cells().y);
  std::uint32_t start = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t at = row; at < cursors_.size(); at += rows) {
      start += std::exchange(cursors_[at], start);
    }
    layerStarts_[row / rowsInLayer + 1] = start;
  }
  threads.parallelFor(kSortedParts, 1, [&](std::size_t part) {
    std::uint32_t* cursors = &cursors_[part * rows];
    const std::int32_t* row = rows_.data();
    const Particle* from = particles.data();
    Particle* to = sorted_.data();
    for (std::size_t i = startOf(part), end = startOf(part + 1); i < end; ++i) {
      to[cursors[row[i]]++] = from[i];
    }
  });
  particles.swap(sorted_);
  occupied_ = {};
  for (const CellRange& box : boxes) occupied_.include(box);
}

/// Writes the row of each particle, in whole groups of lanes, and counts those in each row. Returns
/// the cells that they are in.
CellRange Lattices::countRows(std::span<const Particle> particles, std::int32_t* rows,
                              std::uint32_t* counts) {
  const LatticeLanes grid = lanes();
  const Float4 rowsInLayer = static_cast<float>(grid_.cells().y);
  const auto lesser = [](const Float4& a, const Float4& b) { return min(a, b); };
  const auto greater = [](const Float4& a, const Float4& b) { return max(a, b); };
  Vec3x4 low = Vec3x4::all(grid_.cells());
  Vec3x4 high;
  for (std::size_t first = 0; first < particles.size(); first += kLaneCount) {
    const Vec3x4 cell = grid.cellOf(ParticleLanes::load(particles.subspan(first)).place);
    (cell.y + cell.z * rowsInLayer).as<std::int32_t>().store(rows + first);
    for (std::size_t i = first; i < first + kLaneCount && i < particles.size(); ++i)
      ++counts[rows[i]];
    low = alongEachAxis(lesser, low, cell);
    high = alongEachAxis(greater, high, cell);
  }
  CellRange box;
  for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
    box.include({.low = low[lane], .high = Cell(high[lane]) + 1});
  }
  return box;
}

}  // namespace decant
