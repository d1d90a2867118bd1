#include <gtest/gtest.h>

#include <algorithm>

#include "support/scenes.h"

namespace decant {
namespace {

const Jet& onlyJet(const TestWorld& world) { return world.freeLiquid().jets().front(); }

/// A shot of liquid dropped from an upturned thimble, with a hole in it to let the air in.
Id dropFrom(TestWorld& world, const Vec3& point, const Medium& medium = kWater) {
  const Id body = world.addBody({.profile = cylinder(0.002, 0.2),
                                 .pose = tipped(180, point + kUnitY * 0.2),
                                 .contents = {liquid(medium, 2 * kMl)}});
  world.vessels().addHole(body, {.diameter = 0.001});
  return body;
}

TEST(Jet, FillsTheGlassAndAccountsForEveryParcel) {
  PourScene scene;
  for (int frame = 0; frame < 120; ++frame) {
    scene.world.advance(kFrame);
    const Jet& jet = onlyJet(scene.world);
    ASSERT_NEAR(jet.emitted(), jet.inFlight().volume + jet.landed() + jet.brokenUp(), 1e-17);
    ASSERT_NEAR(jet.landed(), volumeOf(scene.world, scene.glass), 1e-17);
  }
  EXPECT_GT(volumeOf(scene.world, scene.glass), 20 * kMl);
}

TEST(Jet, FallsOnTheParabola) {
  TestWorld world({});
  world.addBody(
      {.profile = cylinder(), .pose = tipped(70), .contents = {liquid(kWater, 130 * kMl)}});
  world.run(world.state().settings.step);
  const Parcel first = onlyJet(world).strands().front().parcels.front();
  world.run(0.25);
  const Vec3 expected = first.position + first.velocity * 0.25 - kUnitY * (0.5 * kGravity * 0.0625);
  const Parcel& later = onlyJet(world).strands().front().parcels.front();
  EXPECT_LT(glm::distance(later.position, expected), 1e-12);
  EXPECT_NEAR(first.velocity.y, 0.0, 1e-12) << "it leaves a raised lip level";
}

TEST(Jet, IsStoppedByTheOutsideOfAVessel) {
  TestWorld world(onTable());
  const Id flask = world.addBody({.profile = {{0.0, 0.002}, {0.05, 0.002}, {0.01, 0.1}}});
  dropFrom(world, {0.03, 0.15, 0.0});
  world.run(5.0);
  EXPECT_EQ(volumeOf(world, flask), 0.0);
  EXPECT_NEAR(world.accounts().inPuddles.volume, 2 * kMl, 1e-17);
  for (const Puddle& puddle : world.freeLiquid().puddles()) EXPECT_GT(puddle.center.x, 0.05);
}

TEST(Jet, RunsOffALidAndOffAnUpturnedGlass) {
  for (const bool upturned : {false, true}) {
    TestWorld world(onTable());
    const Id glass = world.addBody(
        {.profile = cylinder(), .pose = upturned ? tipped(180, {0.0, 0.1, 0.0}) : Pose{}});
    world.vessels().setClosed(glass, !upturned);
    dropFrom(world, {0.0, 0.15, 0.0});
    world.run(15.0);
    EXPECT_EQ(volumeOf(world, glass), 0.0);
    EXPECT_NEAR(volumeOutside(world), 2 * kMl, 1e-17);
    EXPECT_LT(world.freeLiquid().drops().total().volume, 0.1 * kMl) << "a few drops stay on top";
  }
}

TEST(Jet, LandsInAnyVesselThatItEnters) {
  for (const Profile& profile : assortedProfiles()) {
    for (const double offAxis : {0.0, 0.8}) {
      TestWorld world(onTable());
      const Id target = world.addBody({.profile = profile});
      dropFrom(world, {offAxis * profile.back().x, 0.3, 0.0});
      world.run(3.0);
      // Only a crown can leave again, and one from this height holds under 1 % of what strikes.
      const bool hasSplashed =
          std::ranges::any_of(world.state().events.all(),
                              [](const Event& event) { return event.type == EventType::kSplash; });
      EXPECT_NEAR(volumeOf(world, target), 2 * kMl, hasSplashed ? 0.02 * kMl : 1e-17);
    }
  }
}

TEST(Jet, LandsInTheInnerOfTwoNestedVessels) {
  TestWorld world({});
  world.addBody({.profile = cylinder(0.1, 0.1), .contents = {liquid(kWater, 2000 * kMl)}});
  const Id inner = world.addBody({.profile = cylinder(), .pose = {.position = {0.0, 0.005, 0.0}}});
  dropFrom(world, {0.0, 0.2, 0.0});
  world.run(2.0);
  EXPECT_NEAR(volumeOf(world, inner), 2 * kMl, 1e-17);
}

TEST(Jet, ReachesTheFloorFromAVesselThatIsSunkInIt) {
  for (const double height : {0.1, 0.05, 0.0, -0.05}) {
    TestWorld world(onTable());
    world.addBody({.profile = cylinder(),
                   .pose = tipped(180, {0.0, height, 0.0}),
                   .contents = {liquid(kWater, 200 * kMl)}});
    world.run(3.0);
    EXPECT_NEAR(world.accounts().inPuddles.volume, 200 * kMl, 1e-16) << height;
  }
}

TEST(Jet, EscapesWhereThereIsNoFloor) {
  TestWorld world({});
  dropFrom(world, Vec3{0.0});
  world.run(2.0);
  EXPECT_NEAR(world.state().ledger.escaped.volume, 2 * kMl, 1e-17);
  EXPECT_TRUE(onlyJet(world).isIdle());
}

TEST(Jet, ClingsToItsOwnGlassOnlyIfThatDribbles) {
  for (const bool dribbles : {false, true}) {
    TestWorld world(onTable());
    world.addBody({.profile = cylinder(),
                   .pose = tipped(30, {0.0, 0.05, 0.0}),
                   .dribbles = dribbles,
                   .contents = {liquid(kWater, 240 * kMl)}});
    world.run(5.0);
    // The lip is at x = 0.078, and the foot of the wall under it at 0.027.
    EXPECT_EQ(world.freeLiquid().puddles().front().center.x < 0.05, dribbles);
  }
}

TEST(Jet, StaysFewParcelsWhereHoneyCrawlsDownAWall) {
  TestWorld world(onTable());
  world.addBody({.profile = cylinder(), .contents = {liquid(kHoney, 310 * kMl)}});
  world.run(4.0);
  for (const Strand& strand : onlyJet(world).strands()) {
    EXPECT_LT(strand.parcels.size(), 70U) << "100 mm of wall, at one parcel in 2 mm";
  }
}

}  // namespace
}  // namespace decant
