#include <gtest/gtest.h>

#include "support/spills.h"
#include "world/snapshot.h"

namespace decant {
namespace {

TEST(ParticleFluid, ContinuesFromASnapshotBitForBitOnOtherThreads) {
  for (const Medium& medium : {kWater, kHoney}) {
    World world(onTable());
    addBox(world, Vec3{0.03}, tipped(10.0, {0.11, 0.01, 0.05}));
    const Id fluid = world.particles().add(0.01, liquid(medium, 0.0));
    world.particles().fillBox(fluid, {.low = Vec3{0.0}, .high = Vec3{0.09}}, {0.5, 0.0, 0.0});
    ASSERT_EQ(world.particleFluid(fluid).particles().size(), 729U);
    world.run(0.02);
    World restored(loadSnapshot(saveSnapshot(world.state())), 3);
    world.run(0.05);
    restored.run(0.05);
    EXPECT_TRUE(saveSnapshot(world.state()) == saveSnapshot(restored.state()));
    EXPECT_LT(imbalance(restored), 1e-12);
  }
}

}  // namespace
}  // namespace decant
