#include <gtest/gtest.h>

#include <cmath>

#include "support/allocations.h"
#include "support/free_liquid.h"
#include "support/tanks.h"
#include "systems/churn/churn_system.h"

namespace decant {
namespace {

/// Up and down at 4 Hz, by 8 cm either way.
void shakeOnce(TestWorld& world, Id body) {
  constexpr int kFrames = 15;
  for (int frame = 1; frame <= kFrames; ++frame) {
    world.place(body,
                {.position = kUnitY * (0.08 * (1.0 - std::cos(2.0 * kPi * frame / kFrames)))});
    world.advance(1.0 / 60.0);
  }
}

Id addShaker(TestWorld& world) {
  const Id body = world.addBody({.profile = cylinder(), .contents = {liquid(kWater, 120 * kMl)}});
  world.vessels().setClosed(body, true);
  world.system<ChurnSystem>().allow(body, true);
  return body;
}

TEST(ChurnSystem, AllocatesNothingWhileItIsShaken) {
  TestWorld world({});
  const Id body = addShaker(world);
  EXPECT_EQ(steadyAllocations(4, [&] { shakeOnce(world, body); }), 0U);
  EXPECT_TRUE(world.system<ChurnSystem>().isChurning(body));
  EXPECT_TRUE(continuesFromASnapshot(world, 0.05));
}

TEST(ChurnSystem, GivesTheSameBitsOnTwoThreads) {
  std::vector<Bytes> snapshots;
  for (const unsigned threads : {1U, 2U}) {
    TestWorld world({}, threads);
    shakeOnce(world, addShaker(world));
    snapshots.push_back(world.snapshot());
  }
  EXPECT_EQ(snapshots[0], snapshots[1]);
}

TEST(ChurnSystem, ForgetsABodyThatIsRemovedWhileItChurns) {
  TestWorld world({});
  const Id body = addShaker(world);
  shakeOnce(world, body);
  world.remove(body);
  world.run(0.05);
  EXPECT_DOUBLE_EQ(TestWorld(world.snapshot()).accounts().removed.volume, 120 * kMl);
}

}  // namespace
}  // namespace decant
