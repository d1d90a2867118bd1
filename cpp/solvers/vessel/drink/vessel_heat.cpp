// The part of Vessel that trades heat with the air and between its layers.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

// Temperatures never quite meet, so a gap this small is closed at once. K.
constexpr double kCloseEnough = 0.02;
constexpr double kTemperatureRounding = 1e-9;
constexpr double kConductivity = 0.5;  // W/m K, between water's and oil's.
// Vapour crosses the air at this speed for each W/m²K that heat does. See `evaporativeLoss`.
constexpr double kVaporSpeed = 5.7e-4;  // m/s
// Past this, drops run down as fast as they form. kg/m².
constexpr double kMostDew = 0.02;

}  // namespace

double Vessel::setTemperature(double temperature) {
  double gained = 0.0;
  for (Portion& stratum : editStrata()) {
    const double heat = stratum.heatToReach(temperature);
    stratum.warm(heat);
    gained += heat;
  }
  for (Portion& portion : state_.lastContents) portion.warm(portion.heatToReach(temperature));
  settleStrata();
  wake();
  return gained;
}

void Vessel::warm(std::size_t layer, double joules) {
  const std::uint32_t phase = state_.layers[layer].medium.phase;
  const double rise = joules / state_.layers[layer].heatCapacity();
  for (Portion& stratum : editStrata()) {
    if (stratum.medium.phase == phase) stratum.warm(rise * stratum.heatCapacity());
  }
  settleStrata();
  state_.drink.isAging = true;
}

double Vessel::tradeHeat(const Air& air, bool isAqueous, double dt) {
  const std::span<Portion> strata = editStrata();
  const auto isAt = [strata](double temperature, double within) {
    return std::ranges::all_of(strata, [&](const Portion& stratum) {
      return std::abs(stratum.temperature() - temperature) < within;
    });
  };
  if (isAt(air.temperature, kTemperatureRounding)) return 0.0;

  Drink& drink = state_.drink;
  const double area = surfaceArea();
  conductHeat(area, dt);
  double gained = 0.0;
  if (drink.heatTransfer > 0.0) {
    const double warmth = strata.back().temperature() - air.temperature;
    // A lid or a narrow neck holds the vapour in.
    drink.vapor = isAqueous && area > 0.0 ? evaporativeLoss(strata.back().temperature(),
                                                            air.temperature, drink.heatTransfer) *
                                                std::min(openArea() / area, 1.0)
                                          : 0.0;
    const double conductance = drink.heatTransfer * (wetWallArea() + area) +
                               (warmth > 0.0 ? drink.vapor * area / warmth : 0.0);
    const double share = isAt(air.temperature, kCloseEnough)
                             ? 1.0
                             : -std::expm1(-conductance * dt / state_.layers.heatCapacity());
    for (Portion& stratum : strata) {
      const double heat = share * stratum.heatToReach(air.temperature);
      stratum.warm(heat);
      gained += heat;
    }
  }
  settleStrata();
  return gained;
}

void Vessel::conductHeat(double area, double dt) {
  const std::span<Portion> strata = editStrata();
  // Eddies carry heat across a boundary far faster than it is conducted.
  constexpr double kStirredTransfer = 5000.0;  // W/m²K for each m/s. An estimate.
  for (std::size_t i = 0; i + 1 < strata.size(); ++i) {
    Portion& lower = strata[i];
    Portion& upper = strata[i + 1];
    const double gap = lower.temperature() - upper.temperature();
    if (std::abs(gap) < kCloseEnough) continue;
    const double conductance = area * (2.0 * kConductivity * area / (lower.volume + upper.volume) +
                                       kStirredTransfer * state_.drink.agitation);
    const double capacity = 1.0 / (1.0 / lower.heatCapacity() + 1.0 / upper.heatCapacity());
    const double heat = -gap * capacity * std::expm1(-conductance * dt / capacity);
    lower.warm(-heat);
    upper.warm(heat);
    state_.drink.isAging = state_.drink.isAging || heat != 0.0;
  }
}

double Vessel::wetWallArea() {
  const Plane& surface = state_.surface;
  if (surface.up != measuredSurface_.up || surface.height != measuredSurface_.height) {
    const std::span<const MeshVertex> vertices = shape_->mesh().vertices();
    wetWallArea_ = shape_->mesh().wallAreaWhere(
        [&](std::uint32_t v) { return static_cast<float>(surface.depthOf(vertices[v].position)); });
    measuredSurface_ = surface;
  }
  return wetWallArea_;
}

void Vessel::gatherDew(const Air& air, double dt) {
  Drink& drink = state_.drink;
  const double wall = state_.layers.empty() ? air.temperature : state_.layers.temperature();
  if (drink.dew == 0.0 && wall >= air.temperature) return;
  const double surplus = air.humidity * saturatedVapor(air.temperature) - saturatedVapor(wall);
  drink.dew =
      std::clamp(drink.dew + kVaporSpeed * drink.heatTransfer * surplus * dt, 0.0, kMostDew);
}

}  // namespace decant
