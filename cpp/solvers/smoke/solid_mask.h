#pragma once

#include <cstdint>

#include "numerics/grid/grid.h"

namespace decant {

/// Why a cell is solid.
struct SolidFlag {
  static constexpr std::uint8_t kPainted = 1;
  static constexpr std::uint8_t kCovered = 2;  ///< By an obstacle.
  static constexpr std::uint8_t kBehind = 4;   ///< A ghost of a solid cell, so no path goes round.
  static constexpr std::uint8_t kAny = 7;
  /// Not solid: an obstacle has just left the cell, or passed over it.
  static constexpr std::uint8_t kSwept = 8;
};

[[nodiscard]] inline bool isSolid(std::uint8_t flags) { return (flags & SolidFlag::kAny) != 0; }
/// Solid in its own right.
[[nodiscard]] inline bool isFilled(std::uint8_t flags) {
  return (flags & (SolidFlag::kPainted | SolidFlag::kCovered)) != 0;
}

/// Reads a field at `shift` cells from a cell's centre, without looking through anything solid:
/// the path stops at the first solid cell, and only cells joined to its end are blended.
[[nodiscard]] float sampleAmongSolids(const Grid& grid, const CellFlags& flags, const float* field,
                                      Cell cell, const Vec3f& shift);

/// For each cell, a count of cells along every axis within which nothing is solid. A path shorter
/// than that needs no care.
class Clearance {
 public:
  explicit Clearance(const Grid& grid);

  void measure(const Grid& grid, const CellFlags& flags);

  /// The least in all of the row with this number, or infinity if nothing is solid.
  [[nodiscard]] float leastIn(Index row) const { return leastInRow_[row]; }
  /// Something must be solid.
  [[nodiscard]] Float4 fourAt(Index i) const {
    return Int4(cells_[i], cells_[i + 1], cells_[i + 2], cells_[i + 3]).as<float>();
  }

 private:
  CellFlags cells_;
  CellFlags isNear_;
  CellFlags wasNear_;
  std::vector<float> leastInRow_;
};

}  // namespace decant
