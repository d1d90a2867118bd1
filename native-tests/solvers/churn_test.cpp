#include "solvers/churn/churn.h"

#include <gtest/gtest.h>

#include <cmath>

#include "geometry/revolved/revolved_shape.h"
#include "support/shapes.h"
#include "support/validation.h"

namespace decant {
namespace {

/// Liquid in a shut cylinder, on the grid that a vessel has when it churns with one other.
struct Tin {
  static constexpr double kRadius = 0.04;
  static constexpr double kDepth = 0.05;
  static constexpr double kVolume = kPi * kRadius * kRadius * kDepth;
  static constexpr double kStep = 1.0 / 240.0;

  /// Its surface starts as a plane that rises along x.
  explicit Tin(double slope) {
    churn.seed(
        kVolume, [slope](const Vec3& point) { return kDepth + slope * point.x - point.y; },
        [](const Vec3& /*point*/) { return Vec3{0.0}; });
  }
  void step() {
    churn.step(threads, {.dt = kStep,
                         .weight = kGravity,
                         .viscosity = 1e-6,
                         .isShut = true,
                         .push = -kUnitY * (kGravity * kStep)});
  }

  ThreadPool threads{1};
  std::shared_ptr<const CavityMap> map =
      std::make_shared<CavityMap>(RevolvedShape(cylinder(kRadius, 0.1), {}));
  Churn churn{map, Churn::cellSizeFor(*map, kVolume, 0.5), true};
};

TEST(Churn, StartsWithTheCentroidOfItsPool) {
  // A plane of slope s moves it sideways by sR²/4h, and up by s²R²/8h.
  constexpr double kSlope = 0.4;
  const double shift = kSlope * square(Tin::kRadius) / (4.0 * Tin::kDepth);
  const Vec3 expected{shift, 0.5 * (Tin::kDepth + kSlope * shift), 0.0};
  // Sites are 4 mm apart, and the wall takes a layer of 0.4 mm from them.
  EXPECT_LT(glm::distance(Tin(kSlope).churn.centroid(), expected), 1e-3);
}

TEST(Churn, StandsAtItsLevelWithItsWeightOnTheFloor) {
  Tin tin(0.0);
  for (int i = 0; i < 120; ++i) tin.step();
  tin.churn.beginFrame();
  for (int i = 0; i < 12; ++i) tin.step();
  EXPECT_NEAR(tin.churn.centroid().y, 0.5 * Tin::kDepth, 1.5e-3);
  // The surface is known to a fifth of a cell, of six.
  constexpr double kDensity = 1000.0;
  validate(Basis::kFormula, "Churning", "Pressure on the floor of a grid at rest, Pa",
           kDensity * tin.churn.meanPressureAt(Vec3{0.0}).value_or(0.0),
           kDensity * kGravity * Tin::kDepth, 0.05);
}

TEST(Churn, SloshesAtTheFrequencyOfItsLowestWave) {
  Tin tin(0.25);
  std::vector<double> crossings;
  double last = tin.churn.centroid().x;
  for (int i = 1; crossings.size() < 5 && i < 480; ++i) {
    tin.step();
    const double now = tin.churn.centroid().x;
    if (now * last < 0.0) crossings.push_back((i - now / (now - last)) * Tin::kStep);
    last = now;
  }
  ASSERT_EQ(crossings.size(), 5U);
  const double wavenumber = 1.8412 / Tin::kRadius;
  const double frequency = std::sqrt(kGravity * wavenumber * std::tanh(wavenumber * Tin::kDepth));
  // It has only ten cells across, and so is slow.
  validate(Basis::kTheory, "Churning", "Lowest wave on the grid, rad/s",
           4.0 * kPi / (crossings.back() - crossings.front()), frequency, 0.08);
}

}  // namespace
}  // namespace decant
