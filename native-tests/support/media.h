#pragma once

#include "laws/medium.h"
#include "support/shapes.h"

namespace decant {

inline constexpr Medium kWater{
    .density = 998.2, .viscosity = 1.002e-3, .surfaceTension = 0.0728, .contactAngle = radians(20)};
inline constexpr Medium kOil{
    .density = 915.0, .viscosity = 0.084, .surfaceTension = 0.033, .contactAngle = radians(15)};
inline constexpr Medium kGlycerol{
    .density = 1261.0, .viscosity = 1.41, .surfaceTension = 0.064, .contactAngle = radians(25)};
inline constexpr Medium kHoney{
    .density = 1420.0, .viscosity = 10.0, .surfaceTension = 0.06, .contactAngle = radians(40)};
inline constexpr Medium kMercury{.density = 13546.0,
                                 .viscosity = 1.55e-3,
                                 .surfaceTension = 0.4865,
                                 .contactAngle = radians(140)};

[[nodiscard]] constexpr Medium withoutTension(Medium medium) {
  medium.surfaceTension = 0.0;
  return medium;
}

}  // namespace decant
