#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/lanes.h"
#include "base/thread_pool.h"
#include "base/vectors.h"

namespace decant {

/// A cell's place along x, y and z. In 2-D, z is 0.
using Cell = glm::ivec3;
/// A place in a `Field`.
using Index = std::ptrdiff_t;

/// A number for each cell, or for each face across one axis. A face has the index of the cell on
/// its high side.
using Field = std::vector<float>;
/// The faces across x, y and z. In 2-D the last is empty.
using FaceField = std::array<Field, 3>;
/// A byte for each cell.
using CellFlags = std::vector<std::uint8_t>;

/// The cells from `low` up to but not including `high`.
struct CellRange {
  Cell low{0};
  Cell high{0};

  [[nodiscard]] bool isEmpty() const {
    return low.x >= high.x || low.y >= high.y || low.z >= high.z;
  }
  [[nodiscard]] bool holds(const Cell& cell) const {
    return !within({.low = cell, .high = cell + 1}).isEmpty();
  }
  [[nodiscard]] CellRange within(const CellRange& other) const {
    return {.low = glm::max(low, other.low), .high = glm::min(high, other.high)};
  }
  void include(const CellRange& other);
  bool operator==(const CellRange&) const = default;

  static void fields(auto& self, auto& visit) {
    visit(self.low.x, self.low.y, self.low.z, self.high.x, self.high.y, self.high.z);
  }
};

/// Cells in a line along x.
struct Row {
  Cell start;
  Index first;
  Index end;
};

/// The layout of a staggered grid in two or three dimensions (Harlow and Welch 1965).
///
/// One layer of ghost cells surrounds it, so that a stencil needs no special case at the edge. Rows
/// are padded to whole groups of lanes, and a loop over groups also writes that padding, which
/// may hold the ghost at the row's end.
class Grid {
 public:
  /// Keeps every index exact as a float.
  static constexpr Index kLargestSize = 1 << 24;
  static constexpr auto kGroup = static_cast<Index>(kLaneCount);

  Grid(const Cell& cells, int dimensions);

  /// Part of the grid, in the same fields. Along x it must start and end at whole groups of lanes,
  /// or at the grid's end. Its cells count from its own corner.
  [[nodiscard]] Grid window(const CellRange& range) const;

  [[nodiscard]] int dimensions() const { return 2 + ghosts_.z; }
  [[nodiscard]] const Cell& cells() const { return cells_; }
  [[nodiscard]] CellRange interior() const { return {.high = cells_}; }
  [[nodiscard]] CellRange withGhosts() const { return widen(interior()); }
  /// One cell further each way.
  [[nodiscard]] CellRange widen(const CellRange& range) const {
    return {.low = range.low - ghosts_, .high = range.high + ghosts_};
  }
  /// The faces across `axis`, with those on the boundary.
  [[nodiscard]] CellRange faces(int axis) const;

  [[nodiscard]] std::array<Index, 3> strides() const { return {1, strideY_, strideZ_}; }
  [[nodiscard]] Index indexOf(const Cell& cell) const {
    return origin_ + cell.x + cell.y * strideY_ + cell.z * strideZ_;
  }
  /// The rows of the interior are counted along y, and then z.
  [[nodiscard]] Index rowCount() const { return Index{cells_.y} * cells_.z; }
  [[nodiscard]] Index numberOf(const Row& row) const {
    return row.start.y + Index{row.start.z} * cells_.y;
  }
  /// Of a field, with room for a group that starts at the last ghost.
  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Field makeField() const;
  [[nodiscard]] FaceField makeFaceField() const;
  /// Zeroes the ghosts that a loop over groups does not write.
  void clearGhosts(float* field) const;

  /// Calls `work.operator()<2>()` or `<3>()`, so that loops over the axes unroll.
  // NOLINTNEXTLINE(modernize-use-nodiscard): most work returns nothing.
  auto withDimensions(const auto& work) const {
    return dimensions() == 3 ? work.template operator()<3>() : work.template operator()<2>();
  }

  /// Calls `work(cell, index)` for each cell of the range, in order, on this thread.
  void forEachCell(const CellRange& range, const auto& work) const {
    forEachRow(range, [&](const Row& row) { visitCells(row, work); });
  }

  /// The same on all threads.
  void forEachCell(ThreadPool& threads, const CellRange& range, const auto& work) const {
    forEachRow(threads, range, [&](const Row& row) { visitCells(row, work); });
  }

  /// Calls `work(row)` for each row of the range, in order, on this thread.
  void forEachRow(const CellRange& range, const auto& work) const {
    bandOf(range, 0, kLargestSize).visit(work);
  }

  /// The same on all threads.
  void forEachRow(ThreadPool& threads, const CellRange& range, const auto& work) const {
    forEachBand(threads, range,
                [&](const Band& band, std::size_t /*number*/) { band.visit(work); });
  }

  /// Calls `work(index)` for each group of lanes in the interior, on all threads.
  void forEachGroup(ThreadPool& threads, const auto& work) const {
    forEachRow(threads, interior(), [work](const Row& row) {
      for (Index i = row.first; i < row.end; i += kGroup) work(i);
    });
  }

