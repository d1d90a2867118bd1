#pragma once

#include "base/vectors.h"

namespace decant {

/// A symmetric 3 × 3 matrix.
struct Symmetric3 {
  Vec3 diagonal{0.0};
  Vec3 across{0.0};  ///< xy, yz and zx.

  /// `along` for the unit vector `axis`, and `sideways` at right angles to it.
  [[nodiscard]] static Symmetric3 about(const Vec3& axis, double along, double sideways) {
    const Vec3 scaled = axis * (along - sideways);
    return {.diagonal = scaled * axis + sideways, .across = scaled * Vec3{axis.y, axis.z, axis.x}};
  }

  Symmetric3& operator+=(const Symmetric3& other) {
    diagonal += other.diagonal;
    across += other.across;
    return *this;
  }
  [[nodiscard]] Symmetric3 operator*(double scale) const {
    return {.diagonal = diagonal * scale, .across = across * scale};
  }
  [[nodiscard]] Vec3 operator*(const Vec3& v) const {
    return diagonal * v + across * Vec3{v.y, v.z, v.x} +
           Vec3{across.z, across.x, across.y} * Vec3{v.z, v.x, v.y};
  }
  [[nodiscard]] double trace() const { return diagonal.x + diagonal.y + diagonal.z; }
  [[nodiscard]] Symmetric3 inverse() const {
    const Vec3& d = diagonal;
    const Vec3& a = across;
    const Vec3 minors{d.y * d.z - a.y * a.y, d.z * d.x - a.z * a.z, d.x * d.y - a.x * a.x};
    const Vec3 others{a.y * a.z - a.x * d.z, a.z * a.x - a.y * d.x, a.x * a.y - a.z * d.y};
    const double scale = 1.0 / (d.x * minors.x + a.x * others.x + a.z * others.z);
    return {.diagonal = minors * scale, .across = others * scale};
  }
};

}  // namespace decant
