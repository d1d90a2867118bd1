// The part of Vessel that changes what it holds, and remembers that once it is gone.

#include <algorithm>
#include <utility>

#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

// A full vessel has to fall under this share of its capacity before it can become full again, or
// one that is brimming would do so at every drip.
constexpr double kRoomyShare = 0.98;

}  // namespace

void Vessel::add(const Portion& portion) {
  seep(portion);
  state_.activity.wake();
}

void Vessel::seep(const Portion& portion) {
  if (state_.drink.isStratified) {
    state_.drink.strata.add(portion);
    settleStrata();
  } else {
    state_.layers.add(portion);
  }
  state_.drink.isAging = true;
}

std::vector<Portion> Vessel::take(double volume) {
  const Layers& layers = state_.layers;
  const double crumb = volume < kInfinity ? kCrumbShare * volume : 0.0;
  // Subtracting layer by layer would leave a rounding error's worth of the last one behind.
  if (volume + crumb >= layers.volume()) volume = kInfinity;
  std::vector<Portion> taken;
  taken.reserve(strata().size());
  while (volume > crumb && !layers.empty()) {
    taken.push_back(takeFrom(layers.size() - 1, {}, std::min(volume, strata().back().volume)));
    volume -= taken.back().volume;
    state_.activity.wake();
  }
  if (!taken.empty() && layers.empty()) remember(taken);
  // This is no flow, and leaves nothing on the wall.
  state_.drink.film.isFollowing = false;
  setFoam(state_.drink.foam.volume);
  if (state_.fullness == Fullness::kFull) noteBulk(layers.bulk());
  return taken;
}

Portion Vessel::takeFrom(std::size_t layer, const Band& band, double volume) {
  Drink& drink = state_.drink;
  const Portion taken = drink.isStratified
                            ? drink.strata.take(state_.layers[layer].medium.phase, band, volume)
                            : state_.layers.take(layer, volume);
  settleStrata();
  if (state_.layers.empty()) {
    remember({&taken, 1});
    drink.emulsion = drink.air = 0.0;
    drink.film.clear();
    setFoam(0.0);
  }
  return taken;
}

double Vessel::setSolute(std::size_t stratum, std::size_t solute, double amount) {
  const double before = std::exchange(editStrata()[stratum].solutes[solute], amount);
  if (before == amount) return before;
  settleStrata();
  wake();
  return before;
}

std::vector<Portion> Vessel::replace(std::span<const Portion> portions) {
  const Fullness fullness = state_.fullness;
  std::vector<Portion> taken = take(kInfinity);
  state_.fullness = fullness;
  for (const Portion& portion : portions) add(portion);
  if (fullness == Fullness::kFull) noteBulk(state_.layers.bulk());
  return taken;
}

std::vector<Portion> Vessel::contentsScaledTo(double volume) const {
  const std::span<const Portion> held = strata();
  std::vector<Portion> portions =
      held.empty() ? state_.lastContents : std::vector(held.begin(), held.end());
  double whole = 0.0;
  for (const Portion& portion : portions) whole += portion.volume;
  for (Portion& portion : portions) {
    portion = portion.scaledTo(volume * (portion.volume / whole));
  }
  return portions;
}

bool Vessel::noteBulk(double bulk) {
  const bool isFull = holdsUpright() && bulk >= (1.0 - kCrumbShare) * uprightCapacity();
  const bool fills = isFull && state_.fullness == Fullness::kRoomy;
  if (isFull) {
    state_.fullness = Fullness::kFull;
  } else if (bulk < kRoomyShare * uprightCapacity() || state_.fullness == Fullness::kUnknown) {
    state_.fullness = Fullness::kRoomy;
  }
  return fills;
}

}  // namespace decant
