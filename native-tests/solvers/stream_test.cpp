#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>

#include "support/free_liquid.h"
#include "support/validation.h"
#include "world/drawing.h"

namespace decant {
namespace {

constexpr Vec3 kHigh{0.0, 1.0, 0.0};

Box<Vec3f> drawnBox(const TestWorld& world) {
  Drawing drawing;
  return drawing.draw(world, world.freeLiquid().jets().front().id()).box;
}

TEST(Stream, IsDrawnAsThinAsContinuityMakesIt) {
  TestWorld world(onTable());
  addTap(world, kHigh, 5 * kMm, 0.4 * discArea(5 * kMm));
  world.run(1.0);
  Drawing drawing;
  int checked = 0;
  for (const Vec3f& point : drawing.draw(world, world.freeLiquid().jets().front().id()).positions) {
    const double fall = 1.0 - point.y;
    if (fall > 0.15) continue;
    const double expected = 2.5 * kMm * std::pow(1.0 + 2.0 * kGravity * fall / square(0.4), -0.25);
    // Smoothing over a few parcels is what is left.
    ASSERT_NEAR(std::hypot(point.x, point.z), expected, 0.01 * expected) << fall;
    ++checked;
  }
  EXPECT_GT(checked, 400);
}

TEST(Stream, OfTwoMillimetersPartsAt140IntoRayleighsDrops) {
  for (const double step : {1.0 / 120.0, 1.0 / 240.0, 1.0 / 1000.0}) {
    WorldSetup setup = onTable();
    setup.settings.step = step;
    TestWorld world(setup);
    addTap(world, kHigh, 2 * kMm, discArea(2 * kMm));
    world.run(0.3);
    // A parcel there is 1.9 m/s times the step long.
    EXPECT_NEAR(1.0 - drawnBox(world).low.y, 0.140, 0.002 + 1.9 * step) << step;
    const double thread = 2 * kMm * std::pow(1.0 + 2.0 * kGravity * 0.140, -0.25);
    ASSERT_GT(dropsOf(world).size(), 30U);
    for (const Drop& drop : dropsOf(world)) EXPECT_NEAR(drop.diameter / thread, 1.89, 0.03);
  }
}

TEST(Stream, PartsSoonerWhenTurbulent) {
  WorldSetup setup = onTable();
  setup.settings.gravity = Vec3{0.0};
  TestWorld world(setup);
  addTap(world, kHigh, 5 * kMm, 2.0 * discArea(5 * kMm));
  world.run(0.4);
  // A laminar one would last for 0.99 m. A parcel is 8 mm long.
  EXPECT_NEAR(1.0 - drawnBox(world).low.y, 0.257, 0.01);
}

TEST(Stream, DripsUnderClanetAndLasherassFlowAndJetsOverIt) {
  for (const auto& [flow, jets] : {std::pair{0.7, false}, {0.85, true}}) {
    TestWorld world(onTable());
    addTap(world, kHigh, 2 * kMm, flow * kMl);
    world.run(0.3);
    EXPECT_EQ(!parcelsOf(world).empty(), jets) << flow;
  }
}

TEST(Stream, DripsAreEqualAndTheLastOneFallsToo) {
  TestWorld world(onTable());
  const Id tap = addTap(world, kHigh, 3 * kMm, 0.4 * kMl);
  world.run(0.5);
  ASSERT_EQ(dropsOf(world).size(), 4U);
  for (const Drop& drop : dropsOf(world)) EXPECT_NEAR(drop.volume, 47.5e-9, 0.05e-9);
  world.freeLiquid().setFlow(tap, 0.0);
  world.run(3.0);
  EXPECT_NEAR(world.accounts().inPuddles.volume, 0.2 * kMl, 1e-19);
}

TEST(Stream, OfHoneyFallsUnbroken) {
  for (const double flow : {0.02, 1.0, 10.0}) {
    TestWorld world(onTable());
    const Id tap = addTap(world, kHigh, 4 * kMm, flow * kMl, kHoney);
    world.run(1.0);
    world.freeLiquid().setFlow(tap, 0.0);
    world.run(1.0);
    EXPECT_EQ(world.freeLiquid().jets().front().brokenUp(), 0.0) << flow;
  }
}

TEST(Stream, OfHoneyArrivesAtTroutonsSpeed) {
  // From a numerical solution of Trouton's equation, with no stress at the foot.
  for (const auto [fall, speed] : {std::pair{2, 0.082}, {5, 0.30}, {10, 0.78}, {20, 1.52}}) {
    TestWorld world(onTable());
    addTap(world, {0.0, 0.01 * fall, 0.0}, 8 * kMm, kMl, kHoney);
    world.run(3.0);
    // Parcels land one by one, so this is the mean speed of the lowest, as each is about to.
    double sum = 0.0;
    int landings = 0;
    for (int step = 0; step < 240; ++step) {
      const Parcel lowest = *std::ranges::find_if(parcelsOf(world), &Parcel::isFalling);
      const double landed = world.freeLiquid().jets().front().landed();
      world.run(1.0 / 240.0);
      if (world.freeLiquid().jets().front().landed() == landed) continue;
      sum += glm::length(lowest.velocity);
      ++landings;
    }
    validate(Basis::kTheory, "Drinks",
             "Speed of honey after a fall of " + std::to_string(fall) + " cm (Trouton), m/s",
             sum / landings, speed, 0.1);
  }
}

TEST(Stream, OfHoneyCoilsOnAHeapThatSlumps) {
  TestWorld world(onTable());
  const Id tap = addTap(world, {0.0, 0.05, 0.0}, 8 * kMm, kMl, kHoney);
  world.run(3.0);
  const Pile& pile = world.freeLiquid().jets().front().pile();
  // At 0.30 m/s the thread's radius is 1.03 mm. The rate goes as that to the power of -10/3.
  EXPECT_NEAR(pile.turning, 85.0, 15.0);
  EXPECT_NEAR(pile.coilRadius, 0.30 / 85.0, 0.5 * kMm);
  const double height = pile.height();
  EXPECT_GT(height, 3 * kMm);
  world.freeLiquid().setFlow(tap, 0.0);
  world.run(1.5);
  EXPECT_LT(pile.height(), 0.5 * height);
  world.run(10.0);
  EXPECT_FALSE(pile.exists());
}

TEST(Stream, OfHoneyMakesNoHeapInWater) {
  TestWorld world(onTable());
  world.addBody({.profile = cylinder(), .contents = {liquid(kWater, 200 * kMl)}});
  addTap(world, {0.0, 0.12, 0.0}, 8 * kMm, kMl, kHoney);
  world.run(2.0);
  EXPECT_GT(world.freeLiquid().jets().front().landed(), 0.0);
  EXPECT_FALSE(world.freeLiquid().jets().front().pile().exists());
}

TEST(Stream, ItsTailDrawsBackAtKellersSpeed) {
  WorldSetup setup = onTable();
  setup.settings.gravity = Vec3{0.0};
  TestWorld world(setup);
  const Id tap = addTap(world, kHigh, 4 * kMm, 0.5 * discArea(4 * kMm));
  world.run(0.2);
  world.freeLiquid().setFlow(tap, 0.0);
  world.run(0.1);
  const double drawnBack = 1.0 - 0.5 * 0.1 - parcelsOf(world).back().position.y;
  // √(σ/ρr) is 0.191 m/s. It starts a step late, and is known to within a parcel.
  EXPECT_NEAR(drawnBack / 0.1, 0.191, 0.02);
  EXPECT_GT(parcelsOf(world).back().liquid.volume, 5.0 * parcelsOf(world).front().liquid.volume);
}

TEST(Stream, RunsDownASlopeAtNusseltsSpeedAndNeverPartsThere) {
  TestWorld world(onTable());
  addBox(world, {2.0, 0.01, 0.2}, tipped(30, kHigh));
  addTap(world, {-0.7, 1.42, 0.0}, 6 * kMm, 3 * kMl);
  world.run(2.0);
  EXPECT_EQ(world.freeLiquid().jets().front().brokenUp(), 0.0);
  const double perWidth = 3 * kMl / (6 * kMm);
  const double thickness =
      std::cbrt(3.0 * kWater.kinematicViscosity() * perWidth / (0.5 * kGravity));
  const double expected = perWidth / thickness;
  EXPECT_NEAR(glm::length(parcelsOf(world).front().velocity), expected, 1e-3 * expected);
}

TEST(Stream, ClingsRoundASphereOnlyIfItWetsIt) {
  for (const auto& [medium, clings] : {std::pair{kWater, true}, {kMercury, false}}) {
    TestWorld world(onTable());
    addBox(world, Vec3{0.0}, {.position = {0.0, 0.05, 0.0}}, 0.03);
    addTap(world, {0.012, 0.085, 0.0}, 1.5 * kMm, 0.8 * kMl, medium);
    world.run(2.0);
    EXPECT_EQ(largestPuddle(world).center.x < 0.02, clings);
  }
}

TEST(Stream, LeavesASharpEdgeOnlyAboveTheClingSpeed) {
  // The films run at 0.24 and about 1 m/s, and cling up to 0.55 and 0.33 m/s.
  for (const auto& [flow, clings] : {std::pair{0.6, true}, {8.0, false}}) {
    TestWorld world(onTable());
    const Id block = addBox(world, {0.2, 0.05, 0.2}, tipped(20, {0.0, 0.2, 0.0}));
    addTap(world, {-0.02, 0.245, 0.0}, (clings ? 1 : 6) * kMm, flow * kMl);
    world.run(2.0);
    const auto isOnEnd = [&](const Flight& flight) {
      return flight.wall == block && flight.wallNormal.x > 0.9;
    };
    EXPECT_EQ(std::ranges::any_of(parcelsOf(world), isOnEnd) ||
                  std::ranges::any_of(dropsOf(world), isOnEnd),
              clings);
  }
}

TEST(Stream, IsDividedByARimAsItsSectionIs) {
  // The wall's middle is at 30.5 mm, and the stream there is 4.1 mm in radius.
  const double radius = 5 * kMm * std::pow(1.0 + 2.0 * kGravity * 0.01 / square(0.4), -0.25);
  for (const auto& [radii, inside] :
       {std::pair{-1.1, 1.0}, {-0.5, 0.8045}, {0.01, 0.494}, {0.5, 0.1955}, {1.1, 0.0}}) {
    TestWorld world(onTable());
    const Id glass = world.addBody({.profile = cylinder(), .wallThickness = 1 * kMm});
    const Id tap =
        addTap(world, {0.0305 + radii * radius, 0.111, 0.0}, 10 * kMm, 0.4 * discArea(10 * kMm));
    world.run(1.0);
    world.freeLiquid().setFlow(tap, 0.0);
    world.run(2.0);
    // A parcel is cut up to a step above the rim, where it is 2 % wider.
    EXPECT_NEAR(volumeOf(world, glass) / world.state().ledger.added.volume, inside, 0.015) << radii;
    EXPECT_LT(imbalance(world), 1e-13);
  }
}

}  // namespace
}  // namespace decant
