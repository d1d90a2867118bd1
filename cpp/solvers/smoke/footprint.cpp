#include "solvers/smoke/footprint.h"

#include <algorithm>

namespace decant {

[[gnu::cold]] Footprint::Footprint(const Grid& grid) : grid_(grid), spans_(grid.rowCount()) {}

void Footprint::measure(ThreadPool& threads, const float* field, double travel) {
  const int reach = static_cast<int>(std::min(1.0 * Grid::kLargestSize, travel)) + 1;
  const auto margin = static_cast<int>(padToLanes(reach));
  const auto width = static_cast<int>(padToLanes(grid_.cells().x));
  grid_.forEachRow(threads, grid_.interior(), [=, this](const Row& row) {
    const auto isClear = [values = field + row.first](int x) {
      return Float4::bitsOf(equal(fourAt(values, x), 0.0F)) == 0xFU;
    };
    Span& span = spans_[grid_.numberOf(row)];
    span = {.low = width, .high = 0};
    int low = 0;
    while (low < width && isClear(low)) low += Grid::kGroup;
    if (low == width) return;
    int high = width;
    while (isClear(high - Grid::kGroup)) high -= Grid::kGroup;
    span = {.low = std::max(low - margin, 0), .high = high + margin};
  });
  widen(1, std::min(reach, grid_.cells().y));
  widen(grid_.cells().y, std::min(reach, grid_.cells().z));
}

/// Joins each span with those up to `rows` strides away, at twice the distance in each pass. Along
/// y it wraps round into the next layer, which only makes some spans longer.
void Footprint::widen(Index stride, int rows) {
  const auto join = [](Span& span, const Span& other) {
    span = {.low = std::min(span.low, other.low), .high = std::max(span.high, other.high)};
  };
  const Index count = std::ssize(spans_);
  for (int done = 0; done < rows;) {
    const int more = std::min(done + 1, rows - done);
    const Index shift = more * stride;
    for (Index i = 0; i + shift < count; ++i) join(spans_[i], spans_[i + shift]);
    for (Index i = count - 1; i >= shift; --i) join(spans_[i], spans_[i - shift]);
    done += more;
  }
}

}  // namespace decant
