// The part of Vessel that changes slowly, and goes on doing so while it sleeps.

#include <algorithm>
#include <cmath>
#include <utility>

#include "laws/foam.h"
#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

// A level that has risen by this much in a vessel's sleep moves what floats there, or may flow. m.
constexpr double kRiseThatWakes = 3e-4;

}  // namespace

double Vessel::age(const Air& air, bool isAqueous, double dt) {
  Drink& drink = state_.drink;
  const double dew = drink.dew;
  const bool wasChanging = std::exchange(drink.isAging, false);
  double gained = 0.0;
  drink.vapor = 0.0;
  if (!state_.layers.empty()) {
    if (drink.isStratified || churn_ != nullptr || drink.emulsion > 0.0) mixByEddies(dt);
    if (churn_ != nullptr || drink.air > 0.0) aerate(dt);
    gained = tradeHeat(air, isAqueous, dt);
    coatWall(dt);
  }
  gatherDew(air, dt);
  drink.isAging = drink.isAging || gained != 0.0 || drink.dew != dew || drink.foam.volume > 0.0 ||
                  drink.film.volume > 0.0 || drink.emulsion > 0.0 || drink.air > 0.0;
  if (isAsleep() && wasChanging) followInSleep();
  return gained;
}

void Vessel::followInSleep() {
  ++stepsTaken_;
  if (state_.layers.empty()) return;
  state_.surfaceRise = 0.0;
  const Plane last = state_.surface;
  const double held = shape_->liquidBelow(last);
  // A search would move a level that is already right, within its tolerance.
  if (std::abs(state_.layers.bulk() - held) > 1e-5 * held) findSurface();
  const Plane& surface = state_.surface;
  bool isAtLip = false;
  for (std::size_t mouth = 0; mouth < shape_->mouths().size(); ++mouth) {
    isAtLip = isAtLip || surface.depthOf(shape_->lowestRimPoint(mouth, surface.up)) > 0.0;
  }
  const bool hasRisen = surface.height - state_.drink.restingLevel > kRiseThatWakes;
  const bool matters = isAtLip || !state_.holes.empty() || state_.layers.hasSolids();
  if ((hasRisen && matters) || (isAtLip && state_.drink.film.volume > 0.0)) wake();
}

void Vessel::holdAloft() {
  const Drink& drink = state_.drink;
  state_.layers.holdAloft(kFoamWetness * drink.foam.volume + drink.film.volume);
}

double Vessel::surfaceArea() const {
  return isBrimming() ? shape_->mouthArea() : shape_->cutBelow(state_.surface).area;
}

double Vessel::openArea() const {
  double area = 0.0;
  for (const Mouth& mouth : shape_->mouths()) {
    if (!state_.closed || !mouth.hasLid) area += mouth.area;
  }
  return area;
}

}  // namespace decant
