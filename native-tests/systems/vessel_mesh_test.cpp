#include <gtest/gtest.h>

#include <cmath>
#include <utility>

#include "solvers/vessel/hydrostatics.h"
#include "support/errors.h"
#include "support/meshes.h"
#include "support/tanks.h"

namespace decant {
namespace {

// A square cup, whose cuts have closed forms. m.
constexpr double kSide = 0.06;
constexpr double kHeight = 0.1;
constexpr double kWall = 0.004;
constexpr double kCupVolume = square(kSide) * kHeight;

/// With its wall, and its inner floor at y = 0.
TriangleMesh squareCup() {
  constexpr double kInner = 0.5 * kSide;
  return squareLoft(
      {{kInner + kWall, -kWall}, {kInner + kWall, kHeight}, {kInner, kHeight}, {kInner, 0.0}},
      true);
}

TriangleMesh squareBlock(bool isClosed) {
  return squareLoft({{0.5 * kSide, 0.0}, {0.5 * kSide, kHeight}}, isClosed);
}

struct MeshCup {
  TestWorld world{WorldSetup{}};
  Id id;

  explicit MeshCup(VesselSource source, double volume = 0.0) {
    Medium water = kWater;
    water.surfaceTension = 0.0;
    id = world.addBody({.shapeKey = world.vessels().readVessel(std::move(source)).finish().key,
                        .contents = {liquid(water, volume)}});
  }

  [[nodiscard]] const Shape& shape() const { return world.vessel(id).shape(); }
};

TEST(MeshVessel, HoldsWhatItsGeometryGivesAtAnyTilt) {
  for (const bool isInterior : {false, true}) {
    const MeshCup cup(isInterior ? VesselSource{.mesh = squareBlock(false),
                                                .reading = VesselSource::Reading::kInterior}
                                 : VesselSource{.mesh = squareCup()});
    // A wedge of air while the floor is covered, and later a wedge of liquid.
    const double gentle = kCupVolume - 0.5 * cube(kSide) * std::tan(radians(30.0));
    const double steep = 0.5 * kSide * square(kHeight) / std::tan(radians(75.0));
    for (const auto& [degrees, holds] :
         {std::pair{0.0, kCupVolume}, {30.0, gentle}, {75.0, steep}}) {
      // The cuts of flat faces are exact, so this allows only for rounding, even in floats.
      EXPECT_NEAR(cup.shape().capacity(upWhenTipped(degrees)), holds, 1e-6 * kCupVolume) << degrees;
    }
    ASSERT_EQ(cup.shape().mouths().size(), 1U);
    EXPECT_NEAR(cup.shape().mouths().front().area, square(kSide), 1e-6 * square(kSide));
  }
}

TEST(MeshVessel, IsRescaledToACapacity) {
  const MeshCup cup({.mesh = squareCup(), .capacity = 8.0 * kCupVolume});
  EXPECT_NEAR(cup.shape().heightsAlong(kUnitY).high, 2.0 * kHeight, 1e-6 * kHeight);
}

TEST(MeshVessel, IsHollowedOutOfABlockThatHasNoCavity) {
  expectError([] { const MeshCup solid({.mesh = squareBlock(true)}); }, ErrorCode::kInvalidShape,
              "hollow");

  const MeshCup cup({.mesh = squareBlock(true),
                     .reading = VesselSource::Reading::kHollowed,
                     .wallThickness = kWall});
  const double hollow = square(kSide - 2.0 * kWall) * (kHeight - kWall);
  // It is carved on a grid, which rounds off its edges.
  EXPECT_NEAR(cup.shape().capacity(kUnitY), hollow, 0.01 * hollow);
}

TEST(MeshVessel, KeepsItsLiquidUnderALidAndPoursItWithout) {
  const TriangleMesh lid = squareLoft({{0.04, kHeight}, {0.04, kHeight + kWall}}, true);
  MeshCup cup({.mesh = squareCup(), .lid = lid}, 0.5 * kCupVolume);
  EXPECT_NEAR(level(cup.world.vessel(cup.id), kUnitY), 0.5 * kHeight, 1e-6 * kHeight);
  cup.world.teleport(cup.id, tipped(120.0));
  cup.world.run(0.1);
  EXPECT_EQ(volumeOf(cup.world, cup.id), 0.5 * kCupVolume);

  RenderMesh drawn;
  cup.world.vessels().draw(cup.id, drawn);
  EXPECT_TRUE(isWatertight(drawn));
  // The plane is found on the drawn facets, to the square of the search's 0.2 %.
  EXPECT_NEAR(enclosedVolume(drawn, Vec3{0.0}), 0.5 * kCupVolume, 1e-4 * kCupVolume);

  cup.world.vessels().setClosed(cup.id, false);
  cup.world.run(0.1);
  EXPECT_TRUE(continuesFromASnapshot(cup.world, 0.05));
  EXPECT_LT(volumeOf(cup.world, cup.id), 0.25 * kCupVolume);
  EXPECT_LT(imbalance(cup.world), 1e-12);
}

}  // namespace
}  // namespace decant
