#include "laws/color.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// Black would need infinite absorption. This much light still rounds to level 0.
constexpr double kDarkest = 1e-4;

// The sRGB transfer curve (IEC 61966-2-1).
double toLinear(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

double toEncoded(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1.0 / 2.4) - 0.055;
}

}  // namespace

Vec3 absorptionFor(std::uint32_t srgb, double depth) {
  const auto channel = [&](unsigned shift) {
    const double passed = toLinear(((srgb >> shift) & 0xFFU) / 255.0);
    return std::log(1.0 / std::clamp(passed, kDarkest, 1.0)) / depth;
  };
  return {channel(16), channel(8), channel(0)};
}

std::uint32_t colorThrough(const Vec3& absorption, double depth) {
  const auto level = [&](double perMeter) {
    return static_cast<std::uint32_t>(std::lround(255.0 * toEncoded(std::exp(-perMeter * depth))));
  };
  return (level(absorption.x) << 16U) | (level(absorption.y) << 8U) | level(absorption.z);
}

}  // namespace decant
