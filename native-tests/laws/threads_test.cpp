#include "laws/threads.h"

#include <gtest/gtest.h>

#include "laws/droplets.h"
#include "support/media.h"

namespace decant {
namespace {

// Each expected value is worked from the published formula, and held to the digits quoted.

TEST(Threads, RipplesGrowAtWebersRateAndNearRayleighs) {
  EXPECT_NEAR(rippleGrowthRate(kWater, 0.002), 94.7, 0.05);
  EXPECT_NEAR(rippleWavelength(kWater, 0.002) / 0.002, 4.507, 0.06);
  EXPECT_EQ(rippleGrowthRate(withoutTension(kWater), 0.002), 0.0);
}

TEST(Threads, ATurbulentOnePartsAtGrantAndMiddlemansLength) {
  EXPECT_NEAR(2.0 * growthToPart(kWater, 0.005, 2.0) / rippleGrowthRate(kWater, 0.005), 0.257,
              1e-3);
  EXPECT_EQ(growthToPart(kWater, 0.002, 1.0), kQuietGrowth);
}

TEST(Threads, DripsAreTatesLessWhatStaysBehind) {
  EXPECT_NEAR(dripVolume(kWater, 0.003, kGravity), 47.5e-9, 0.05e-9);
}

TEST(Threads, DrippingEndsAtClanetAndLasherassFlow) {
  EXPECT_TRUE(drips(kWater, 0.002, 0.76 * kMl, kGravity));
  EXPECT_FALSE(drips(kWater, 0.002, 0.78 * kMl, kGravity));
  EXPECT_FALSE(drips(kWater, 0.002, 0.01 * kMl, 0.0));
  EXPECT_FALSE(drips(kHoney, 0.002, 0.01 * kMl, kGravity));
}

TEST(Droplets, AirTearsAFourMillimeterDropAtPilchAndErdmansSpeed) {
  EXPECT_FALSE(isTornByAir(kWater, 0.004, 13.4));
  EXPECT_TRUE(isTornByAir(kWater, 0.004, 13.6));
}

TEST(Droplets, FurmidgesForceHoldsItsQuotedVolumeOnAPane) {
  const double volume = 1.58e-9;
  EXPECT_NEAR(pinningForce(kWater, volume) / (kWater.density * kGravity * volume), 1.0, 0.003);
}

}  // namespace
}  // namespace decant
