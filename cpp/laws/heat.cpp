#include "laws/heat.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace decant {
namespace {

constexpr double kBoilingPoint = 373.15;
constexpr double kDensestWater = 277.13;
constexpr double kWaterDensity = 998.2;      // kg/m³
constexpr double kHeatDiffusivity = 1.4e-7;  // m²/s, of water and nearly that of most liquids.

/// The logarithm of a viscosity over that at 20 °C, for μ ∝ exp(b/(T - pole)).
double vogelExponent(double b, double pole, double temperature) {
  return b / (temperature - pole) - b / (kRoomTemperature - pole);
}

double thiesenDensity(double temperature) {
  const double t = std::clamp(temperature - kIcePoint, -20.0, 150.0);
  return 1.0 - (t + 288.9414) / (508'929.2 * (t + 68.12963)) * square(t - 3.9863);
}

}  // namespace

double viscosityAt(double roomViscosity, double temperature) {
  // Honey's fit has a pole at 228 K, where it has long been a glass.
  const double held = std::max(temperature, 248.0);
  const double thickness = std::clamp(0.25 * std::log10(1e3 * roomViscosity), 0.0, 1.0);
  return roomViscosity * std::exp(std::lerp(vogelExponent(570.6, 140.0, held),
                                            vogelExponent(637.7, 228.0, held), square(thickness)));
}

double relativeDensityAt(double temperature) {
  return thiesenDensity(temperature) / thiesenDensity(kRoomTemperature);
}

double freezingPoint(double alcohol) {
  // In °C, for each tenth of ethanol by volume.
  constexpr std::array kTable{0.0,   -4.0,  -9.0,  -15.0, -23.0, -32.0,
                              -37.0, -48.0, -59.0, -73.0, -114.0};
  const double tenths = 10.0 * std::clamp(alcohol, 0.0, 1.0);
  const auto row = std::min(static_cast<std::size_t>(tenths), kTable.size() - 2);
  return kIcePoint + std::lerp(kTable[row], kTable[row + 1], tenths - static_cast<double>(row));
}

double saturatedVapor(double temperature) {
  constexpr double kGasConstant = 461.5;  // J/kg K
  const double held = std::min(temperature, kBoilingPoint);
  const double t = held - kIcePoint;
  return 610.94 * std::exp(17.625 * t / (t + 243.04)) / (kGasConstant * held);
}

double evaporativeLoss(double temperature, double airTemperature, double heatTransfer) {
  constexpr double kHeatOfEvaporation = 2.35e6;  // J/kg, at 60 °C.
  // The rest of the heat transfer is radiation, which carries no vapour.
  constexpr double kConvectedShare = 0.6;
  constexpr double kAirHeatCapacity = 1050.0;  // J/m³K, with the Lewis number's factor.
  if (temperature <= airTemperature) return 0.0;
  return kConvectedShare * heatTransfer / kAirHeatCapacity * kHeatOfEvaporation *
         (saturatedVapor(temperature) - saturatedVapor(airTemperature));
}

double meltingTransfer(const Medium& liquid, const IceBath& bath) {
  // Next to the ice is its own water. Further out, chilled liquid may be heavier still.
  const double density = liquid.density * relativeDensityAt(bath.temperature);
  const double chilled =
      liquid.density * relativeDensityAt(std::min(bath.temperature, kDensestWater));
  const double contrast =
      std::max(std::abs(kWaterDensity * relativeDensityAt(kIcePoint) - density), chilled - density);
  const double viscosity = liquid.kinematicViscosity();
  const double prandtl = viscosity / kHeatDiffusivity;
  const double rayleigh =
      bath.gravity * contrast / density * cube(bath.diameter) / (viscosity * kHeatDiffusivity);
  const double still = 0.589 * std::pow(rayleigh, 0.25) /
                       std::pow(1.0 + std::pow(0.469 / prandtl, 9.0 / 16.0), 4.0 / 9.0);
  const double stirred =
      0.47 * std::sqrt(bath.speed * bath.diameter / viscosity) * std::pow(prandtl, 0.36);
  const double churned =
      0.4 * std::pow(bath.churning * bath.diameter / viscosity, 0.62) * std::pow(prandtl, 0.36);
  const double conductivity = kHeatDiffusivity * liquid.density * liquid.heatCapacity;
  return (2.0 + std::max({still, stirred, churned})) * conductivity / bath.diameter;
}

}  // namespace decant
