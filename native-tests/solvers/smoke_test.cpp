#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "base/error.h"
#include "solvers/smoke/readings.h"
#include "support/smoke_scene.h"

namespace decant {
namespace {

TEST(Footprint, HoldsEveryCellWithinReachOfAValue) {
  const Grid grid({23, 19, 17}, 3);
  const std::array<Cell, 3> marked{{{0, 0, 16}, {13, 9, 8}, {22, 18, 1}}};
  Field field = grid.makeField();
  for (const Cell& cell : marked) field[grid.indexOf(cell)] = -1e-9F;
  ThreadPool threads(1);
  Footprint footprint(grid);
  footprint.measure(threads, field.data(), {0.5, 4.2, 2.0});

  // An interpolation reads the cell past the end of a path.
  const Cell reach{1, 5, 3};
  Index inside = 0;
  grid.forEachRow(grid.interior(), [&](const Row& row) {
    const Row part = footprint.clip(row);
    inside += std::max<Index>(part.end - part.first, 0);
    for (Index i = row.first; i < row.end; ++i) {
      const Cell cell = row.start + Cell{i - row.first, 0, 0};
      const auto isNear = [&](const Cell& other) {
        return glm::min(glm::abs(cell - other), reach) == glm::abs(cell - other);
      };
      if (std::ranges::none_of(marked, isNear)) continue;
      EXPECT_TRUE(part.first <= i && i < part.end) << cell.x << ' ' << cell.y << ' ' << cell.z;
    }
  });
  EXPECT_LT(inside, 23 * 19 * 17 / 2);
}

TEST(Smoke, ContinuesFromASnapshotBitForBitOnOtherThreads) {
  for (const Cell cells : {Cell{91, 70, 1}, Cell{22, 24, 17}}) {
    for (const bool isExplicit : {false, true}) {
      SmokeScene scene(cells, {.isExplicit = isExplicit, .confinement = 4.0});
      scene.play(scene.world, 5);
      scene.world.advance(0.006);
      scene.world.system<SmokeSystem>()
          .edit(scene.smoke)
          .paint({.low = Vec3(0.0, 0.7, 0.0), .high = Vec3(0.4, 0.75, 1.0)}, 0.0, true);
      TestWorld restored(scene.world.snapshot(), 3);
      scene.play(scene.world, 4);
      scene.play(restored, 4);
      EXPECT_TRUE(scene.world.snapshot() == restored.snapshot()) << cells.x;
    }
  }
}

TEST(Smoke, MakesNoNewExtremeOnAGridOfAnySize) {
  std::vector<float> density;
  for (int seed = 0; seed < 24; ++seed) {
    const Cell cells{1 + seed * 5 % 14, 1 + seed * 3 % 13, seed % 2 == 0 ? 1 : 2 + seed % 7};
    SmokeScene scene(
        cells,
        {.isExplicit = seed % 3 == 0, .advectionOrder = 1 + seed / 2 % 2, .confinement = 4.0});
    scene.play(scene.world, 20);
    readCells(scene.world.system<SmokeSystem>().get(scene.smoke).state(), SmokeQuantity::kDensity,
              density);
    EXPECT_GE(std::ranges::min(density), -1e-9F) << "seed " << seed;
    EXPECT_LE(std::ranges::max(density), 0.0100001F) << "seed " << seed;
  }
}

TEST(Smoke, NeverReadsThroughADiagonalWall) {
  // Cells with x + y + z = 9 are solid. They touch only at their edges.
  const Grid grid({10, 10, 10}, 3);
  CellFlags flags(grid.size());
  Field field = grid.makeField();
  grid.forEachCell(grid.withGhosts(), [&](const Cell& cell, Index i) {
    flags[i] = cell.x + cell.y + cell.z == 9 ? SolidFlag::kPainted : 0;
    field[i] = cell.x + cell.y + cell.z < 9 ? 1.0F : 100.0F;
  });
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  const auto anywhere = [&] { return static_cast<float>(random() % 901) / 100.0F; };
  grid.forEachCell(grid.interior(), [&](const Cell& cell, Index i) {
    if (isSolid(flags[i])) return;
    const Vec3f shift = Vec3f{anywhere(), anywhere(), anywhere()} - Vec3f(cell);
    ASSERT_NEAR(sampleAmongSolids(grid, flags, field.data(), cell, shift), field[i], 1e-4);
  });
}

TEST(Smoke, RefusesASnapshotWhoseFieldsDoNotFitItsGrid) {
  SmokeScene scene({8, 8, 1});
  SmokeState state = scene.world.system<SmokeSystem>().get(scene.smoke).state();
  state.frame.cells.y = 80;
  ArchiveWriter write;
  write(std::vector{state}, std::uint32_t{0});
  std::vector<Section> sections = scene.world.save();
  std::ranges::find(sections, SectionTag{'S', 'M', 'O', 'K'}, &Section::tag)->bytes = write.bytes();
  EXPECT_THROW(TestWorld{packSections(sections)}, Error);
}

}  // namespace
}  // namespace decant
