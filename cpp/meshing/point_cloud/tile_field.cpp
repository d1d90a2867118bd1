#include "meshing/point_cloud/tile_field.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace decant {

void TileField::begin(const glm::ivec3& corner, const Bell& bell) {
  sums_.resize(std::size_t{kRow} * kRow * kRow);
  const glm::ivec3 low = glm::max(glm::ivec3(toVector(least_)) - 2, -kMargin - 1);
  const glm::ivec3 high = glm::min(glm::ivec3(toVector(most_)) + 2, kNodes + kMargin);
  for (int z = low.z; z <= high.z && low.y <= high.y; ++z) {
    void* rows = &sums_[indexOf({-kMargin - 1, low.y, z})];
    std::memset(rows, 0, sizeof(Float4) * kRow * (high.y - low.y + 1));
  }
  corner_ = toLanes(corner);
  blur_ = bell.blur;
  scale_ = bell.volume / static_cast<float>(cube(1.0 + 2.0 * bell.blur));
  least_ = kNodes + kMargin;
  most_ = -kMargin;
}

void TileField::add(const Float4& point) {
  const Float4 place = point - corner_;
  const Float4 nearest = floor(place + 0.5F);
  least_ = min(least_, nearest);
  most_ = max(most_, nearest);

  // Along each axis, for the three nodes: the spline, and that times the offset.
  const Float4 gap = nearest - place;
  const std::array shares{0.5F * (0.5F + gap) * (0.5F + gap), 0.75F - gap * gap,
                          0.5F * (0.5F - gap) * (0.5F - gap)};
  const std::array moments{shares[0] * (gap - 1.0F), shares[1] * gap, shares[2] * (gap + 1.0F)};
  std::array<Float4, 3> alongX;
  std::array<Float4, 3> alongY;
  std::array<Float4, 3> alongZ;
  const Float4 mass = spread<3>(point) * scale_;
  for (int i = 0; i < 3; ++i) {
    alongX[i] = Float4::shuffle<4, 1, 2, 3>(spread<0>(shares[i]), moments[i]);
    alongY[i] = Float4::shuffle<0, 5, 2, 3>(spread<1>(shares[i]), moments[i]);
    alongZ[i] = Float4::shuffle<0, 1, 6, 3>(spread<2>(shares[i]), moments[i]) * mass;
  }

  // Counted from the very first node, so that the rest are at fixed offsets forwards.
  const Int4 node = (nearest + float{kMargin}).as<std::int32_t>();
  Float4* const first =
      sums_.data() + static_cast<std::size_t>((node[2] * kRow + node[1]) * kRow + node[0]);
#pragma clang loop unroll(full)
  for (int z = 0; z < 3; ++z) {
    for (int y = 0; y < 3; ++y) {
      const Float4 across = alongY[y] * alongZ[z];
      for (int x = 0; x < 3; ++x) first[(z * kRow + y) * kRow + x] += alongX[x] * across;
    }
  }
}

Box<glm::ivec3> TileField::finish() {
  const glm::ivec3 least = toVector(least_);
  const glm::ivec3 most = toVector(most_);
  // Until it has been blurred along an axis, the nodes just outside the tile count too.
  Box<glm::ivec3> box{.low = glm::max(least - 1, -1), .high = glm::min(most + 1, kNodes)};
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = std::max(least[axis] - 2, 0);
    box.high[axis] = std::min(most[axis] + 2, kNodes - 1);
    blur(axis, box);
  }
  return box;
}

[[gnu::noinline]] void TileField::blur(int axis, const Box<glm::ivec3>& box) {
  constexpr std::array kStrides{1, kRow, kRow * kRow};
  const int inner = axis == 0 ? 1 : 0;
  const int outer = axis == 2 ? 1 : 2;
  const glm::ivec3 size = box.high - box.low + 1;
  const int stride = kStrides[axis];
  const Float4 share = blur_;
  // A neighbour's offsets are from a node that is one cell away.
  Vec3f way{0.0F};
  way[axis] = blur_;
  const Float4 shift = toLanes(way);
  for (int i = 0; i < size[outer]; ++i) {
    for (int j = 0; j < size[inner]; ++j) {
      Float4* node = &sums_[indexOf(box.low) + i * kStrides[outer] + j * kStrides[inner]];
      Float4 before = node[-stride];
      Float4 here = *node;
      for (const Float4* end = node + std::ptrdiff_t{size[axis]} * stride; node != end;
           node += stride) {
        const Float4 after = node[stride];
        *node = here + share * (before + after) + shift * spread<3>(before - after);
        before = here;
        here = after;
      }
    }
  }
}

}  // namespace decant
