#include "meshing/glass/wall_texels.h"

#include <gtest/gtest.h>

#include <cmath>

namespace decant {
namespace {

constexpr int kCells = 10;
constexpr std::size_t kSize = std::size_t{kCells} * kCells * kCells;
constexpr float kCell = 0.002F;

double fromHalf(std::uint16_t half) {
  const int exponent = (half >> 10) & 31;
  const double size = exponent == 0 ? 0.0 : std::ldexp(1024 + (half & 1023), exponent - 25);
  return half >= 0x8000 ? -size : size;
}

/// A triangle across the whole grid, so many cells along x, whose air is towards `facing`.
WallFacet sheetAt(float x, float facing, float side) {
  const Vec3f normal{facing, 0.0F, 0.0F};
  return {
      .corners = {{{kCell * x, -1.0F, -1.0F}, {kCell * x, 2.0F, -1.0F}, {kCell * x, -1.0F, 2.0F}}},
      .normals = {normal, normal, normal},
      .side = side};
}

/// Expects each cell's distance, height and normal for a sheet to be those of a plane across x.
void expectPlane(const std::vector<std::uint16_t>& texels, std::size_t sheet, double x,
                 double facing) {
  // Half floats have eleven bits, and nothing here is over 16.
  constexpr double kRounding = 16.0 / 2048.0;
  ASSERT_EQ(texels.size(), 10 * kSize);
  for (std::size_t at = 0; at < kSize; ++at) {
    const double distance = facing * (static_cast<double>(at % kCells) - x);
    const std::size_t plane = 2 * kSize + 4 * (sheet * kSize + at);
    ASSERT_NEAR(fromHalf(texels[2 * at + sheet]), distance, kRounding);
    ASSERT_NEAR(fromHalf(texels[plane]), facing, kRounding);
    ASSERT_NEAR(fromHalf(texels[plane + 3]), distance, kRounding);
  }
}

TEST(WallTexels, HoldTheDistanceToEachFaceOfASlab) {
  const auto texels = texelsOf({.facets = {sheetAt(6.3F, 1.0F, 0.0F), sheetAt(2.6F, -1.0F, 1.0F)},
                                .cell = kCell,
                                .counts = glm::ivec3{kCells}})
                          .finish();
  expectPlane(texels, 0, 6.3, 1.0);
  expectPlane(texels, 1, 2.6, -1.0);
}

TEST(WallTexels, MoveASkinInForTheFaceThatItLacks) {
  const auto texels = texelsOf({.facets = {sheetAt(6.3F, 1.0F, 0.0F)},
                                .cell = kCell,
                                .counts = glm::ivec3{kCells},
                                .inset = 2.0F * kCell,
                                .floor = -1.0F})
                          .finish();
  expectPlane(texels, 0, 6.3, 1.0);
  expectPlane(texels, 1, 4.3, -1.0);
}

}  // namespace
}  // namespace decant
