#include <gtest/gtest.h>

#include "support/errors.h"
#include "support/tanks.h"
#include "systems/pour/pour_system.h"

namespace decant {
namespace {

/// A beaker of water beside an empty glass, on a table.
struct Bench {
  static constexpr Vec3 kHome{-0.2, 0.002, 0.0};

  TestWorld world{onTable()};
  Id beaker = world.addBody({.profile = cylinder(0.04, 0.11),
                             .pose = {.position = kHome},
                             .contents = {liquid(kWater, 300 * kMl)}});
  Id glass =
      world.addBody({.profile = cylinder(0.03, 0.09), .pose = {.position = {0.0, 0.002, 0.0}}});

  PourSystem& pours() { return world.system<PourSystem>(); }
  const Pour& pour() { return pours().all().back(); }
  void runTo(Pour::State state) {
    runUntil(world, 20.0, [&] { return pour().state >= state; });
  }
};

TEST(PourInto, DeliversItsMeasureAndSetsTheVesselDownWhereItStood) {
  Bench bench;
  bench.pours().pourInto(bench.beaker, bench.glass, {.volume = 50 * kMl});
  runUntil(bench.world, 20.0, [&] { return bench.pour().delivered > 10 * kMl; });
  EXPECT_TRUE(continuesFromASnapshot(bench.world, 0.05));
  bench.runTo(Pour::State::kDone);

  EXPECT_EQ(bench.pour().state, Pour::State::kDone);
  // The hand has to judge what will still run out as it rights the vessel, which it does to 2 %.
  EXPECT_NEAR(volumeOf(bench.world, bench.glass), 50 * kMl, 0.02 * 50 * kMl);
  EXPECT_NEAR(bench.pour().delivered, volumeOf(bench.world, bench.glass), 1e-9 * kMl);
  EXPECT_EQ(bench.world.poseOf(bench.beaker).position, Bench::kHome);
  EXPECT_LT(imbalance(bench.world), 1e-12);
}

TEST(PourInto, GoesHomeWithAllItsLiquidWhenItsTargetIsRemoved) {
  Bench bench;
  bench.pours().pourInto(bench.beaker, bench.glass, {});
  runUntil(bench.world, 20.0, [&] { return bench.world.poseOf(bench.beaker).position.y > 0.01; });
  bench.world.remove(bench.glass);
  bench.runTo(Pour::State::kDone);

  EXPECT_EQ(bench.pour().state, Pour::State::kCancelled);
  EXPECT_EQ(bench.world.poseOf(bench.beaker).position, Bench::kHome);
  EXPECT_EQ(volumeOf(bench.world, bench.beaker), 300 * kMl);
}

TEST(PourInto, RefusesWhatCannotBeDoneAndChangesNothing) {
  Bench bench;
  const Bytes before = bench.world.snapshot();
  const auto expectRefused = [&](Id from, Id to, double volume, std::string_view words) {
    expectError([&] { bench.pours().pourInto(from, to, {.volume = volume}); },
                ErrorCode::kImpossiblePour, words);
  };
  expectRefused(bench.glass, bench.beaker, kMl, "empty");
  expectRefused(bench.beaker, bench.glass, 400 * kMl, "has only");
  // The glass has room for π × 3² × 9 = 254 ml.
  expectRefused(bench.beaker, bench.glass, 260 * kMl, "room");
  EXPECT_TRUE(bench.world.snapshot() == before);
}

}  // namespace
}  // namespace decant
