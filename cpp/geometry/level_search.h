#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/primitives.h"

namespace decant {

/// The height within `bracket` at which `cutAt(height)` holds `volume`.
///
/// Newton's method from `guess`, falling back on bisection. One more Newton step follows the
/// first cut within `tolerance` of the volume, so the relative error is near its square.
template <class CutAt>
[[nodiscard]] double searchLevel(const CutAt& cutAt, double volume, Range bracket, double guess,
                                 double tolerance) {
  constexpr int kMostCuts = 64;
  const auto orMiddle = [&bracket](double height) {
    const bool inside = height > bracket.low && height < bracket.high;
    return inside ? height : 0.5 * (bracket.low + bracket.high);
  };

  double height = orMiddle(guess);
  for (int i = 0; i < kMostCuts; ++i) {
    const Cut cut = cutAt(height);
    const double excess = cut.volume - volume;
    (excess > 0.0 ? bracket.high : bracket.low) = height;
    const double next = cut.area > 0.0 ? height - excess / cut.area : height;
    if (std::abs(excess) <= tolerance * volume) return std::clamp(next, bracket.low, bracket.high);
    height = orMiddle(next);
  }
  return height;
}

}  // namespace decant
