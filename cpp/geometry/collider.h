#pragma once

#include <optional>

#include "geometry/primitives.h"

namespace decant {

/// A stopped path stays this far short of the surface. m.
inline constexpr double kStandOff = 1e-7;

struct Hit {
  double fraction = 0.0;  ///< Of the path.
  Vec3 point{0.0};        ///< Where to stop: at the surface, and not inside it.
  Vec3 normal{0.0};       ///< Out of the solid.
};

struct Proximity {
  double distance = 0.0;  ///< To the surface, m; negative inside. A sheet has no inside.
  Vec3 normal{0.0};       ///< The way in which that distance grows.
};

/// A solid that liquid cannot enter, in its own frame.
class Collider {
 public:
  virtual ~Collider() = default;

  /// Where a straight path first enters the solid.
  [[nodiscard]] virtual std::optional<Hit> trace(const Vec3& from, const Vec3& to) const = 0;
  [[nodiscard]] virtual Proximity proximity(const Vec3& point) const = 0;
  /// The same for a point outside, but any distance over `reach` may be given as infinite.
  [[nodiscard]] virtual Proximity proximityWithin(const Vec3& point, double /*reach*/) const {
    return proximity(point);
  }
  /// The same for any point, but a distance over `exactWithin` may be given as less than it is,
  /// though still as more than that.
  [[nodiscard]] virtual Proximity roughProximity(const Vec3& point, double /*exactWithin*/) const {
    return proximity(point);
  }
  [[nodiscard]] virtual Sphere bounds() const = 0;
  /// The room that it takes up under a plane. A sheet takes up none, and nor does what is endless.
  [[nodiscard]] virtual Cut cutBelow(const Plane& /*plane*/) const { return {}; }
};

}  // namespace decant
