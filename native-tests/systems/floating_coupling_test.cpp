#include <gtest/gtest.h>

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "support/free_liquid.h"
#include "systems/floating/floating_system.h"

namespace decant {
namespace {

constexpr double kBallRadius = 0.01;
constexpr double kBallMass = 0.005;

Id addBallAt(TestWorld& world, const Vec3& position) {
  return world.system<FloatingSystem>().addBody(
      {.solid = {Vec3{0.0}, kBallRadius}, .mass = kBallMass, .pose = {.position = position}});
}

TEST(Solids, AreListedByKindWithFloatingBodiesOnlyForWhoeverAsks) {
  TestWorld world(onTable());
  const Id ball = addBallAt(world, {0.0, 0.05, 0.0});
  addBallAt(world, {9.0, 0.05, 0.0});
  const Id box = addBox(world, Vec3{0.02}, {.position = {0.06, 0.01, 0.0}});
  const Id glass = world.addBody({.profile = cylinder()});

  using Listed = std::vector<std::pair<SolidKind, Id>>;
  const auto listed = [](std::span<const Obstacle> solids) {
    Listed all;
    for (const Obstacle& solid : solids) all.emplace_back(solid.kind, solid.owner);
    return all;
  };
  Listed expected{
      {SolidKind::kVessel, glass}, {SolidKind::kCollider, box}, {SolidKind::kFloor, kNoId}};
  const Box<Vec3> round{.low = Vec3{-0.1}, .high = Vec3{0.1}};
  std::vector<Obstacle> near;
  world.solids().gatherKinematic(round, near);
  EXPECT_EQ(listed(near), expected);
  EXPECT_EQ(listed(world.solids().ofKind(SolidKind::kCollider)), Listed{expected[1]});

  world.solids().gatherAll(round, near);
  expected.emplace_back(SolidKind::kFloating, ball);
  ASSERT_EQ(listed(near), expected);
  const Obstacle& solid = near.back();
  EXPECT_NEAR(solid.collider->proximity(solid.end.toLocal({0.0, 0.08, 0.0})).distance,
              0.03 - kBallRadius, 1e-15);
}

TEST(Solids, AFloatingBodyTakesAnImpulseInItsNextStepAndOthersTakeNoNotice) {
  TestWorld world({.settings = {.gravity = Vec3{0.0}, .floors = {Plane{.height = -1.0}}}});
  const Id ball = addBallAt(world, Vec3{0.0});
  const Id box = addBox(world, Vec3{0.02}, {.position = {0.5, 0.0, 0.0}});
  const auto& floats = world.system<FloatingSystem>();
  constexpr double kMomentum = 1e-4;
  const Impulse onItsTop{.momentum = {kMomentum, 0.0, 0.0}, .point = kUnitY * kBallRadius};
  std::vector<Obstacle> all;
  world.solids().gatherAll({.low = Vec3{-2.0}, .high = Vec3{2.0}}, all);
  for (const Obstacle& solid : all) world.solids().push(solid, onItsTop);
  EXPECT_EQ(floats.body(ball).velocity.linear, Vec3{0.0});

  world.run(2.0 * world.state().settings.step);
  // v = J / m, and ω = r J / I with I = 2/5 m r².
  const Twist& velocity = floats.body(ball).velocity;
  EXPECT_NEAR(velocity.linear.x, kMomentum / kBallMass, 1e-12);
  EXPECT_NEAR(velocity.angular.z, -kMomentum / (0.4 * kBallMass * kBallRadius), 1e-9);
  EXPECT_EQ(world.poseOf(box).position, (Vec3{0.5, 0.0, 0.0}));
}

/// How far the deepest parcel or drop is inside any floating body, m, and how many are on one.
std::pair<double, int> surveyTouches(TestWorld& world) {
  double deepest = -kInfinity;
  int touching = 0;
  const auto check = [&](const Flight& flight) {
    for (const Obstacle& solid : world.solids().ofKind(SolidKind::kFloating)) {
      deepest = std::max(deepest,
                         -solid.collider->proximity(solid.end.toLocal(flight.position)).distance);
      if (flight.wall == solid.owner) ++touching;
    }
  };
  for (const Drop& drop : dropsOf(world)) check(drop);
  for (const Jet& jet : world.freeLiquid().jets()) {
    for (const Strand& strand : jet.strands()) {
      for (const Parcel& parcel : strand.parcels) {
        if (!parcel.landed) check(parcel);
      }
    }
  }
  return {deepest, touching};
}

TEST(FloatingBodies, KeepOutEveryParcelAndDropInAGlassThatIsRocked) {
  const std::vector<Vec3> wedge{{0.0, 0.0, 0.0},  {0.03, 0.0, 0.0},  {0.0, 0.02, 0.0},
                                {0.0, 0.0, 0.02}, {0.03, 0.0, 0.02}, {0.0, 0.02, 0.02}};
  const std::array shapes{SolidShape{Vec3{0.012}, 0.0}, SolidShape::hullOf(wedge),
                          SolidShape{Vec3{0.0}, 0.012}, SolidShape{kUnitY * 0.008, 0.008}};
  for (const std::uint64_t seed : {1U, 2U, 3U, 4U, 5U, 8U, 17U}) {
    SplitMix random(seed);
    TestWorld world(onTable());
    const Id glass = world.addBody({.profile = cylinder(0.036, 0.1)});
    for (std::size_t i = 0; i < 5; ++i) {
      const Vec3 place{random.between(-0.015, 0.0), 0.015 + 0.025 * static_cast<double>(i), -0.01};
      world.system<FloatingSystem>().addBody({.solid = shapes[(i + seed) % shapes.size()],
                                              .friction = 0.05,
                                              .pose = {.position = place}},
                                             917.0);
    }
    // The lowest taps are among the bodies.
    addTap(world, {random.between(-0.01, 0.01), random.between(0.05, 0.3), 0.0}, 5 * kMm,
           random.between(2.0, 40.0) * kMl);
    int touches = 0;
    for (int step = 0; step < 600; ++step) {
      world.place(glass, {.position = {0.01 * std::sin(0.06 * step), 0.0, 0.0}});
      world.run(world.state().settings.step);
      const auto [deepest, touching] = surveyTouches(world);
      ASSERT_LT(deepest, kStandOff) << "seed " << seed << ", step " << step;
      touches += touching;
    }
    EXPECT_GT(touches, 100) << "seed " << seed;
    EXPECT_LT(imbalance(world), 1e-12);
  }
}

TEST(Solids, TakeImpulsesInIdOrderWhateverTheOrderOfThePushes) {
  struct Recorder final : SolidOwner {
    void listSolids(std::vector<Obstacle>& /*solids*/) const override {}
    void takeImpulse(Id solid, const Impulse& impulse) override {
      taken.emplace_back(solid, impulse.momentum.x);
    }
    std::vector<std::pair<Id, double>> taken;
    [[nodiscard]] double displacedAt(Id /*body*/, const Plane& /*level*/,
                                     double /*density*/) const override {
      return 0.0;
    }
  };
  Recorder recorder;
  Solids solids;
  solids.add(SolidKind::kFloating, recorder);
  double turn = 0.0;
  for (const Id id : {7U, 3U, 7U, 5U}) {
    solids.push({.owner = id, .kind = SolidKind::kFloating}, {.momentum = Vec3{++turn}});
  }
  solids.applyImpulses();
  solids.applyImpulses();
  EXPECT_EQ(recorder.taken, (std::vector<std::pair<Id, double>>{{3, 2}, {5, 4}, {7, 1}, {7, 3}}));
}

}  // namespace
}  // namespace decant
