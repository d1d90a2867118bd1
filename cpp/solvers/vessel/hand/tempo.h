#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/shape.h"

namespace decant {

/// Under this gravity, m/s², a careful hand would take for ever.
inline constexpr double kLeastHandGravity = 0.1;

/// How briskly a hand may move a vessel. It moves a bucket more slowly than a glass, and anything
/// more slowly on the Moon, so that the liquid answers alike.
struct Tempo {
  double gravity = 0.0;  ///< m/s².
  /// About two periods of the slowest wave in a vessel of this size, s. It is 1 for a wine bottle.
  double beat = 0.0;

  [[nodiscard]] static Tempo of(const Shape& shape, const Vec3& gravity) {
    const double size = std::max(glm::length(gravity), kLeastHandGravity);
    return {.gravity = size, .beat = 9.0 * std::sqrt(std::max(shape.bounds().radius, 0.08) / size)};
  }
};

/// Of a gravity wave with wavenumber `k` on liquid `depth` metres deep, s. A mere film is taken to
/// be deeper than it is, since friction stops its waves.
[[nodiscard]] inline double wavePeriod(double k, double depth, double gravity) {
  return 2.0 * kPi / std::sqrt(gravity * k * std::max(std::tanh(k * depth), 0.05));
}

/// Rises from 0 to 1 between two marks with the least jerk, as an arm does (Flash and Hogan 1985).
[[nodiscard]] inline double easeBetween(double from, double to, double at) {
  const double t = std::clamp((at - from) / (to - from), 0.0, 1.0);
  return cube(t) * (10.0 + t * (6.0 * t - 15.0));
}

/// The greatest acceleration of `easeBetween`, over a unit of distance and of time.
inline constexpr double kEasePeak = 5.774;

}  // namespace decant
