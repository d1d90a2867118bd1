#include <gtest/gtest.h>

#include <vector>

#include "support/shaker.h"

namespace decant {
namespace {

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
