#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/lanes.h"
#include "base/vectors.h"

namespace decant {

/// The three quadratic B-splines that are not zero at a place along one axis.
struct SplineSpan {
  std::size_t first;
  std::array<float, 3> values;
  std::array<float, 3> slopes;  ///< For each cell.

  /// `place` is in cells. Beyond the grid a function keeps the value that it has at the edge.
  [[nodiscard]] static SplineSpan at(float place, std::size_t cells) {
    const float inside = std::min(std::max(0.0F, place), static_cast<float>(cells));
    const int first = std::min(static_cast<int>(inside), static_cast<int>(cells) - 1);
    const float t = inside - static_cast<float>(first);
    const float s = 1.0F - t;
    return {.first = static_cast<std::size_t>(first),
            .values = {0.5F * s * s, 0.5F + s * t, 0.5F * t * t},
            .slopes = {-s, s - t, t}};
  }
};

/// Smooth functions over a rectangle, each given by a coefficient at every node. There are two more
/// nodes than cells each way, x fastest.
struct SplineGrid {
  static constexpr std::size_t kMostNodes = 144;

  Vec2 low{0.0};
  Vec2 cell{1.0};
  std::size_t cellsX = 1;
  std::size_t cellsY = 1;

  [[nodiscard]] std::size_t stride() const { return cellsX + 2; }
  [[nodiscard]] std::size_t nodeCount() const { return stride() * (cellsY + 2); }
  [[nodiscard]] Vec2 nodePlace(std::size_t node) const {
    return low + (Vec2{node % stride(), node / stride()} - 0.5) * cell;
  }

  /// Calls `use(node, value, slopeX, slopeY)` for the nine splines at a point, in node order.
  void forSplinesAt(const Vec2& point, const auto& use) const {
    const Vec2 place = (point - low) / cell;
    const SplineSpan x = SplineSpan::at(static_cast<float>(place.x), cellsX);
    const SplineSpan y = SplineSpan::at(static_cast<float>(place.y), cellsY);
    const auto perLength = [](double along, std::size_t cells, double size) {
      return along < 0.0 || along > static_cast<double>(cells) ? 0.0F
                                                               : static_cast<float>(1.0 / size);
    };
    const float perX = perLength(place.x, cellsX, cell.x);
    const float perY = perLength(place.y, cellsY, cell.y);
    for (std::size_t j = 0; j < 3; ++j) {
      for (std::size_t i = 0; i < 3; ++i) {
        use((y.first + j) * stride() + x.first + i, x.values[i] * y.values[j],
            x.slopes[i] * perX * y.values[j], x.values[i] * y.slopes[j] * perY);
      }
    }
  }
};

}  // namespace decant
