#include "geometry/motion.h"

#include <gtest/gtest.h>

#include <array>

#include "geometry/revolved/revolved_shape.h"
#include "numerics/acceleration_filter.h"
#include "numerics/sweep.h"
#include "support/shapes.h"

namespace decant {
namespace {

TEST(Motion, AveragesVelocityOverAStepThatSpansFrames) {
  Motion motion;
  motion.aimAt(tipped(10, {0.002, 0.0, 0.0}));
  motion.endFrame(1.0);
  motion.aimAt(tipped(30, {0.01, 0.0, 0.0}));
  motion.endStep({.fraction = 0.5}, 0.004);
  EXPECT_NEAR(motion.velocity().linear.x, 0.006 / 0.004, 1e-12);
  EXPECT_NEAR(motion.velocity().angular.z, -radians(20) / 0.004, 1e-9);
}

TEST(Motion, ArrivesAtTheSpeedThatAWholeLongFrameImplies) {
  Motion motion;
  motion.aimAt({.position = {6.0, 0.0, 0.0}});
  motion.endStep({.fraction = 1.0, .speedScale = 0.1 / 600.0}, 0.1);
  EXPECT_EQ(motion.stepEnd().position.x, 6.0);
  EXPECT_NEAR(motion.velocity().linear.x, 0.01, 1e-15);
}

TEST(Motion, ThatIsSetUnderWayHasItsWholeSpeedInAStepThatBeganBeforeTheFrame) {
  Motion motion = Motion::at({.position = {1.0, 0.0, 0.0}});
  motion.setUnderWay({.position = {1.02, 0.0, 0.0}}, 0.01, 0.003);
  EXPECT_NEAR(motion.velocity().linear.x, 2.0, 1e-12);
  motion.endStep({.fraction = 0.1}, 0.004);
  EXPECT_NEAR(motion.velocity().linear.x, 2.0, 1e-12);
}

TEST(AccelerationFilter, ReadsASteadyAccelerationFromThirtyHertzPoses) {
  AccelerationFilter filter;
  for (int step = 0; step < 480; ++step) {
    const double frameMiddle = (std::floor(step / 8.0) + 0.5) / 30.0;
    filter.step({3.0 * frameMiddle, 0.0, 0.0}, 1.0 / 240.0);
    // Three stages at 25 rad/s leave 2 (25/188)³ of the frames' ripple.
    if (step > 240) ASSERT_NEAR(filter.acceleration().x, 3.0, 0.006 * 3.0);
  }
}

TEST(AccelerationFilter, ComesToRestExactly) {
  AccelerationFilter filter;
  filter.step({5.0, 0.0, 0.0}, 0.01);
  EXPECT_FALSE(filter.isAtRest());
  for (int step = 0; step < 100; ++step) filter.step(Vec3{0.0}, 0.01);
  EXPECT_TRUE(filter.isAtRest());
}

TEST(Sweep, KeepsAPointInsideAThinShutVesselThatIsFlungAbout) {
  Random random(6);
  for (const Profile& profile : assortedProfiles()) {
    const RevolvedShape shape(profile);
    const auto wall = shape.makeWall(3e-4, true);
    std::array obstacles{Obstacle{.collider = wall.get(), .reach = {.radius = kInfinity}}};
    Vec3 point{0.0, profile.front().y + 0.001, 0.0};
    for (int step = 0; step < 1000; ++step) {
      Obstacle& vessel = obstacles.front();
      vessel.start = vessel.end;
      vessel.end = {.position = random.direction() * 0.05, .rotation = random.rotation()};
      sweepPoint(obstacles, point, point + random.direction() * 0.04);
      ASSERT_LT(shape.distanceTo(vessel.end.toLocal(point)), 1e-9) << "step " << step;
    }
  }
}

}  // namespace
}  // namespace decant
