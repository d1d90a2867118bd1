#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "solvers/particles/kernels.h"
#include "solvers/particles/neighbors.h"
#include "support/free_liquid.h"
#include "systems/particles/particle_system.h"

namespace decant {
namespace {

TEST(Neighbors, EachParticleOfAHeapIsInItsOwnList) {
  const std::vector<Float4> heap(3 * Neighbors::kLongestList);
  std::vector<Float4> pulls(heap.size());
  ThreadPool threads(1);
  Neighbors neighbors;
  neighbors.sort(heap, 0.0F);
  neighbors.find(pulls, threads);
  for (std::size_t i = 0; i < heap.size(); ++i) {
    EXPECT_EQ(neighbors.of(i).size(), Neighbors::kLongestList);
    EXPECT_EQ(std::ranges::count(neighbors.of(i), static_cast<std::int32_t>(i)), 1) << i;
  }
}

TEST(ParticleFluid, LiquidThatFindsNoRoomWaitsForALaterStep) {
  constexpr double kSpacing = 0.01;
  Portion water;
  water.volume = 1.0;
  ParticleFluid fluid(1, kSpacing, water);
  const auto pour = [&](double particles, double x) {
    fluid.receive(water.scaledTo(particles * cube(kSpacing)), {x, 0.0, 0.0}, Vec3{0.0}, {}, 5000);
  };
  // 925 whole-numbered points lie within 6 of the origin (Gauss's problem for the sphere).
  for (int arrival = 0; arrival < 10; ++arrival) pour(100.0, 0.0);
  EXPECT_EQ(fluid.particles().size(), 925U);
  for (int arrival = 0; arrival < 10; ++arrival) pour(1.0, 0.0);
  pour(1.0, 1.0);
  EXPECT_EQ(fluid.particles().size(), 925U);

  fluid.beginStep();
  pour(1.5, 1.0);
  EXPECT_EQ(fluid.particles().size(), 1012U);
}

// Sums shells of pairs, in the continuum: π r³ dr of them straddle each unit of a plane's area.
TEST(ParticleFluid, PartingASlabCostsTwiceItsTensionNetOfPressure) {
  constexpr int kShells = 3000;
  constexpr double kWidth = static_cast<double>(kernels::kCohesionReach) / kShells;
  double pairEnergy = 0.0;
  double pairCost = 0.0;
  double squeeze = 0.0;
  double kernelCost = 0.0;
  double kernelVolume = 0.0;
  for (int shell = kShells; shell > 0; --shell) {
    const double r = (shell - 0.5) * kWidth;
    const double pull = kernels::kCohesionStrength * kernels::cohesion(static_cast<float>(r))[0];
    pairCost += kPi * cube(r) * (pairEnergy + 0.5 * pull * kWidth) * kWidth;
    pairEnergy += pull * kWidth;
    squeeze += 2.0 * kPi / 3.0 * cube(r) * pull * kWidth;
    kernelCost += kPi * cube(r) * kernels::wendland(r) * kWidth;
    kernelVolume += 4.0 * kPi * square(r) * kernels::wendland(r) * kWidth;
  }
  // Under a pressure p, the density constraint gives a pair the energy 2p W(r) / ∫ W dV.
  const double relief = 2.0 * squeeze * kernelCost / kernelVolume;
  // The midpoint rule and floats are good to about 1e-6 here.
  EXPECT_NEAR(pairCost - relief, 2.0, 1e-4);
}

TEST(ParticleFluid, ContinuesFromASnapshotBitForBitOnOtherThreads) {
  for (const Medium& medium : {kWater, kHoney}) {
    TestWorld world(onTable());
    addBox(world, Vec3{0.03}, tipped(10.0, {0.11, 0.01, 0.05}));
    const Id fluid = world.system<ParticleSystem>().add(0.01, liquid(medium, 0.0));
    world.system<ParticleSystem>().fillBox(fluid, {.low = Vec3{0.0}, .high = Vec3{0.09}},
                                           {0.5, 0.0, 0.0});
    ASSERT_EQ(world.system<ParticleSystem>().get(fluid).particles().size(), 729U);
    world.run(0.02);
    TestWorld restored(world.snapshot(), 3);
    world.run(0.05);
    restored.run(0.05);
    EXPECT_TRUE(world.snapshot() == restored.snapshot());
    EXPECT_LT(imbalance(restored), 1e-12);
  }
}

}  // namespace
}  // namespace decant
