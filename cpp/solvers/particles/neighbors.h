#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/thread_pool.h"
#include "numerics/cell_grid.h"
#include "numerics/shared_room.h"

namespace decant {

/// Each particle's list of those within the reach of its density, itself included.
///
/// Lists are padded to whole groups of lanes with the index one past the last particle, so arrays
/// that they index need one more element.
class Neighbors {
 public:
  /// Over three times as many as at rest. Any more are left out.
  static constexpr std::size_t kLongestList = 96;

  /// Sorts the points. From here on, particles are counted in the order that this returns.
  /// With no `cohesion` the search reaches less far, and is much cheaper.
  std::span<const std::uint32_t> sort(std::span<const Float4> points, float cohesion);
  /// Makes the lists. Cohesion reaches too far to list, so the same pass sums it into `pulls`.
  void find(std::span<Float4> pulls, ThreadPool& threads);

  [[nodiscard]] std::span<const std::int32_t> of(std::size_t particle) const {
    return {indices_.data() + lists_[particle].first, lists_[particle].size};
  }
  /// One number for each neighbour, for the solver to keep between passes.
  [[nodiscard]] float* weightsOf(std::size_t particle) {
    return weights_.data() + lists_[particle].first;
  }

  /// The sum of the neighbours' values, each times its weight.
  [[nodiscard]] Float4 weightedSum(std::size_t particle, const Float4* values) const {
    const std::int32_t* index = indices_.data() + lists_[particle].first;
    const std::int32_t* end = index + lists_[particle].size;
    const float* weight = weights_.data() + lists_[particle].first;
    Float4 sum;
    for (; index != end; index += kLaneCount, weight += kLaneCount) {
      sum += (values[index[0]] * weight[0] + values[index[1]] * weight[1]) +
             (values[index[2]] * weight[2] + values[index[3]] * weight[3]);
    }
    return sum;
  }

 private:
  struct List {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
  };

  void findInChunk(std::size_t first, std::size_t end, std::span<Float4> pulls);
  template <bool Coheres>
  [[nodiscard]] Float4 scan(std::size_t particle, std::int32_t* list);

  float cohesion_ = 0.0F;
  CellGrid grid_;
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> z_;
  std::vector<List> lists_;
  std::vector<std::int32_t> indices_;
  std::vector<float> weights_;
  SharedRoom room_;
};

}  // namespace decant
