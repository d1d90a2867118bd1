#include <gtest/gtest.h>

#include <array>

#include "solvers/vessel/hydrostatics.h"
#include "solvers/vessel/nappe.h"
#include "support/scenes.h"

namespace decant {
namespace {

constexpr double kBaseArea = kPi * 0.03 * 0.03;
constexpr double kBrimful = kBaseArea * 0.1;

/// The first step's flow from the standard cylinder with the surface `head` over its lip.
double flowAt(const Medium& medium, double degrees, double head, double gravity = kGravity) {
  const RevolvedShape shape(cylinder());
  const Vec3 up = upWhenTipped(degrees);
  const double lip = glm::dot(up, shape.lowestRimPoint(0, up));
  const double volume = shape.liquidBelow({.up = up, .height = lip + head});
  TestWorld world({.settings = {.gravity = {0.0, -gravity, 0.0}}});
  const Id body = world.addBody({.profile = cylinder(),
                                 .pose = tipped(degrees),
                                 .contents = {liquid(withoutTension(medium), volume)}});
  // Upside down, a hole in its base lets the air in.
  if (degrees == 180.0) world.vessels().addHole(body, {.diameter = 0.001});
  world.run(world.state().settings.step);
  return (volume - volumeOf(world, body)) / world.state().settings.step;
}

TEST(Vessel, PoursAtTheWeirsRate) {
  // The rim is 48 chords, and the values are quoted to three digits.
  EXPECT_NEAR(flowAt(kWater, 45, 0.003), 5.69 * kMl, 0.005 * 5.69 * kMl);
  EXPECT_NEAR(flowAt(kHoney, 45, 0.005), 1.10 * kMl, 0.01 * 1.10 * kMl);
  EXPECT_NEAR(flowAt(kWater, 45, 0.01) / flowAt(kWater, 45, 0.01, 1.62), 2.46, 0.005);
}

TEST(Vessel, PoursThroughADrownedMouthAsAnOrifice) {
  const double torricelli = 0.62 * kBaseArea * std::sqrt(2.0 * kGravity * 0.08);
  EXPECT_NEAR(flowAt(kWater, 180, 0.08), torricelli, 0.005 * torricelli);  // 48 chords again.
}

TEST(Vessel, KeepsItsTippedCapacity) {
  for (const Vec2& row : {Vec2{30.0, 233.77}, Vec2{60.0, 135.88}}) {
    const double degrees = row.x;
    const double kept = row.y;
    TestWorld world({});
    const Id body = world.addBody(
        {.profile = cylinder(), .contents = {liquid(withoutTension(kWater), 0.95 * kBrimful)}});
    animate(world, body, 5.0, [&](double share) { return tipped(degrees * share); });
    world.run(60.0);
    // With Q = kH² over a surface of area A, A²/kt is still to go: 0.7 % at 60°.
    EXPECT_NEAR(volumeOf(world, body), kept * kMl, 0.01 * kept * kMl);
  }
}

TEST(Vessel, EmptiesCompletelyWhenUpturned) {
  for (const Medium& medium : {kWater, kHoney, kMercury}) {
    for (const double degrees : {100.0, 135.0, 180.0}) {
      TestWorld world({});
      const Id body = world.addBody({.profile = cylinder(),
                                     .pose = tipped(degrees),
                                     .contents = {liquid(medium, 200 * kMl)}});
      world.run(medium.viscosity > 1.0 ? 60.0 : 5.0);
      EXPECT_EQ(volumeOf(world, body), 0.0) << degrees << "°, " << medium.density << " kg/m³";
    }
  }
}

TEST(Vessel, RunsOverAllRoundAndKeepsTheHeapThatTensionHolds) {
  TestWorld world(onTable());
  const Id body = world.addBody({.profile = cylinder(), .contents = {liquid(kWater, 320 * kMl)}});
  world.advance(kFrame);
  Vec3 offCenter{0.0};
  for (const Outlet& outlet : world.vessel(body).outflow()) {
    offCenter += alongPlane(outlet.position, kUnitY);
    EXPECT_GT(glm::length(alongPlane(outlet.position, kUnitY)), 0.032);
  }
  EXPECT_EQ(world.vessel(body).outflow().size(), Spout::kSectors);
  EXPECT_LT(glm::length(offCenter), 1e-9);

  world.run(10.0);
  // Water stands 0.947 mm over a dry edge, to the digits quoted.
  EXPECT_NEAR(volumeOf(world, body), kBrimful + kBaseArea * 0.947e-3, kBaseArea * 0.0005e-3);
  EXPECT_NEAR(volumeOutside(world), 320 * kMl - volumeOf(world, body), 1e-15);
}

TEST(Vessel, RunsOverGentlyHoweverMuchTooMuchItIsGiven) {
  TestWorld world(onTable());
  world.addBody({.profile = bottle(), .contents = {liquid(kWater, 700 * kMl)}});
  world.run(25.0);
  // What falls from its shoulder splashes, but most lies round its foot.
  const Puddle& main = largestPuddle(world);
  EXPECT_GT(main.layers.volume(), 0.75 * volumeOutside(world));
  EXPECT_LT(glm::length(main.center), 0.03);
  EXPECT_EQ(world.state().ledger.escaped.volume, 0.0);
}

TEST(Vessel, PoursTheLayerThatIsAtItsLip) {
  const auto pour = [](double degrees) {
    TestWorld world({});
    const Id body =
        world.addBody({.profile = cylinder(),
                       .pose = tipped(degrees),
                       .contents = {liquid(kWater, 120 * kMl), liquid(kOil, 120 * kMl, "oil")}});
    world.advance(kFrame);
    return world.vessel(body).outflow().front().liquid.medium.density;
  };
  EXPECT_EQ(pour(45), kOil.density);
  EXPECT_EQ(pour(180), kWater.density);
}

TEST(Vessel, PoursEveryLayerThatStandsOverItsLip) {
  // 1 mm of oil on 3 mm of water, all over the rim: a quarter of what first leaves is oil.
  TestWorld world({.settings = {.step = 1e-4}});
  const Id body = world.addBody(
      {.profile = cylinder(),
       .contents = {liquid(kWater, kBaseArea * 0.103), liquid(kWater, kBaseArea * 0.001, "oil")}});
  world.run(0.01);
  const double oilLost = kBaseArea * 0.001 - world.vessel(body).layers().top().volume;
  const double allLost = kBaseArea * 0.104 - volumeOf(world, body);
  EXPECT_NEAR(oilLost / allLost, 0.25, 0.02);  // A hundred turns, so one or two either way.
}

TEST(Vessel, StacksLayersByDensityAndSumsTheirPressures) {
  TestWorld world({});
  const Id body = world.addBody({.profile = cylinder(),
                                 .pose = {.position = {0.0, 1.0, 0.0}},
                                 .contents = {liquid(kOil, kBaseArea * 0.03, "oil"),
                                              liquid(kMercury, kBaseArea * 0.01, "metal"),
                                              liquid(kWater, kBaseArea * 0.05)}});
  const Vessel& vessel = world.vessel(body);
  const std::vector<double> tops = layerTops(vessel, kUnitY);
  ASSERT_EQ(tops.size(), 3U);
  EXPECT_NEAR(tops[0], 1.01, 1e-12);
  EXPECT_NEAR(tops[1], 1.06, 1e-12);
  EXPECT_NEAR(tops[2], 1.09, 1e-12);
  EXPECT_NEAR(pressureAt(vessel, {0.0, 1.0, 0.0}),
              kGravity * (13546 * 0.01 + 998.2 * 0.05 + 915 * 0.03), 1e-6);
  EXPECT_NEAR(pressureAt(vessel, {0.01, 1.08, 0.0}), kGravity * 915 * 0.01, 1e-6);
  EXPECT_EQ(pressureAt(vessel, {0.0, 1.095, 0.0}), 0.0);
  EXPECT_EQ(pressureAt(vessel, {0.1, 1.05, 0.0}), 0.0);
}

TEST(Vessel, LevelsItsSurfaceInTheGravityThatItFeels) {
  TestWorld world({});
  // Thick enough for the waves of the start to have died.
  const Id body = world.addBody(
      {.profile = cylinder(), .contents = {liquid(withoutTension(kGlycerol), 140 * kMl)}});
  double x = 0.0;
  for (int frame = 1; frame <= 90; ++frame) {
    x = 0.5 * 2.0 * square(frame * kFrame);
    world.place(body, {.position = {x, 0.0, 0.0}});
    world.advance(kFrame);
  }
  const auto height = [&](double at) {
    return surfaceHeightAt(world.vessel(body), x + at, 0.0).value_or(kInfinity);
  };
  // What the filter leaves of the frames' ripple at 60 Hz is under 0.1 %.
  EXPECT_NEAR((height(-0.02) - height(0.02)) / 0.04, 2.0 / kGravity, 0.001 * 2.0 / kGravity);
  EXPECT_EQ(height(0.031), kInfinity);
}

TEST(Vessel, SpillsNothingInFreeFall) {
  TestWorld world({});
  const Id body = world.addBody({.profile = cylinder(), .contents = {liquid(kWater, 270 * kMl)}});
  for (int frame = 1; frame <= 60; ++frame) {
    world.place(body, {.position = {0.0, -0.5 * kGravity * square(frame / 30.0), 0.0}});
    world.advance(1.0 / 30.0);
  }
  EXPECT_EQ(volumeOf(world, body), 270 * kMl);
}

TEST(Vessel, LosesNothingWhileClosed) {
  TestWorld world({});
  const Id body = world.addBody({.profile = bottle(), .contents = {liquid(kWater, 400 * kMl)}});
  world.vessels().setClosed(body, true);
  Random random(7);
  animate(world, body, 3.0, [&](double) {
    return Pose{.position = random.direction() * 0.1, .rotation = random.rotation()};
  });
  EXPECT_EQ(volumeOf(world, body), 400 * kMl);
}

TEST(Nappes, CarryAllThatLeavesALevelRimEvenWithNoHeadToDriveIt) {
  const RevolvedShape shape(cylinder());
  const std::unique_ptr<Collider> wall = shape.makeWall(0.002, false);
  for (const double gravity : {kGravity, 0.0}) {
    const Head head{.surface = {.height = 0.13}, .gravity = gravity, .medium = kWater};
    WetMouth wet;
    wet.measure(shape, 0, head.surface);
    NappeStorage storage;
    double share = 0.0;
    for (const Nappe& nappe : shapeNappes({.mouthIndex = 0,
                                           .mouth = shape.mouths().front(),
                                           .wet = wet,
                                           .head = head,
                                           .wall = *wall,
                                           .wallThickness = 0.002},
                                          storage)) {
      share += nappe.share;
    }
    EXPECT_NEAR(share, 1.0, 1e-12);
  }
}

}  // namespace
}  // namespace decant
