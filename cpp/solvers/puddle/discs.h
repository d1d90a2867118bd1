#pragma once

#include <span>

#include "geometry/sphere_sieve.h"
#include "solvers/puddle/puddle.h"

namespace decant {

/// Finds the puddles near a point.
class PuddleDiscs {
 public:
  /// For when puddles have moved or gone.
  void forget() { sieve_.clear(); }

  /// Follows a puddle that has changed.
  void update(std::size_t index, const Puddle& puddle) {
    if (index < sieve_.size()) sieve_.set(index, boundsOf(puddle));
  }

  /// See `SphereSieve::visitNear`.
  void visitNear(std::span<const Puddle> puddles, const Vec3& point, const double& reach,
                 const auto& visit) {
    while (sieve_.size() < puddles.size()) sieve_.add(boundsOf(puddles[sieve_.size()]));
    sieve_.visitNear(point, reach, visit);
  }

 private:
  [[nodiscard]] static Sphere boundsOf(const Puddle& puddle) {
    return {.center = puddle.center, .radius = puddle.radius};
  }

  SphereSieve sieve_;
};

}  // namespace decant
