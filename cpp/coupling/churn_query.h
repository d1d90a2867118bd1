#pragma once

#include <optional>

#include "geometry/primitives.h"

namespace decant {

/// Where a vessel's liquid is and how it moves, while it has broken loose from its plane. The
/// vessel still has its volume and all that is in it. Everything is in the vessel's frame, and
/// velocities are through that frame.
class ChurnQuery {
 public:
  virtual ~ChurnQuery() = default;

  /// Under the nearest surface, m. Beyond about a cell of the grid, only its sign is true.
  [[nodiscard]] virtual double depthAt(const Vec3& point) const = 0;
  /// These are of the liquid round a solid, which may have no size, as it would be in its place.
  [[nodiscard]] virtual Plane surfaceAround(const Sphere& solid) const = 0;
  [[nodiscard]] virtual Vec3 flowAround(const Sphere& solid) const = 0;
  /// Above the air's and over the density, m²/s².
  [[nodiscard]] virtual double presentPressureAt(const Vec3& point) const = 0;
  /// The same as a mean over the last frame, since blows are far shorter than one. Nothing before
  /// the first step.
  [[nodiscard]] virtual std::optional<double> meanPressureAt(const Vec3& point) const = 0;
  [[nodiscard]] virtual Vec3 centroid() const = 0;
  /// Round a hand-over, what is shown of the liquid passes between this and its plane with its
  /// waves. This is the share of those, from 0 to 1.
  [[nodiscard]] virtual double calmness() const = 0;
};

}  // namespace decant
