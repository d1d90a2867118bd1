#include <gtest/gtest.h>

#include "laws/color.h"
#include "laws/outflow.h"
#include "laws/sheets.h"
#include "laws/spreading.h"
#include "support/media.h"

// Unless a test says otherwise, its tolerance is half the last digit of the value quoted.

namespace decant {
namespace {

TEST(CrestFlow, AgreesWithFrancisFlumeFormula) {
  for (const double head : {0.01, 0.2, 0.4}) {
    const double francis = 1.84 * std::pow(head, 1.5);
    // A two-digit discharge coefficient is good to about 1 %.
    EXPECT_NEAR(crestFlow(kWater, head, kGravity), francis, 0.01 * francis);
  }
}

TEST(CrestFlow, IsAViscousFilmForHoney) {
  EXPECT_NEAR(crestFlow(kHoney, 0.005, kGravity), 5.80e-5, 0.005e-5);
}

TEST(CrestFlow, PassesNothingBelowTheCrestOrInFreeFall) {
  EXPECT_EQ(crestFlow(kWater, -0.01, kGravity), 0.0);
  EXPECT_EQ(crestFlow(kWater, 0.2, 0.0), 0.0);
}

TEST(OrificeFlow, DrainsATankInTorricellisTime) {
  // A prism empties in twice its volume over its first flow: 92.1 s for R 40, H 100 and a 4 mm
  // hole.
  const double flow = orificeFlow(kWater, kPi * square(0.002), 0.1, kGravity);
  EXPECT_NEAR(2.0 * kPi * square(0.04) * 0.1 / flow, 92.1, 0.05);
}

TEST(OrificeFlow, CreepsForHoney) {
  // Sampson's r³Δp/3μ, for r 5 mm and 1393 Pa.
  EXPECT_NEAR(orificeFlow(kHoney, kPi * square(0.005), 0.1, kGravity), 5.80 * kMl, 0.005 * kMl);
}

TEST(Sheets, MatchTheirWorkedValues) {
  EXPECT_NEAR(sheetRetractionSpeed(kWater, 0.001), 0.382, 0.0005);
  EXPECT_NEAR(clingSpeed(kWater, 0.002), 0.266, 0.0005);
  EXPECT_NEAR(wallFilmSpeed(kWater, 1e-4, kGravity), 0.319, 0.0005);
}

TEST(Spreading, StopsAtTheCapillaryDepth) {
  EXPECT_NEAR(puddleDepth(kWater, kGravity), 0.947e-3, 0.0005e-3);
  EXPECT_NEAR(puddleDepth(kMercury, kGravity), 3.60e-3, 0.005e-3);
}

TEST(Spreading, LeavesASmallDropAsASphericalCap) {
  Medium rightAngled = kWater;
  rightAngled.contactAngle = radians(90);
  const double hemisphere = 2.0 / 3.0 * kPi * cube(0.001);
  EXPECT_NEAR(restingRadius(rightAngled, hemisphere, kGravity), 0.001, 1e-12);
}

TEST(Spreading, FollowsHuppertForHoney) {
  double radius = 0.01;
  for (int step = 0; step < 1000; ++step) {
    radius = spreadRadius(withoutTension(kHoney), 10 * kMl, radius, kGravity, 0.01);
  }
  EXPECT_NEAR(radius, 0.0343, 0.00005);
}

TEST(Mixing, WeightsByVolumeAndViscosityByItsLogarithm) {
  const Medium half = mixMedia(kWater, kHoney, 0.5);
  EXPECT_DOUBLE_EQ(half.density, 1209.1);
  EXPECT_DOUBLE_EQ(half.viscosity, std::sqrt(1.002e-3 * 10.0));
}

TEST(Mixing, LeavesAPureLiquidExactlyAsItWas) {
  const Medium same = mixMedia(kOil, kOil, 0.37);
  EXPECT_EQ(same.density, kOil.density);
  EXPECT_EQ(same.viscosity, kOil.viscosity);
  EXPECT_EQ(same.colorDepth, kOil.colorDepth);
}

TEST(Color, SurvivesTheTripThroughAbsorption) {
  for (std::uint32_t level = 0; level < 256; ++level) {
    const std::uint32_t color = (level << 16U) | ((255U - level) << 8U) | 0x80U;
    EXPECT_EQ(colorThrough(absorptionFor(color, 0.03), 0.03), color);
  }
}

TEST(Color, SquaresTheLightPassedWhenTheDepthDoubles) {
  // sRGB 188 is 0.5029 of the light of white, and 138 is nearest to its square.
  EXPECT_EQ(colorThrough(absorptionFor(0xBCBCBC, 0.01), 0.02), 0x8A8A8AU);
}

}  // namespace
}  // namespace decant
