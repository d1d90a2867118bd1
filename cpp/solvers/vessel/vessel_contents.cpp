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
  state_.layers.add(portion);
  state_.activity.wake();
}

std::vector<Portion> Vessel::take(double volume) {
  Layers& layers = state_.layers;
  const double crumb = volume < kInfinity ? kCrumbShare * volume : 0.0;
  // Subtracting layer by layer would leave a rounding error's worth of the last one behind.
  if (volume + crumb >= layers.volume()) volume = kInfinity;
  std::vector<Portion> taken;
  taken.reserve(layers.size());
  while (volume > crumb && !layers.empty()) {
    taken.push_back(layers.take(layers.size() - 1, volume));
    volume -= taken.back().volume;
    state_.activity.wake();
  }
  if (!taken.empty() && layers.empty()) remember(taken);
  if (state_.fullness == Fullness::kFull) noteBulk(layers.bulk());
  return taken;
}

Portion Vessel::takeFrom(std::size_t layer, double volume) {
  const Portion taken = state_.layers.take(layer, volume);
  if (state_.layers.empty()) remember({&taken, 1});
  return taken;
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
  const Layers& layers = state_.layers;
  std::vector<Portion> portions =
      layers.empty() ? state_.lastContents : std::vector(layers.begin(), layers.end());
  double whole = 0.0;
  for (const Portion& portion : portions) whole += portion.volume;
  for (Portion& portion : portions) {
    portion.volume = volume * (portion.volume / whole);
    for (double& amount : portion.solutes) amount = volume * (amount / whole);
  }
  return portions;
}

bool Vessel::noteBulk(double bulk) {
  const bool isFull = holdsUpright() && bulk >= (1.0 - kCrumbShare) * uprightCapacity_;
  const bool fills = isFull && state_.fullness == Fullness::kRoomy;
  if (isFull) {
    state_.fullness = Fullness::kFull;
  } else if (bulk < kRoomyShare * uprightCapacity_ || state_.fullness == Fullness::kUnknown) {
    state_.fullness = Fullness::kRoomy;
  }
  return fills;
}

}  // namespace decant
