#include "solvers/particles/neighbors.h"

#include <algorithm>
#include <array>
#include <bit>

#include "numerics/chunks.h"
#include "solvers/particles/kernels.h"

namespace decant {
namespace {

// The kernel has fallen to 3e-5 of its peak here.
constexpr float kListReach = 0.95F * kernels::kDensityReach;
constexpr std::size_t kUsualList = 33;
constexpr std::size_t kGroupsListed = 64;
constexpr float kFar = 1e9F;

/// For each mask of four lanes, the numbers of the lanes that are set, packed to the front. With
/// it, one store appends the neighbours among four candidates.
constexpr auto kPackedLanes = [] {
  std::array<std::array<std::int32_t, kLaneCount>, 1U << kLaneCount> table{};
  for (unsigned set = 0; set < table.size(); ++set) {
    std::size_t count = 0;
    for (unsigned lane = 0; lane < kLaneCount; ++lane) {
      if (((set >> lane) & 1U) != 0) table[set][count++] = static_cast<std::int32_t>(lane);
    }
  }
  return table;
}();

/// Four of these in a row are added to four squared distances. The tiny ones keep a distance from
/// being 0. Starting further along brings in the huge ones, which put lanes past the end of a run
/// out of reach.
constexpr std::array kSoftening{1e-12F, 1e-12F, 1e-12F, 1e-12F, kFar, kFar, kFar};

}  // namespace

std::span<const std::uint32_t> Neighbors::sort(std::span<const Float4> points, float cohesion) {
  cohesion_ = cohesion;
  grid_.sort(points, cohesion > 0.0F ? kernels::kCohesionReach : kListReach);
  for (auto* coordinate : {&x_, &y_, &z_}) resizeScratch(*coordinate, points.size() + kLaneCount);
  resizeScratch(lists_, points.size());
  const std::span<const std::uint32_t> order = grid_.order();
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Float4& point = points[order[i]];
    x_[i] = point[0];
    y_[i] = point[1];
    z_[i] = point[2];
  }
  return order;
}

void Neighbors::find(std::span<Float4> pulls, ThreadPool& threads) {
  const auto resize = [this](std::size_t size) {
    resizeScratch(indices_, size);
    resizeScratch(weights_, size);
  };
  room_.fill(kUsualList * lists_.size(), resize, [&] {
    forEachChunk(threads, lists_.size(),
                 [&](std::size_t first, std::size_t end) { findInChunk(first, end, pulls); });
  });
}

void Neighbors::findInChunk(std::size_t first, std::size_t end, std::span<Float4> pulls) {
  std::array<std::int32_t, kParticlesInChunk * kLongestList + kLaneCount> found;
  std::uint32_t total = 0;
  for (std::size_t i = first; i < end; ++i) {
    pulls[i] =
        cohesion_ > 0.0F ? scan<true>(i, &found[total]) * cohesion_ : scan<false>(i, &found[total]);
    lists_[i].first = total;
    total += lists_[i].size;
  }
  const std::optional<std::size_t> at = room_.claim(total);
  if (!at) return;
  std::copy_n(found.begin(), total, indices_.data() + *at);
  for (std::size_t i = first; i < end; ++i) lists_[i].first += static_cast<std::uint32_t>(*at);
}

template <bool Coheres>
Float4 Neighbors::scan(std::size_t particle, std::int32_t* list) {
  const float* x = x_.data();
  const float* y = y_.data();
  const float* z = z_.data();
  const Float4 point{x[particle], y[particle], z[particle], 0.0F};
  const Vec3x4 center = spreadPoint(point);
  Vec3x4 pull;  // NOLINT(misc-const-correctness): only some instances add to it.
  std::size_t count = 0;
  // How long a run is cannot be foreseen, so its groups of lanes are listed four at a time, and
  // then all are tested in one loop.
  std::array<std::int32_t, kGroupsListed + kLaneCount> starts;    // NOLINT(*-member-init)
  std::array<std::int32_t, kGroupsListed + kLaneCount> overruns;  // NOLINT(*-member-init)
  std::size_t groups = 0;
  const auto testGroups = [&] [[gnu::always_inline]] {
    for (std::size_t group = 0; group < groups; ++group) {
      const std::int32_t j = starts[group];
      const Vec3x4 gap =
          Vec3x4{.x = Float4::load(x + j), .y = Float4::load(y + j), .z = Float4::load(z + j)} -
          center;
      const Float4 squared = dot(gap, gap) + Float4::load(&kSoftening[overruns[group]]);
      if constexpr (Coheres) {
        const Float4 distance = sqrt(squared);
        pull = pull + gap * (kernels::cohesion(distance) / distance);
      }

      const unsigned listed = Float4::bitsOf(squared < kListReach * kListReach);
      (Int4::load(kPackedLanes[listed].data()) + j).store(list + count);
      count = std::min(count + std::popcount(listed), kLongestList);
    }
    groups = 0;
  };
  for (auto [first, end] : grid_.runsNear(point)) {
    while (true) {
      const Int4 four = Int4(0, 4, 8, 12) + static_cast<std::int32_t>(first);
      four.store(&starts[groups]);
      max(four + static_cast<std::int32_t>(kLaneCount - end), 0).store(&overruns[groups]);
      const std::size_t left = padToLanes(end - first) / kLaneCount;
      if (left <= kLaneCount) [[likely]] {
        groups += left;
        break;
      }
      groups += kLaneCount;
      first += kLaneCount * kLaneCount;
      if (groups > kGroupsListed - kLaneCount * CellGrid::kRunCount) testGroups();
    }
  }
  testGroups();
  // A list that was cut short must still have its own particle, whose weight viscosity takes off.
  if (const auto self = static_cast<std::int32_t>(particle);
      count == kLongestList && !std::ranges::contains(std::span(list, count), self)) {
    list[count - 1] = self;
  }
  Int4(static_cast<std::int32_t>(lists_.size())).store(list + count);
  lists_[particle].size = static_cast<std::uint32_t>(padToLanes(count));
  return Coheres ? sumOf(pull, 0.0F) : Float4();
}

}  // namespace decant
