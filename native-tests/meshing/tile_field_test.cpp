#include "meshing/point_cloud/tile_field.h"

#include <gtest/gtest.h>

#include <array>

namespace decant {
namespace {

constexpr TileField::Bell kBell{.blur = 0.6F, .volume = 17.0F};

TEST(TileField, ALonePointIsTheMeanAtEveryNodeAndWeighsItsMassTimesTheBell) {
  const Vec3f point{7.25F, 9.5F, 8.875F};
  TileField field;
  field.begin(glm::ivec3{0}, kBell);
  field.add(toLanes(point, 2.0F));
  const auto [low, high] = field.finish();
  float weight = 0.0F;
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const Float4 sums = *field.at({x, y, z});
        weight += sums[3];
        // The sums are of order 1, in floats.
        EXPECT_LT(glm::distance(toVector(sums), (Vec3f{x, y, z} - point) * sums[3]), 1e-5F);
      }
    }
  }
  EXPECT_NEAR(weight, 2.0F * kBell.volume, 1e-3F);
}

TEST(TileField, TilesAgreeOnTheNodesThatTheyShare) {
  constexpr int kShared = TileField::kNodes - 2;
  const std::array points{Float4{kShared - 1.75F, 5.25F, 6.0F, 1.0F},
                          Float4{kShared + 0.5F, 4.5F, 5.125F, 1.0F},
                          Float4{kShared + 3.25F, 5.0F, 5.75F, 3.0F}};
  // One field serves both, as in a mesher.
  TileField field;
  std::array<std::array<Float4, 2>, 2> found;
  for (int tile = 0; tile < 2; ++tile) {
    field.begin({tile * kShared, 0, 0}, kBell);
    for (const Float4& point : points) field.add(point);
    EXPECT_LE(field.finish().low.y, 5);
    for (int x = 0; x < 2; ++x) found[tile][x] = *field.at({(1 - tile) * kShared + x, 5, 5});
  }
  for (int x = 0; x < 2; ++x) {
    EXPECT_GT(found[0][x][3], 0.0F);
    EXPECT_EQ(Float4::bitsOf(equal(found[0][x], found[1][x])), 0xFU);
  }
}

}  // namespace
}  // namespace decant
