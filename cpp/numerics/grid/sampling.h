#pragma once

#include <array>
#include <cstddef>

#include "numerics/grid/grid.h"

namespace decant {

/// The 2 × 2 (× 2) entries of a field round one place. Bit `axis` of a corner's number says
/// whether it is on the high side.
class CellCorners {
 public:
  /// `place` is in the field's own coordinates, from -1 to the count of cells.
  CellCorners(const Grid& grid, const Vec3f& place)
      : strides_(grid.strides()),
        count_(1U << static_cast<unsigned>(grid.dimensions())),
        low_(glm::min(Cell(glm::floor(place)), grid.cells() - 1)),
        fraction_(place - Vec3f(low_)),
        first_(grid.indexOf(low_)) {}

  [[nodiscard]] unsigned count() const { return count_; }

  [[nodiscard]] Cell cell(unsigned corner) const { return low_ + sidesOf(corner); }

  [[nodiscard]] Index index(unsigned corner) const {
    const Cell side = sidesOf(corner);
    return first_ + side.x + side.y * strides_[1] + side.z * strides_[2];
  }

  [[nodiscard]] float weight(unsigned corner) const {
    const Vec3f shares = glm::abs(Vec3f(1 - sidesOf(corner)) - fraction_);
    return shares.x * shares.y * shares.z;
  }

  /// The corner at a cell, which must be one of them.
  [[nodiscard]] unsigned cornerAt(const Cell& cell) const {
    const Cell side = cell - low_;
    return side.x + 2 * side.y + 4 * side.z;
  }

  [[nodiscard]] float interpolate(const float* field) const {
    float sum = 0.0F;
    for (unsigned corner = 0; corner < count_; ++corner)
      sum += weight(corner) * field[index(corner)];
    return sum;
  }

 private:
  static Cell sidesOf(unsigned corner) { return {corner & 1U, (corner >> 1U) & 1U, corner >> 2U}; }

  std::array<Index, 3> strides_;
  unsigned count_;
  Cell low_;
  Vec3f fraction_;
  Index first_;
};

/// Where four places are among a field's entries. Lane n is `shift` cells from entry n of a group.
template <int Dimensions>
struct PlaceLanes {
  using Vector = std::array<Float4, Dimensions>;

  PlaceLanes() = default;
  PlaceLanes(const std::array<Index, 3>& strides, const Vector& shift) {
    Float4 distance;
    for (int axis = 0; axis < Dimensions; ++axis) {
      const Float4 whole = floor(shift[axis]);
      fraction[axis] = shift[axis] - whole;
      distance = axis == 0 ? whole : distance + whole * static_cast<float>(strides[axis]);
    }
    distance.as<std::int32_t>().store(offsets.data());
    alike = Float4::bitsOf(equal(distance, Float4::shuffle<0, 0, 0, 0>(distance, distance)));
  }

  Vector fraction;
  std::array<std::int32_t, kLaneCount> offsets{};  ///< From each lane's entry to its low corner.
  unsigned alike = 0;  ///< A bit for each lane that has the offset of the first.
};

/// The values of a field round four places.
template <int Dimensions>
class CornerLanes {
 public:
  /// `group` is where the places start from. All that they reach must be in the field.
  [[gnu::always_inline]] CornerLanes(const float* group, const std::array<Index, 3>& strides,
                                     const PlaceLanes<Dimensions>& places)
      : fraction_(places.fraction) {
    const auto& offsets = places.offsets;
    const std::array<Index, 4> rows{0, strides[1], strides[2], strides[1] + strides[2]};

    // In a smooth flow most lanes move by the same whole cells, and nothing need be gathered.
    if (places.alike == 0xFU) {
      for (std::size_t row = 0; row < kCount / 2; ++row) {
        const float* low = group + offsets[0] + rows[row];
        values_[2 * row] = fourAt(low, 0);
        values_[2 * row + 1] = fourAt(low, 1);
      }
      return;
    }
    const std::array lanes{group + offsets[0], group + offsets[1] + 1, group + offsets[2] + 2,
                           group + offsets[3] + 3};
    for (std::size_t row = 0; row < kCount / 2; ++row) {
      const auto pair = [&](std::size_t lane) { return fourAt(lanes[lane], rows[row]); };
      const Float4 front = Float4::shuffle<0, 1, 4, 5>(pair(0), pair(1));
      const Float4 back = Float4::shuffle<0, 1, 4, 5>(pair(2), pair(3));
      values_[2 * row] = Float4::shuffle<0, 2, 4, 6>(front, back);
      values_[2 * row + 1] = Float4::shuffle<1, 3, 5, 7>(front, back);
    }
  }

  [[nodiscard]] Float4 interpolate() const {
    return reduce([this](int axis, const Float4& a, const Float4& b) {
      return a + fraction_[axis] * (b - a);
    });
  }
  [[nodiscard]] Float4 least() const {
    return reduce([](int, const Float4& a, const Float4& b) { return min(a, b); });
  }
  [[nodiscard]] Float4 greatest() const {
    return reduce([](int, const Float4& a, const Float4& b) { return max(a, b); });
  }

 private:
  static constexpr std::size_t kCount = Dimensions == 3 ? 8 : 4;

  [[nodiscard]] Float4 reduce(const auto& join) const {
    const auto overSquare = [&](std::size_t at) {
      return join(1, join(0, values_[at], values_[at + 1]),
                  join(0, values_[at + 2], values_[at + 3]));
    };
    if constexpr (Dimensions == 3) return join(2, overSquare(0), overSquare(4));
    return overSquare(0);
  }

  std::array<Float4, Dimensions> fraction_;
  std::array<Float4, kCount> values_;
};

}  // namespace decant
