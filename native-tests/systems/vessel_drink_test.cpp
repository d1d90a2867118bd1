#include <gtest/gtest.h>

#include <cmath>

#include "support/allocations.h"
#include "support/free_liquid.h"

namespace decant {
namespace {

TEST(Drink, AllocatesNothingWhileItFoamsCoolsAndStratifies) {
  TestWorld world(onTable());
  Medium beer = kWater;
  beer.fizz = 0.6;
  beer.foamLife = 20.0;
  NamedLiquid cold = liquid(beer, 120 * kMl);
  cold.temperature = 277.0;
  const Id glass = world.addBody({.profile = cylinder(), .isStratified = true, .contents = {cold}});
  world.vessels().setFoamHeight(glass, 0.02);
  addTap(world, {0.0, 0.11, 0.0}, 4 * kMm, kMl, kGlycerol);
  EXPECT_EQ(steadyAllocations(4, [&] { world.run(2.0); }), 0U);
  EXPECT_GT(world.vessels().get(glass).strata().size(), 3U);
  EXPECT_TRUE(continuesFromASnapshot(world, 0.3));
}

TEST(Drink, ThatIsThickAllocatesNothingWhileItCoatsItsWall) {
  TestWorld world(onTable());
  const Id glass = world.addBody({.profile = cylinder(), .contents = {liquid(kHoney, 80 * kMl)}});
  const auto swing = [&] {
    for (int frame = 1; frame <= 120; ++frame) {
      world.place(glass, tipped(50.0 * std::sin(kPi * frame / 120.0), kUnitY * 0.1));
      world.advance(1.0 / 60.0);
    }
  };
  world.teleport(glass, tipped(0.0, kUnitY * 0.1));
  EXPECT_EQ(steadyAllocations(6, swing), 0U);
  EXPECT_GT(world.vessels().get(glass).drink().film.volume, kMl);
  EXPECT_TRUE(continuesFromASnapshot(world, 0.3));
}

}  // namespace
}  // namespace decant
