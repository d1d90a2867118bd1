#include "geometry/solids/convex_solid.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "base/split_mix.h"
#include "geometry/solids/convex_hull.h"
#include "geometry/solids/patches.h"

namespace decant {
namespace {

constexpr Vec3 kHalfSize{0.03, 0.01, 0.02};

Vec3 pointIn(SplitMix& random, const Vec3& halfSize) {
  const Vec3 share{random.between(-1.0, 1.0), random.between(-1.0, 1.0), random.between(-1.0, 1.0)};
  return halfSize * share;
}

/// A lattice that fills the box, so that most points lie in its faces or inside it.
std::vector<Vec3> latticeAt(const Pose& pose) {
  std::vector<Vec3> points;
  points.reserve(125);
  for (int i = 0; i < 125; ++i) {
    const glm::ivec3 site{i % 5, i / 5 % 5, i / 25};
    points.push_back(pose.toWorld(kHalfSize * (0.5 * Vec3{site} - 1.0)));
  }
  return points;
}

TEST(ConvexHull, HoldsEveryPointOfACloud) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    SplitMix random(seed);
    std::vector<Vec3> points(10 * seed);
    for (Vec3& point : points) point = glm::round(pointIn(random, Vec3{static_cast<double>(seed)}));
    const TriangleMesh hull = convexHullOf(points, 1000).finish();
    ASSERT_EQ(hull.size(), 2 * hull.points.size() - 4) << "seed " << seed;
    for (std::size_t triangle = 0; triangle < hull.size(); ++triangle) {
      const Corners corners = hull.corners(triangle);
      // Whole numbers, so there is no rounding to allow for.
      for (const Vec3& point : points)
        ASSERT_LE(glm::dot(areaOf(corners), point - corners[0]), 0.0);
    }
  }
}

TEST(ConvexSolid, IsCutAndMetLikeTheBoxThatItWasMadeFrom) {
  const RoundedBox box(kHalfSize, 0.0);
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    SplitMix random(seed);
    const Pose given{.position = pointIn(random, Vec3{1.0}),
                     .rotation = glm::normalize(Quat{0.5, pointIn(random, Vec3{1.0})})};
    const ConvexSolid solid(ConvexSolid::fitTo(latticeAt(given)).finish());
    const auto own = [&](const Vec3& point) {
      return solid.givenFrame().toWorld(given.toWorld(point));
    };
    ASSERT_NEAR(solid.volume(), solidVolume(box), 1e-15);
    EXPECT_NEAR(greatestOf(solid.inertia()), greatestOf(solidInertia(box)), 1e-12);
    EXPECT_NEAR(leastOf(solid.inertia()), leastOf(solidInertia(box)), 1e-12);
    for (int trial = 0; trial < 50; ++trial) {
      const Vec3 from = pointIn(random, 2.0 * kHalfSize);
      const Vec3 to = pointIn(random, 2.0 * kHalfSize);
      const Plane plane{.up = glm::normalize(to), .height = 0.3 * from.x};
      const Plane turned = solid.givenFrame().planeToWorld(given.planeToWorld(plane));
      EXPECT_NEAR(solid.cutBelow(turned).volume, box.cutBelow(plane).volume, 1e-15);
      EXPECT_NEAR(solid.proximity(own(from)).distance, box.proximity(from).distance, 1e-12);
      const double rough = solid.roughProximity(own(from), kHalfSize.y).distance;
      EXPECT_LE(rough, box.proximity(from).distance + 1e-12);
      EXPECT_GE(rough, std::min(box.proximity(from).distance, kHalfSize.y) - 1e-12);
      if (box.proximity(from).distance < 0.0) continue;
      // Each stops a little short, by its own rule.
      EXPECT_NEAR(solid.trace(own(from), own(to)).value_or(Hit{.fraction = 2.0}).fraction,
                  box.trace(from, to).value_or(Hit{.fraction = 2.0}).fraction, 1e-3);
    }
  }
}

TEST(Patches, HaveTheAreaOfTheirSolidAndCloseRoundIt) {
  const double boxArea = 8.0 * glm::dot(kHalfSize, Vec3{kHalfSize.y, kHalfSize.z, kHalfSize.x});
  for (const auto& [solid, area] : {std::pair{RoundedBox(kHalfSize, 0.0), boxArea},
                                    {RoundedBox(Vec3{0.0}, 0.02), 4.0 * kPi * square(0.02)}}) {
    const Patches patches = Patches::of(solid);
    // There are 400 rays to a side.
    EXPECT_NEAR(patches.area, area, 0.03 * area);
    Vec3 sum{0.0};
    for (const Patch& patch : patches.all) sum += patch.normal * patch.area;
    EXPECT_LT(glm::length(sum), 0.01 * area);
    EXPECT_LT(patches.all.size(), 200U);
  }
}

}  // namespace
}  // namespace decant
