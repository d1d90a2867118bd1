#pragma once

#include "numerics/grid/grid.h"
#include "numerics/point_lanes.h"

namespace decant {

/// A number at each node of a cubic lattice, and trilinear between them. A point outside it reads
/// as the nearest point inside does.
struct Voxels {
  Vec3f origin{0.0F};  ///< The first node.
  float spacing = 1.0F;
  Cell counts{0};  ///< At least two each way.
  Field values;    ///< x fastest, then y.

  [[nodiscard]] Index size() const { return Index{counts.x} * counts.y * counts.z; }
  [[nodiscard]] std::array<Index, 3> strides() const {
    return {1, counts.x, Index{counts.x} * counts.y};
  }
  [[nodiscard]] Vec3f pointAt(const Cell& node) const { return origin + Vec3f(node) * spacing; }
  [[nodiscard]] Vec3f last() const { return pointAt(counts - 1); }

  /// Calls `work(node, index)` for each, in order.
  void forEachNode(const auto& work) const {
    Index i = 0;
    for (int z = 0; z < counts.z; ++z) {
      for (int y = 0; y < counts.y; ++y) {
        for (int x = 0; x < counts.x; ++x) work(Cell{x, y, z}, i++);
      }
    }
  }

  /// The gradient, and then the value.
  [[nodiscard]] Float4 sampleAt(const Float4& point) const {
    const float perSpacing = 1.0F / spacing;
    const Float4 place =
        clamp((point - toLanes(origin)) * perSpacing, 0.0F, toLanes(Vec3f(counts) - 1.001F));
    const Float4 node = floor(place);
    const Float4 past = place - node;
    const Int4 at = node.as<std::int32_t>();
    const Index toRow = strides()[1];
    const Index toLayer = strides()[2];
    const auto squareAt = [toRow](const float* v) {
      return Float4{v[0], v[1], v[toRow], v[toRow + 1]};
    };
    const float* corner = values.data() + at[0] + at[1] * toRow + at[2] * toLayer;
    const Float4 back = squareAt(corner);
    const Float4 rise = squareAt(corner + toLayer) - back;
    const Float4 square = back + rise * spread<2>(past);
    const Float4 alongX = Float4::shuffle<0, 4, 0, 4>(1.0F - past, past);
    const Float4 alongY = Float4::shuffle<1, 1, 5, 5>(1.0F - past, past);
    const Vec3x4 slopes{.x = square * alongY * Float4{-1.0F, 1.0F, -1.0F, 1.0F},
                        .y = square * alongX * Float4{-1.0F, -1.0F, 1.0F, 1.0F},
                        .z = rise * alongX * alongY};
    return sumOf(slopes * perSpacing, square * alongX * alongY);
  }
  [[nodiscard]] float valueAt(const Vec3f& point) const { return sampleAt(toLanes(point))[3]; }
  /// The way in which the values rise. Unlike the gradient, it has no jumps between cells.
  [[nodiscard]] Vec3f normalAt(const Vec3f& point) const {
    Vec3f rise{0.0F, 1e-12F, 0.0F};
    for (int axis = 0; axis < 3; ++axis) {
      Vec3f shift{0.0F};
      shift[axis] = 0.5F * spacing;
      rise[axis] += valueAt(point + shift) - valueAt(point - shift);
    }
    return glm::normalize(rise);
  }
};

}  // namespace decant
