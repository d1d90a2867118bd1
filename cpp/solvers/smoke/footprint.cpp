#include "solvers/smoke/footprint.h"

#include <algorithm>
#include <bit>

namespace decant {

[[gnu::cold]] Footprint::Footprint(const Grid& grid) : grid_(grid), spans_(grid.rowCount()) {}

void Footprint::measure(ThreadPool& threads, const float* field, const Vec3& travel) {
  const Cell reach = Cell(glm::min(travel, Vec3(grid_.cells()))) + 1;
  const auto width = static_cast<int>(padToLanes(grid_.cells().x));
  grid_.forEachRow(threads, grid_.interior(), [=, this](const Row& row) {
    const auto filledLanes = [values = field + row.first](int x) {
      return Float4::bitsOf(~equal(fourAt(values, x), 0.0F));
    };
    Span& span = spans_[grid_.numberOf(row)];
    span = {.low = width, .high = 0};
    int first = 0;
    while (first < width && filledLanes(first) == 0) first += Grid::kGroup;
    if (first == width) return;
    int last = width - int{Grid::kGroup};
    while (filledLanes(last) == 0) last -= Grid::kGroup;
    const int low = std::max(first + std::countr_zero(filledLanes(first)) - reach.x, 0);
    const int high = last + std::bit_width(filledLanes(last)) + reach.x;
    span = {.low = static_cast<int>(low - low % Grid::kGroup),
            .high = static_cast<int>(padToLanes(high))};
  });
  widen(1, reach.y);
  widen(grid_.cells().y, reach.z);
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
