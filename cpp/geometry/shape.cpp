#include "geometry/shape.h"

#include <algorithm>

#include "geometry/level_search.h"

namespace decant {

double Shape::capacity(const Vec3& up) const {
  Range lips;
  for (std::size_t mouth = 0; mouth < mouths().size(); ++mouth) {
    lips.include(glm::dot(up, lowestRimPoint(mouth, up)));
  }
  return cutBelow({.up = up, .height = lips.low}).volume;
}

Plane Shape::surfaceFor(double liquidVolume, const Vec3& up, double guess) const {
  constexpr double kTolerance = 1e-6;
  const Range heights = heightsAlong(up);
  if (liquidVolume <= 0.0) return {.up = up, .height = heights.low};
  if (liquidVolume >= volume()) {
    return {.up = up, .height = heights.high + (liquidVolume - volume()) / mouthArea()};
  }
  const auto cutAt = [&](double height) { return cutBelow({.up = up, .height = height}); };
  return {.up = up, .height = searchLevel(cutAt, liquidVolume, heights, guess, kTolerance)};
}

double Shape::liquidBelow(const Plane& surface) const {
  const double column = surface.height - heightsAlong(surface.up).high;
  return column >= 0.0 ? volume() + column * mouthArea() : cutBelow(surface).volume;
}

double Shape::mouthArea() const {
  double area = 0.0;
  for (const Mouth& mouth : mouths()) area += mouth.area;
  return area;
}

}  // namespace decant
