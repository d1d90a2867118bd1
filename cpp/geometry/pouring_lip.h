#pragma once

#include <cstddef>
#include <optional>

#include "geometry/shape.h"

namespace decant {

/// Where a vessel is meant to be poured from.
struct PouringLip {
  std::size_t mouth = 0;
  /// The tip of its spout or beak. A vessel that pours alike all round has none.
  std::optional<Vec3> tip;
};

/// Of the mouths that are open, the one that stands furthest out from the middle.
[[nodiscard]] PouringLip pouringLipOf(const Shape& shape, bool closed);

/// The widest of the mouths that are open and face up, or else the widest.
[[nodiscard]] std::size_t inletOf(const Shape& shape, bool closed);

/// A mouth's whole rim.
[[nodiscard]] std::vector<RimEdge> wholeRim(const Shape& shape, std::size_t mouth);

}  // namespace decant
