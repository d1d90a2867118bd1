#pragma once

#include <cstdint>

#include "base/vectors.h"

namespace decant {

/// The absorption, in 1/m of linear red, green and blue, that turns white light into the sRGB
/// colour 0xRRGGBB over `depth` metres. Beer-Lambert: what is left is exp(-absorption · depth).
[[nodiscard]] Vec3 absorptionFor(std::uint32_t srgb, double depth);

/// The inverse: the sRGB colour of white light after `depth` metres.
[[nodiscard]] std::uint32_t colorThrough(const Vec3& absorption, double depth);

}  // namespace decant
