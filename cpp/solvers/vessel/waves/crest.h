#pragma once

#include <optional>
#include <span>

#include "geometry/shape.h"
#include "solvers/vessel/waves/relief.h"

namespace decant {

/// Where a wavy surface stands highest over a rim.
struct Crest {
  /// The normal of a plane that follows the surface along the rim near there. With it, the laws for
  /// a flat surface give the flow over the rim.
  Vec3 up = kUnitY;
  Vec3 point{0.0};
  double head = 0.0;  ///< Of the surface over `point`, m.
  double lift = 0.0;  ///< How much of that the waves make, m.
};

/// For the mean plane `surface` plus `scale` times `relief`. Nothing if all of `rim` is dry.
/// `tallest` is the bound on the waves, times `scale`.
[[nodiscard]] std::optional<Crest> findCrest(const Mouth& mouth, std::span<const RimEdge> rim,
                                             const Plane& surface, const Relief& relief,
                                             double scale, double tallest);

}  // namespace decant
