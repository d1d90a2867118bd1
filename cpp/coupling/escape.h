#pragma once

#include <algorithm>

#include "coupling/liquids.h"
#include "coupling/solids.h"

// Where a world ends, for what falls out of it.

namespace decant {

/// With no floor to catch it, what is this far under everything has escaped. m.
inline constexpr double kEscapeDrop = 2.0;
/// A solid thing that has fallen on for this long after that is put to sleep. s.
inline constexpr double kLongestFall = 5.0;

/// The height along `up` under which nothing is left to land on, m.
[[nodiscard]] inline double escapeHeightOf(Solids& solids, const Liquids& liquids, const Vec3& up) {
  return std::min(solids.lowestStop(up), liquids.lowestCatch(up)) - kEscapeDrop;
}

}  // namespace decant
