#include "solvers/drops/stocks.h"

#include <algorithm>
#include <cmath>

#include "geometry/primitives.h"

namespace decant {
namespace {

// Liquids that differ by less than this differ by rounding alone.
constexpr double kSameLiquid = 1e-12;

double relativeGap(double a, double b) {
  return a == b ? 0.0 : std::abs(a - b) / std::max(std::abs(a), std::abs(b));
}

/// The largest relative difference in any property or concentration: from 0 to 1.
double unlikeness(const Portion& a, const Portion& b) {
  double worst = a.medium.name == b.medium.name ? 0.0 : 1.0;
  const auto compare = [&worst](double x, double y) { worst = std::max(worst, relativeGap(x, y)); };
  for (const MediumProperty& property : kMediumProperties) {
    compare(a.medium.*property.member, b.medium.*property.member);
  }
  compare(a.temperature(), b.temperature());
  for (int channel = 0; channel < 3; ++channel) {
    compare(a.medium.absorption[channel], b.medium.absorption[channel]);
  }
  for (std::size_t i = 0; i < kMostSolutes; ++i) {
    compare(a.solutes[i] * b.volume, b.solutes[i] * a.volume);
  }
  return worst;
}

}  // namespace

std::uint32_t Stocks::deposit(const Portion& liquid) {
  std::size_t free = stocks_.size();
  std::size_t likest = 0;
  double least = kInfinity;
  for (std::size_t i = 0; i < stocks_.size() && least > kSameLiquid; ++i) {
    if (stocks_[i].drops == 0) {
      free = std::min(free, i);
    } else if (stocks_[i].liquid.medium.phase == liquid.medium.phase) {
      const double gap = unlikeness(stocks_[i].liquid, liquid);
      if (gap < least) likest = i;
      least = std::min(least, gap);
    }
  }

  if (least <= kSameLiquid || (free >= kMostStocks && least < kInfinity)) {
    stocks_[likest].liquid.mixIn(liquid);
    ++stocks_[likest].drops;
    return static_cast<std::uint32_t>(likest);
  }
  if (free == stocks_.size()) stocks_.emplace_back();
  stocks_[free] = {.liquid = liquid, .drops = 1};
  return static_cast<std::uint32_t>(free);
}

Portion Stocks::withdraw(std::uint32_t stock, double volume) {
  Stock& from = stocks_[stock];
  // The last drop takes all that is left. An earlier one never does, even when rounding would let
  // it.
  const double most = from.liquid.volume * (1.0 - 1e-12);
  return from.liquid.split(--from.drops == 0 ? kInfinity : std::min(volume, most));
}

}  // namespace decant
