#include "meshing/point_cloud/net_vertices.h"

#include <array>

namespace decant {
namespace {

// Bit `axis` of a corner's number says whether it is on the high side.
constexpr unsigned kCellCorners = 8;

}  // namespace

NetVertices placeVertices(const TileField& field, const glm::ivec3* fourCells, float radius,
                          float leastWeight) {
  const std::array firsts{field.at(fourCells[0]), field.at(fourCells[1]), field.at(fourCells[2]),
                          field.at(fourCells[3])};
  // A node that no point reaches is taken to be as far off as one can be.
  const Float4 unreached = TileField::kMargin + 1.0F - radius;
  std::array<Vec3x4, kCellCorners> means;
  std::array<Float4, kCellCorners> weights;
  std::array<Float4, kCellCorners> levels;  // Negative inside the net.
  for (unsigned corner = 0; corner < kCellCorners; ++corner) {
    const unsigned at =
        corner % 2 + (corner / 2 % 2 + corner / 4 * TileField::kRow) * TileField::kRow;
    const auto [x, y, z, weight] =
        transpose(firsts[0][at], firsts[1][at], firsts[2][at], firsts[3][at]);
    const Vec3x4 mean = Vec3x4{.x = x, .y = y, .z = z} * (1.0F / max(weight, 1e-9F));
    const Float4 level = max(sqrt(dot(mean, mean)) - radius, 1.0F - weight * (1.0F / leastWeight));
    means[corner] = mean;
    weights[corner] = weight;
    levels[corner] = select(weight > 0.0F, level, unreached);
  }

  // Each cut is shared between the two ends of its edge.
  std::array<Float4, kCellCorners> shares{};
  for (unsigned side = 1; side < kCellCorners; side *= 2) {
    for (unsigned low = 0; low < kCellCorners; ++low) {
      if ((low & side) != 0) continue;
      const Float4& near = levels[low];
      const Float4& far = levels[low + side];
      const Float4 perRise = select((near < 0.0F) ^ (far < 0.0F), 1.0F / (far - near), 0.0F);
      shares[low] += far * perRise;
      shares[low + side] -= near * perRise;
    }
  }

  NetVertices sums{.place = Vec3x4::all(Vec3f{0.5e-6F})};
  Float4 cuts = 1e-6F;
  for (unsigned corner = 0; corner < kCellCorners; ++corner) {
    const Float4& share = shares[corner];
    cuts += share;
    if (corner % 2 != 0) sums.place.x += share;
    if (corner / 2 % 2 != 0) sums.place.y += share;
    if (corner / 4 != 0) sums.place.z += share;
    sums.offset = sums.offset + means[corner] * share;
    sums.weight += weights[corner] * share;
  }
  const Float4 each = 1.0F / cuts;
  return {.place = Vec3x4::of({fourCells[0], fourCells[1], fourCells[2], fourCells[3]}) +
                   sums.place * each,
          .offset = sums.offset * each,
          .weight = sums.weight * each};
}

}  // namespace decant
