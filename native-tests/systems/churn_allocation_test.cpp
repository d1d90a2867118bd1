#include <gtest/gtest.h>

#include "support/allocations.h"
#include "support/shaker.h"

namespace decant {
namespace {

TEST(ChurnSystem, AllocatesNothingWhileItIsShaken) {
  TestWorld world({});
  const Id body = addShaker(world);
  EXPECT_EQ(steadyAllocations(4, [&] { shakeOnce(world, body); }), 0U);
  EXPECT_TRUE(world.system<ChurnSystem>().isChurning(body));
  EXPECT_TRUE(continuesFromASnapshot(world, 0.05));
}

}  // namespace
}  // namespace decant
