#include "world/drawing.h"

#include <gtest/gtest.h>

#include <array>

#include "meshing/cavity_field.h"
#include "solvers/vessel/hydrostatics.h"
#include "support/meshes.h"
#include "support/scenes.h"

namespace decant {
namespace {

TEST(BodyMesh, EnclosesItsVolumeInsideTheWallAtAnyTiltAndFill) {
  Random random(9);
  Drawing drawing;
  for (const Profile& profile : assortedProfiles()) {
    TestWorld world({});
    const Id body = world.addBody({.profile = profile});
    const Shape& shape = world.vessel(body).shape();
    for (int trial = 0; trial < 24; ++trial) {
      const double share =
          trial % 2 == 0 ? random.between(0.0, 1.0) : std::pow(10.0, random.between(-5.0, 0.0));
      const double volume = shape.volume() * (trial == 0 ? 1.0 : share);
      (void)world.vessels().take(body, kInfinity);
      world.vessels().add(
          body, std::array{liquid(kWater, 0.7 * volume), liquid(kOil, 0.3 * volume, "oil")});
      world.teleport(body,
                     trial < 8 ? tipped(90.0 * (trial % 3)) : Pose{.rotation = random.rotation()});
      const RenderMesh& mesh = drawing.draw(world, body);
      // Only a brim-full vessel loses what its facets cut off; a float resolves 15 nm at this size.
      ASSERT_NEAR(enclosedVolume(mesh, mesh.box.low), volume, 0.005 * volume) << "trial " << trial;
      ASSERT_LT(furthestOutside(mesh, shape), 5e-8) << "trial " << trial;
      ASSERT_TRUE(isWatertight(mesh)) << "trial " << trial;
    }
  }
}

TEST(BodyMesh, IsClosedWhenTheSurfacePassesThroughItsCorners) {
  TestWorld world({});
  const RevolvedShape shape(bottle());
  Drawing drawing;
  for (const Vec2& corner : bottle()) {
    const double volume = shape.liquidBelow({.up = kUnitY, .height = corner.y});
    const Id body = world.addBody({.profile = bottle(), .contents = {liquid(kWater, volume)}});
    EXPECT_TRUE(isWatertight(drawing.draw(world, body)));
  }
}

TEST(BodyMesh, HeapsWhatStandsOverTheRim) {
  TestWorld world({});
  const Id body = world.addBody({.profile = cylinder(), .contents = {liquid(kMercury, 292 * kMl)}});
  Drawing drawing;
  const RenderMesh& mesh = drawing.draw(world, body);
  EXPECT_NEAR(enclosedVolume(mesh, Vec3{0.0}), 292 * kMl, 0.002 * 292 * kMl);  // The facets' loss.
  EXPECT_GT(mesh.box.high.y, 0.103);
  EXPECT_LE(mesh.box.high.x, 0.03F);
}

TEST(JetMesh, RunsUnbrokenFromTheDrawnLipToTheSurface) {
  PourScene scene;
  scene.world.run(0.6);
  Drawing drawing;
  for (int frame = 1; frame <= 40; ++frame) {
    // Frames that are no whole number of steps, while the bottle moves.
    scene.world.place(scene.source, tipped(88.0, {-0.27, 0.15 + 2e-5 * frame * frame, 0.0}));
    scene.world.advance(1.0 / 144.0);
    const RenderMesh& mesh =
        drawing.draw(scene.world, scene.world.freeLiquid().jets().front().id());
    const Vessel& source = scene.world.vessel(scene.source);
    for (std::size_t i = 0; i < 16; ++i) {
      ASSERT_NEAR(source.pose().toLocal(mesh.positions[i]).y, 0.24, 1e-6) << "in the mouth";
    }
    // The level rises by 0.1 mm between a parcel's landing and the frame's end.
    ASSERT_LT(mesh.box.low.y, level(scene.world.vessel(scene.glass), kUnitY) + 2e-4);
    ASSERT_EQ(mesh.triangles.size(), 2 * (mesh.positions.size() - 16)) << "one tube";
  }
}

TEST(JetMesh, StaysInsideTheGlassWhoseWallItRunsDown) {
  PourScene scene;
  scene.world.teleport(scene.glass, {.position = {-0.035, 0.0, 0.0}});
  scene.world.run(0.5);
  const Jet& jet = scene.world.freeLiquid().jets().front();
  ASSERT_TRUE(std::ranges::any_of(jet.strands().front().parcels, [&](const Parcel& parcel) {
    return parcel.wall == scene.glass;
  }));
  Drawing drawing;
  for (const Vec3f& point : drawing.draw(scene.world, jet.id()).positions) {
    // A flat ribbon's edges stand into a curved wall, but by far less than its thickness.
    if (point.y < 0.095F) ASSERT_LT(std::hypot(point.x + 0.035, point.z), 0.0405);
  }
}

TEST(JetMesh, ThinsAsContinuitySays) {
  TestWorld world({});
  world.addBody({.profile = cylinder(0.3, 0.5),
                 .pose = tipped(45),
                 .contents = {liquid(kOil, 0.0585, "oil")}});
  world.run(0.5);
  const Jet& jet = world.freeLiquid().jets().front();
  Drawing drawing;
  const RenderMesh& mesh = drawing.draw(world, jet.id());
  // Each parcel's length times its section is its volume. The two ends are a few percent of it.
  EXPECT_NEAR(enclosedVolume(mesh, mesh.positions[0]), jet.inFlight().volume,
              0.05 * jet.inFlight().volume);
}

TEST(PuddleMesh, HoldsThePuddlesVolumeOverTheFloor) {
  TestWorld world(onTable());
  world.addBody({.profile = cylinder(0.01),
                 .pose = tipped(180, {0.0, 0.12, 0.0}),
                 .contents = {liquid(kMercury, 20 * kMl)}});
  world.run(5.0);
  const Puddle& puddle = world.freeLiquid().puddles().front();
  Drawing drawing;
  // Its lobes add a little area, and its lift 1 % to its depth.
  EXPECT_NEAR(enclosedVolume(drawing.draw(world, puddle.id), puddle.center), 20 * kMl, 0.4 * kMl);
}

TEST(CavityField, IsUnderHalfInsideAndOverHalfOutside) {
  const CavityField field = sampleCavity(RevolvedShape(cylinder()));
  const auto at = [&](int x, int y, int z) {
    return field.samples.at((z * field.cells[1] + y) * field.cells[0] + x);
  };
  EXPECT_EQ(at(field.cells[0] / 2, field.cells[1] / 2, field.cells[2] / 2), 0);
  EXPECT_EQ(at(0, 0, 0), 255);
}

TEST(CavityField, FollowsTheExactDistanceOfALathe) {
  for (const Profile& profile : {cylinder(), bottle()}) {
    const RevolvedShape shape(profile);
    const CavityField field = sampleCavity(shape);
    const auto [across, up, deep] = field.cells;
    const Vec3 cell = (field.box.high - field.box.low) / Vec3{across, up, deep};
    for (int at = 0; at < across * up * deep; ++at) {
      const glm::ivec3 place{at % across, at / across % up, at / (across * up)};
      const double exact = shape.distanceTo(field.box.low + (Vec3{place} + 0.5) * cell);
      // The facets lie 0.1 mm inside, and a sample is rounded. More than a cell from the wall, a
      // neighbour's nearest point stands in, which may be a cell's diagonal to one side.
      const double aside = std::abs(exact) < leastOf(cell) ? 0.0 : glm::length(cell);
      const double tolerance =
          1e-4 + field.range / 255.0 + std::hypot(exact, aside) - std::abs(exact);
      ASSERT_NEAR((field.samples[at] / 127.5 - 1.0) * field.range,
                  std::clamp(exact, -field.range, field.range), tolerance);
    }
  }
}

}  // namespace
}  // namespace decant
