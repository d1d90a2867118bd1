#include "numerics/grid/grid.h"

namespace decant {
namespace {

// Enough work to be worth handing to a thread.
constexpr int kCellsInBand = 4096;

}  // namespace

void CellRange::include(const CellRange& other) {
  if (other.isEmpty()) return;
  *this = isEmpty()
              ? other
              : CellRange{.low = glm::min(low, other.low), .high = glm::max(high, other.high)};
}

Grid::Grid(const Cell& cells, int dimensions)
    : cells_(cells),
      ghosts_(1, 1, dimensions - 2),
      strideY_(static_cast<Index>(padToLanes(cells.x)) + kGroup),
      strideZ_(strideY_ * (cells.y + 2)),
      origin_(kGroup + strideY_ + ghosts_.z * strideZ_),
      size_(strideZ_ * (cells.z + 2 * ghosts_.z) + 2 * kGroup) {}

Grid Grid::window(const CellRange& range) const {
  Grid part = *this;
  part.cells_ = range.high - range.low;
  part.origin_ = indexOf(range.low);
  return part;
}

CellRange Grid::faces(int axis) const {
  CellRange range = interior();
  ++range.high[axis];
  return range;
}

Field Grid::makeField() const { return Field(size()); }

FaceField Grid::makeFaceField() const {
  return {makeField(), makeField(), dimensions() == 3 ? makeField() : Field()};
}

void Grid::clearGhosts(float* field) const {
  const auto width = static_cast<Index>(padToLanes(cells_.x));
  forEachRow(withGhosts(), [=, this](const Row& row) {
    float* ghost = field + row.first;
    ghost[0] = ghost[width + 1] = 0.0F;
    const Cell& start = row.start;
    if (start.y < 0 || start.z < 0 || start.y == cells_.y || start.z == cells_.z) {
      std::fill_n(ghost + 1, width, 0.0F);
    }
  });
}

Grid::Band Grid::bandOf(const CellRange& range, int firstRow, int mostRows) const {
  if (range.isEmpty()) return {};
  const Cell size = range.high - range.low;
  const Cell start = range.low + Cell{0, firstRow % size.y, firstRow / size.y};
  const Index first = indexOf(start);
  return {.row = {.start = start, .first = first, .end = first + size.x},
          .rowCount = std::min(mostRows, size.y * size.z - firstRow),
          .lowY = range.low.y,
          .highY = range.high.y,
          .toNextRow = strideY_,
          .toNextLayer = strideZ_ - (size.y - 1) * strideY_};
}

int Grid::shareBands(ThreadPool& threads, const CellRange& range, const void* work,
                     BandCall call) const {
  if (range.isEmpty()) return 0;
  const Cell size = range.high - range.low;
  const int rows = size.y * size.z;
  const int inBand = std::max(kCellsInBand / size.x, rows / kMostBands + 1);
  const int bands = (rows + inBand - 1) / inBand;
  // Passes go up and down by turns, so that each starts with what the last has left in the cache.
  // No result depends on the order.
  thread_local bool wentDown = false;
  const bool goesDown = wentDown = !wentDown;
  threads.parallelFor(bands, 1, [&](std::size_t turn) {
    const std::size_t number = goesDown ? bands - 1 - turn : turn;
    call(work, bandOf(range, static_cast<int>(number) * inBand, inBand), number);
  });
  return bands;
}

Float4 Grid::foldBands(ThreadPool& threads, const void* work, FoldCall call, Fold fold) const {
  std::array<Float4, kMostBands> results;
  const auto foldBand = [&](const Band& band, std::size_t number) {
    results[number] = call(work, band);
  };
  const int bands = forEachBand(threads, interior(), foldBand);
  Float4 total;
  for (int band = 0; band < bands; ++band) total = join(fold, total, results[band]);
  return total;
}

}  // namespace decant
