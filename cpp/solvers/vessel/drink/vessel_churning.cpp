// The part of Vessel that keeps its liquid while that churns, and the air that is left in it.

#include <algorithm>
#include <cmath>

#include "laws/foam.h"
#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

// Eddies drag air under once they are faster than large bubbles rise (Ervine and Falvey 1987). m/s.
constexpr double kEntrainingSpeed = 0.25;
// The rest are estimates. Air is folded in at this share of the speed beyond that, until there is
// this much of it, in bubbles of this size in metres that rise no faster than this, in m/s.
constexpr double kEntrainingShare = 0.25;
constexpr double kMostAir = 0.2;
constexpr double kBubbleSize = 5e-4;
constexpr double kFastestRise = 0.06;
// However thick the liquid, it clears in this time. s.
constexpr double kLongestClearing = 30.0;
constexpr double kUnseenAir = 5e-4;
// On a liquid that can foam, this share of the bubbles last. In the fizziest drink, each brings out
// this many times its own gas.
constexpr double kLastingShare = 0.35;
constexpr double kGasReleased = 3.0;

}  // namespace

std::size_t Vessel::layerAtTurn(double turn) const {
  const Layers& layers = state_.layers;
  double rest = turn * layers.volume();
  std::size_t layer = 0;
  while (layer + 1 < layers.size() && rest > layers[layer].volume) rest -= layers[layer++].volume;
  return layer;
}

Portion Vessel::throwOut(double volume) {
  const Portion thrown = takeFrom(layerAtTurn(nextTurn()), {}, volume);
  state_.poured += thrown.volume;
  state_.hasThrown = true;
  setFoam(state_.drink.foam.volume);
  return thrown;
}

std::optional<Cover> Vessel::churnedCoverAt(const Vec3& point) const {
  const double depth = churn_->depthAt(point);
  if (depth <= 0.0) return std::nullopt;
  const std::size_t layer = layerAtTurn(state_.layerTurn);
  const Portion& liquid = state_.layers[layer];
  // The mean over a frame would make a result depend on how long frames are.
  const double pressure = std::max(churn_->presentPressureAt(point), 0.0);
  return Cover{
      .layer = layer,
      .volume = liquid.volume,
      .depth = state_.feltGravity > 0.0 ? std::max(pressure / state_.feltGravity, depth) : depth,
      .pressure = pressure * liquid.medium.density};
}

void Vessel::aerate(double dt) {
  Drink& drink = state_.drink;
  const Layers& layers = state_.layers;
  const Medium medium = layers.meanMedium();
  const double depth = std::cbrt(layers.volume());
  const double rising = std::min(
      state_.waves.meanGravity() * square(kBubbleSize) / (18.0 * medium.kinematicViscosity()),
      kFastestRise);
  const double escaping =
      -drink.air * std::expm1(-dt * std::max(rising / depth, 1.0 / kLongestClearing));
  const double folding = churn_ != nullptr
                             ? kEntrainingShare * std::max(drink.agitation - kEntrainingSpeed, 0.0)
                             : 0.0;
  drink.air -= escaping + (kMostAir - drink.air) * std::expm1(-dt * folding / depth);
  if (drink.air < kUnseenAir && folding == 0.0) drink.air = 0.0;
  if (foamLife() == 0.0 || escaping == 0.0) return;
  const double gas =
      kLastingShare * escaping * layers.volume() * (1.0 + kGasReleased * medium.fizz);
  setFoam(drink.foam.volume + gas / (1.0 - kFoamWetness));
}

}  // namespace decant
