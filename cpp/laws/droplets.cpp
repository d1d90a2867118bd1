#include "laws/droplets.h"

#include <algorithm>

#include "laws/spreading.h"

namespace decant {
namespace {

// At 20 °C and one atmosphere.
constexpr double kAirDensity = 1.204;       // kg/m³
constexpr double kAirViscosity = 1.813e-5;  // Pa·s
// Past this Reynolds number the drag coefficient has long reached its least.
constexpr double kFlatDragReynolds = 800.0;
constexpr double kLeastDragCoefficient = 0.5;
constexpr double kTearingWeber = 12.0;
constexpr double kMostSplashedShare = 0.25;
constexpr double kCrownThreshold = 2100.0;
constexpr double kHardestMeasuredCrown = 8000.0;
constexpr double kHysteresis = 5.0 * kPi / 180.0;

double weberNumber(const Medium& medium, double diameter, double speed) {
  return medium.density * square(speed) * diameter / medium.surfaceTension;
}

}  // namespace

double airDragRate(const Medium& medium, double diameter, double speed) {
  const double reynolds = kAirDensity / kAirViscosity * diameter * speed;
  double overStokes = kLeastDragCoefficient / 24.0 * reynolds;
  if (reynolds < kFlatDragReynolds) {
    // The law's exponent of 0.687 is taken as 11/16. Square roots are several times cheaper than a
    // power, and round alike on every platform.
    const float root = std::sqrt(static_cast<float>(reynolds));
    const float eighth = std::sqrt(std::sqrt(root));
    overStokes = std::max(overStokes, 1.0 + 0.15 * root * eighth * std::sqrt(eighth));
  }
  return overStokes * (18.0 * kAirViscosity / (medium.density * square(diameter)));
}

bool isTornByAir(const Medium& medium, double diameter, double speed) {
  const double tension = medium.surfaceTension;
  const double push = kAirDensity * square(speed) * diameter;
  if (push <= kTearingWeber * tension || tension <= 0.0) return false;
  const double ohnesorge = medium.viscosity / std::sqrt(medium.density * tension * diameter);
  return push > kTearingWeber * tension * (1.0 + 1.077 * std::pow(ohnesorge, 1.6));
}

double splashedShare(const Medium& medium, double diameter, double normalSpeed) {
  if (medium.surfaceTension <= 0.0 || normalSpeed <= 0.0) return 0.0;
  const double reynolds = normalSpeed * diameter / medium.kinematicViscosity();
  const double mundo = std::sqrt(weberNumber(medium, diameter, normalSpeed) * std::sqrt(reynolds));
  return mundo > kSplashThreshold ? kMostSplashedShare * (1.0 - kSplashThreshold / mundo) : 0.0;
}

double crownShare(const Medium& medium, double diameter, double normalSpeed) {
  if (medium.surfaceTension <= 0.0 || normalSpeed <= 0.0 || diameter <= 0.0) return 0.0;
  const double viscosity = std::max(medium.viscosity, Medium::kLeastViscosity);
  const double ohnesorge = viscosity / std::sqrt(medium.density * medium.surfaceTension * diameter);
  const double cossali = weberNumber(medium, diameter, normalSpeed) * std::pow(ohnesorge, -0.4);
  if (cossali <= kCrownThreshold) return 0.0;
  return 1.56e-3 * std::exp(4.86e-4 * std::min(cossali, kHardestMeasuredCrown));
}

double splashDiameter(const Medium& medium, double diameter, double normalSpeed) {
  return 2.0 * diameter / std::cbrt(weberNumber(medium, diameter, normalSpeed));
}

double pinningForce(const Medium& medium, double volume) {
  const double receding = std::max(medium.contactAngle - kHysteresis, 0.0);
  const double advancing = std::min(medium.contactAngle + kHysteresis, kPi);
  const double width =
      2.0 * restingRadius(medium, volume, 0.0) * std::sin(std::max(medium.contactAngle, 0.5 * kPi));
  return medium.surfaceTension * width * (std::cos(receding) - std::cos(advancing));
}

double adhesionForce(const Medium& medium, double diameter) {
  return medium.surfaceTension * (1.0 + std::cos(medium.contactAngle)) * diameter;
}

}  // namespace decant
