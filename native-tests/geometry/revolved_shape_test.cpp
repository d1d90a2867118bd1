#include "geometry/revolved/revolved_shape.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "geometry/wet_mouth.h"
#include "support/shapes.h"

namespace decant {
namespace {

// Of a shape's whole volume: the accuracy of the quadrature along the axis.
constexpr double kCutTolerance = 1e-8;

/// A trapezoid while the base is covered, and then a wedge.
double tippedCylinderCapacity(double radius, double height, double angle) {
  const double slope = std::tan(angle);
  if (2.0 * radius * slope <= height) return kPi * square(radius) * (height - radius * slope);
  const double half = std::acos(1.0 - height / (radius * slope));
  const double sine = std::sin(half);
  return cube(radius) * slope * (sine - cube(sine) / 3.0 - half * std::cos(half));
}

TEST(RevolvedShape, HoldsWhatAFrustumDoes) {
  const RevolvedShape shape({{0.0, 0.0}, {0.03, 0.0}, {0.04, 0.1}});
  EXPECT_DOUBLE_EQ(shape.volume(), kPi * 0.1 * (0.0009 + 0.0012 + 0.0016) / 3.0);
  EXPECT_EQ(shape.capacity(kUnitY), shape.volume());
}

TEST(RevolvedShape, SubtractsADomeInItsBase) {
  const RevolvedShape shape({{0.0, 0.02}, {0.03, 0.0}, {0.03, 0.1}});
  EXPECT_DOUBLE_EQ(shape.volume(), kPi * square(0.03) * (0.1 - 0.02 / 3.0));
}

TEST(RevolvedShape, MatchesTheTippedCylindersClosedForms) {
  const RevolvedShape shape(cylinder());
  for (const double degrees : {1e-9, 1e-5, 0.1, 15.0, 30.0, 45.0, 59.0, 60.0, 75.0, 85.0, 89.9}) {
    EXPECT_NEAR(shape.capacity(upWhenTipped(degrees)),
                tippedCylinderCapacity(0.03, 0.1, radians(degrees)), kCutTolerance * shape.volume())
        << degrees << "°";
  }
  EXPECT_EQ(shape.capacity(upWhenTipped(120)), 0.0);
  EXPECT_EQ(shape.capacity(upWhenTipped(180)), 0.0);
}

TEST(RevolvedShape, MatchesTheObliqueConesClosedForm) {
  // A plane that meets a cone's two extreme rulings at a and b from the apex cuts off the volume
  // of the upright cone whose ruling is √(ab) long.
  const double halfAngle = radians(30);
  const RevolvedShape shape({{0.0, 0.0}, {0.1 * std::sin(halfAngle), 0.1 * std::cos(halfAngle)}});
  for (const double degrees : {5.0, 25.0, 50.0}) {
    const double tilt = radians(degrees);
    const double ruling = 0.1 * std::sqrt(std::cos(halfAngle + tilt) / std::cos(halfAngle - tilt));
    const double cone =
        kPi / 3.0 * cube(ruling) * square(std::sin(halfAngle)) * std::cos(halfAngle);
    EXPECT_NEAR(shape.capacity(upWhenTipped(degrees)), cone, kCutTolerance * shape.volume());
  }
}

TEST(RevolvedShape, CutsTheSameCapOffASphereAtAnyTilt) {
  const RevolvedShape shape(globe(0.05, 3.1, 1000));
  for (const double degrees : {0.0, 33.0, 90.0, 110.0}) {
    const Vec3 up = upWhenTipped(degrees);
    const double cap = shape.cutBelow({.up = up, .height = 0.05 * up.y - 0.03}).volume;
    // The published 54.454 ml is rounded, and a thousand chords lose a few millionths.
    EXPECT_NEAR(cap, 54.454 * kMl, 0.001 * kMl) << degrees << "°";
  }
}

TEST(RevolvedShape, CutsIntoTwoPartsThatMakeTheWhole) {
  Random random(2);
  for (const Profile& profile : assortedProfiles()) {
    const RevolvedShape shape(profile);
    for (int trial = 0; trial < 100; ++trial) {
      const Vec3 up = random.direction();
      const Range heights = shape.heightsAlong(up);
      const double height = random.between(heights.low, heights.high);
      const double parts = shape.cutBelow({.up = up, .height = height}).volume +
                           shape.cutBelow({.up = -up, .height = -height}).volume;
      ASSERT_NEAR(parts, shape.volume(), kCutTolerance * shape.volume());
    }
  }
}

TEST(RevolvedShape, ReportsTheAreaAtWhichItsVolumeGrows) {
  constexpr double kNudge = 1e-6;
  Random random(3);
  for (const Profile& profile : assortedProfiles()) {
    const RevolvedShape shape(profile);
    for (int trial = 0; trial < 40; ++trial) {
      const Vec3 up = trial < 4 ? kUnitY * (trial % 2 == 0 ? 1.0 : -1.0) : random.direction();
      const Range heights = shape.heightsAlong(up);
      const double height = random.between(heights.low, heights.high);
      const auto cut = [&](double by) { return shape.cutBelow({.up = up, .height = height + by}); };
      const double slope = (cut(kNudge).volume - cut(-kNudge).volume) / (2.0 * kNudge);
      // The quadrature's error, divided by the nudge.
      ASSERT_NEAR(cut(0.0).area, slope, 1e-3 * shape.volume() / heights.size());
    }
  }
}

TEST(RevolvedShape, FindsTheSurfaceOfAnyVolumeFromAnyGuess) {
  Random random(4);
  for (const Profile& profile : assortedProfiles()) {
    const RevolvedShape shape(profile);
    for (int trial = 0; trial < 100; ++trial) {
      const double volume = shape.volume() * std::pow(10.0, random.between(-8.0, 0.1));
      const Vec3 up = trial % 10 == 0 ? kUnitY : random.direction();
      const Plane surface = shape.surfaceFor(volume, up, random.between(-1.0, 1.0));
      // The search stops within 1e-6, and then takes one more step.
      ASSERT_NEAR(shape.liquidBelow(surface), volume, 1e-7 * volume);
    }
  }
}

TEST(RevolvedShape, RejectsAProfileThatEnclosesNothing) {
  EXPECT_THROW(RevolvedShape({}), Error);
  EXPECT_THROW(RevolvedShape({{0.0, 0.0}, {0.03, 0.0}}), Error);
  EXPECT_THROW(RevolvedShape({{0.0, 0.1}, {0.03, 0.1}, {0.03, 0.0}}), Error);
}

TEST(WetMouth, ThatIsDryIsCentredOnItsLip) {
  const RevolvedShape shape(cylinder());
  const Vec3 up = glm::normalize(Vec3{-1.0, 1.0, 0.0});
  WetMouth wet;
  wet.measure(shape, 0, {.up = up, .height = 1.0});
  wet.measure(shape, 0, {.up = up, .height = -1.0});
  EXPECT_LT(glm::distance(wet.center, Vec3{0.03, 0.1, 0.0}), 1e-12);
}

}  // namespace
}  // namespace decant
