#include <gtest/gtest.h>

#include <cmath>

#include "solvers/vessel/hydrostatics.h"
#include "support/tanks.h"
#include "systems/floating/floating_system.h"

namespace decant {
namespace {

/// A tank 0.1 m deep, to put solids in.
struct Pool {
  static constexpr double kRadius = 0.05;
  static constexpr double kArea = kPi * square(kRadius);

  TestWorld world{WorldSetup{}};
  Id tank;

  explicit Pool(const Medium& medium)
      : tank(addTank(world, {.radius = kRadius, .depth = 0.1, .medium = medium})) {}

  FloatingSystem& floats() { return world.system<FloatingSystem>(); }
  Id add(const SolidShape& solid, double density, double height) {
    return floats().addBody(
        {.solid = solid, .friction = 0.2, .pose = {.position = height * kUnitY}}, density);
  }
  [[nodiscard]] double waterLevel() const { return level(world.vessel(tank), kUnitY); }
  void settle() {
    runUntil(world, 20.0, [this] { return world.isAsleep(); });
  }
};

SolidShape ballOf(double radius) { return {Vec3{0.0}, radius}; }

TEST(FloatingBody, RestsAtArchimedesDraftAndRaisesTheLevel) {
  // Glycerol stops its bobbing at once.
  Pool pool(kGlycerol);
  const Vec3 size{0.05, 0.015, 0.04};
  const Id slab = pool.add({0.5 * size, 0.0}, 0.6 * kGlycerol.density, 0.11);
  pool.world.run(0.1);
  EXPECT_TRUE(continuesFromASnapshot(pool.world, 0.05));
  pool.settle();

  // It sleeps within 0.02 % of balance.
  const double bottom = pool.world.poseOf(slab).position.y - 0.5 * size.y;
  EXPECT_NEAR(pool.waterLevel() - bottom, 0.6 * size.y, 1e-3 * 0.6 * size.y);
  const double rise = 0.6 * size.x * size.y * size.z / Pool::kArea;
  EXPECT_NEAR(pool.waterLevel() - 0.1, rise, 1e-3 * rise);

  pool.world.remove(slab);
  EXPECT_NEAR(pool.waterLevel(), 0.1, 1e-9);
}

TEST(FloatingBody, SinksAtStokessSpeed) {
  Pool pool(kGlycerol);
  const Id steel = pool.add(ballOf(0.001), 7800.0, 0.05);
  pool.world.run(0.1);
  const double stokes =
      2.0 / 9.0 * (7800.0 - kGlycerol.density) * kGravity * square(0.001) / kGlycerol.viscosity;
  // White's drag is 0.4 % over Stokes's at this Reynolds number.
  EXPECT_NEAR(-pool.floats().body(steel).velocity.linear.y, stokes, 0.006 * stokes);
}

TEST(FloatingBody, StacksOnAnotherOnTheBottomAndJumpsWithItsVessel) {
  Pool pool(kWater);
  const Id slab = pool.add({{0.02, 0.005, 0.02}, 0.0}, 2500.0, 0.008);
  const Id cube = pool.add({Vec3{0.005}, 0.0}, 2500.0, 0.025);
  pool.settle();
  // Each contact allows an overlap of 0.2 % of the size of its body.
  EXPECT_NEAR(pool.world.poseOf(slab).position.y, 0.005, 1e-4);
  EXPECT_NEAR(pool.world.poseOf(cube).position.y, 0.015, 1e-4);

  const Vec3 before = pool.world.poseOf(cube).position;
  const Vec3 jump{1.0, 2.0, 3.0};
  pool.world.teleport(pool.tank, {.position = jump});
  EXPECT_LT(glm::distance(pool.world.poseOf(cube).position, before + jump), 1e-12);
}

TEST(FloatingBody, TakesAnImpulseAsARigidBallDoes) {
  TestWorld world({});
  auto& floats = world.system<FloatingSystem>();
  const Id ball = floats.addBody({.solid = ballOf(0.01), .mass = 0.02});
  floats.applyImpulse(ball, {0.004, 0.0, 0.0}, {0.0, 0.01, 0.0});
  const Twist& velocity = floats.body(ball).velocity;
  EXPECT_NEAR(velocity.linear.x, 0.004 / 0.02, 1e-12);
  EXPECT_NEAR(velocity.angular.z, -0.004 * 0.01 / (0.4 * 0.02 * square(0.01)), 1e-9);
}

TEST(LiquidForces, LiftASunkenBallByTheWeightThatItDisplaces) {
  Pool pool(kWater);
  const LiquidForces found = pool.floats().forcesOn(ballOf(0.01), {.position = 0.05 * kUnitY}, {});
  const double displaced = kWater.density * 4.0 / 3.0 * kPi * cube(0.01);
  EXPECT_NEAR(found.lift.y, displaced * kGravity, 1e-9 * displaced * kGravity);
  EXPECT_NEAR(found.addedMass, 0.5 * displaced, 1e-9 * displaced);
}

}  // namespace
}  // namespace decant