  /// The sum of the lanes that `work(row)` returns for each row of the interior.
  double sumOfRows(ThreadPool& threads, const auto& work) const {
    return foldRows<Fold::kSum>(threads, work).sum();
  }

  /// The sum of the lanes that `work(index)` returns for each group in the interior.
  double sumOfGroups(ThreadPool& threads, const auto& work) const {
    return sumOfRows(threads, [work](const Row& row) { return foldGroups<Fold::kSum>(row, work); });
  }

  /// The greatest of those lanes, or 0. Only the groups in `clip(row)` are visited.
  float maxOfGroups(ThreadPool& threads, const auto& work, const auto& clip) const {
    const Float4 most = foldRows<Fold::kMax>(
        threads, [work, clip](const Row& row) { return foldGroups<Fold::kMax>(clip(row), work); });
    return std::max({most[0], most[1], most[2], most[3]});
  }
  float maxOfGroups(ThreadPool& threads, const auto& work) const {
    return maxOfGroups(threads, work, [](const Row& row) { return row; });
  }

 private:
  static constexpr int kMostBands = 256;

  /// Some rows of a range. Bands depend on the range alone, so their sums are the same at any
  /// thread count.
  struct Band {
    Row row{};
    int rowCount = 0;
    int lowY = 0;
    int highY = 0;
    Index toNextRow = 0;
    Index toNextLayer = 0;

    /// It and `work` are copied, so that the compiler knows that no store to a field changes them.
    void visit(this Band band, const auto work) {
      for (Row& row = band.row; band.rowCount > 0; --band.rowCount) {
        work(std::as_const(row));
        const bool wraps = ++row.start.y == band.highY;
        if (wraps) row.start = {row.start.x, band.lowY, row.start.z + 1};
        row.first += wraps ? band.toNextLayer : band.toNextRow;
        row.end += wraps ? band.toNextLayer : band.toNextRow;
      }
    }
  };

  // The work is called through a pointer once for each band. So only the inner loop is compiled for
  // each kind of work, and the code that shares out bands is compiled once.
  using BandCall = void (*)(const void* work, const Band& band, std::size_t number);
  using FoldCall = Float4 (*)(const void* work, const Band& band);
  enum class Fold : std::uint8_t { kSum, kMax };

  static void visitCells(const Row& row, const auto& work) {
    Cell cell = row.start;
#pragma clang loop vectorize(disable) unroll(disable)
    for (Index i = row.first; i < row.end; ++i, ++cell.x) work(cell, i);
  }

  template <class Work>
  int forEachBand(ThreadPool& threads, const CellRange& range, const Work& work) const {
    return shareBands(threads, range, &work,
                      [](const void* own, const Band& band, std::size_t number) {
                        (*static_cast<const Work*>(own))(band, number);
                      });
  }

  static Float4 join(Fold how, const Float4& a, const Float4& b) {
    return how == Fold::kSum ? a + b : max(a, b);
  }

  template <Fold How>
  static Float4 foldGroups(const Row& row, const auto& lanesAt) {
    Float4 result;
    for (Index i = row.first; i < row.end; i += kGroup) {
      Float4 lanes = lanesAt(i);
      if (i + kGroup > row.end) [[unlikely]] {
        const Float4 left = static_cast<float>(row.end - i);
        lanes = select(Float4(0.0F, 1.0F, 2.0F, 3.0F) < left, lanes, Float4());
      }
      result = join(How, result, lanes);
    }
    return result;
  }

  template <Fold How, class Work>
  Float4 foldRows(ThreadPool& threads, const Work& work) const {
    const auto foldBand = [](const void* own, const Band& band) {
      Float4 result;
      band.visit([&result, lanesOf = *static_cast<const Work*>(own)](const Row& row) {
        result = join(How, result, lanesOf(row));
      });
      return result;
    };
    return foldBands(threads, &work, foldBand, How);
  }

  [[nodiscard]] Band bandOf(const CellRange& range, int firstRow, int mostRows) const;
  int shareBands(ThreadPool& threads, const CellRange& range, const void* work,
                 BandCall call) const;
  Float4 foldBands(ThreadPool& threads, const void* work, FoldCall call, Fold fold) const;

  Cell cells_;
  Cell ghosts_;  ///< Layers on each side, along each axis.
  Index strideY_;
  Index strideZ_;
  Index origin_;
  Index size_;
};

/// The four values of a field from `index` on.
[[nodiscard]] inline Float4 fourAt(const float* field, Index index) {
  return Float4::load(field + index);
}

[[nodiscard]] inline std::array<const float*, 3> dataOf(const FaceField& faces) {
  return {faces[0].data(), faces[1].data(), faces[2].data()};
}

[[nodiscard]] inline std::array<float*, 3> dataOf(FaceField& faces) {
  return {faces[0].data(), faces[1].data(), faces[2].data()};
}

}  // namespace decant
