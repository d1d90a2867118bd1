#pragma once

#include <cstdint>
#include <vector>

#include "numerics/grid/grid.h"

namespace decant {

/// The part of each row that a field can spread to in a step. Smoke seldom fills its grid, and
/// clear air that stays clear needs no advecting.
class Footprint {
 public:
  explicit Footprint(const Grid& grid);

  /// Takes in every cell within `travel` cells, along each axis, of a value that is not 0.
  void measure(ThreadPool& threads, const float* field, const Vec3& travel);

  /// The part of a row of the interior that is in it. That starts at a group, or is empty.
  [[nodiscard]] Row clip(const Row& row) const {
    const Span span = spans_[grid_.numberOf(row)];
    return {.start = {span.low, row.start.y, row.start.z},
            .first = row.first + span.low,
            .end = std::min(row.end, row.first + span.high)};
  }

 private:
  /// Cells along x, from `low` up to `high`.
  struct Span {
    std::int32_t low;
    std::int32_t high;
  };

  void widen(Index stride, int rows);

  Grid grid_;
  std::vector<Span> spans_;
};

}  // namespace decant
