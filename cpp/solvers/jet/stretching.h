#pragma once

#include <span>
#include <vector>

#include "solvers/jet/parcel.h"

namespace decant {

/// Whether it is part of a thread that its own viscosity holds up.
[[nodiscard]] bool hangsThick(const Parcel& parcel);

/// A thick thread resists being stretched with a tension of 3μA u′ (Trouton 1906), and so falls far
/// slower than its drops would. Its foot is free.
class Stretching {
 public:
  /// Gives parcels, oldest first, the impulses of that tension in the coming step. If `isHeld`, the
  /// newest is still in its outlet, and keeps its velocity.
  void pull(std::span<Parcel> parcels, bool isHeld, const Vec3& gravity, double dt);

 private:
  /// The thread from a parcel up to the next.
  struct Link {
    Vec3 along{0.0};        ///< Towards the older one; zero if they are not joined.
    double mobility = 0.0;  ///< Of the older one: 1 over its mass, or 0 if it is held.
    double impulse = 0.0;   ///< N·s.
    double carry = 0.0;     ///< How that depends on the next link's.
  };

  std::vector<Link> links_;
};

}  // namespace decant
