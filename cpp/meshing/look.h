#pragma once

#include <span>

#include "solvers/common/layers.h"

namespace decant {

/// What a volume of air adds to the turbidity of a volume of liquid, 1/m. Bubbles of half a
/// millimetre turn back a few percent of the light that they meet.
inline constexpr double kTurbidityOfAir = 220.0;

/// How a liquid treats light, with its solutes' colours counted in.
struct Look {
  Vec3f absorption{0.0F};  ///< Of linear red, green and blue, 1/m.
  float colorDepth = 1.0F;
  float turbidity = 0.0F;
  float metalness = 0.0F;
  float refractiveIndex = 1.0F;

  [[nodiscard]] Look toward(const Look& other, float share) const {
    return {.absorption = glm::mix(absorption, other.absorption, share),
            .colorDepth = glm::mix(colorDepth, other.colorDepth, share),
            .turbidity = glm::mix(turbidity, other.turbidity, share),
            .metalness = glm::mix(metalness, other.metalness, share),
            .refractiveIndex = glm::mix(refractiveIndex, other.refractiveIndex, share)};
  }
  /// With `gas` volumes of bubbles in each volume of it. Light leaves a foam after a few
  /// millimetres of liquid.
  [[nodiscard]] Look frothed(double gas) const {
    const auto share = static_cast<float>(gas / (1.0 + gas));
    Look foam = *this;
    foam.colorDepth =
        glm::mix(colorDepth, std::min(colorDepth, 4e-3F), std::min(share / 0.8F, 1.0F));
    foam.refractiveIndex = glm::mix(refractiveIndex, 1.0F, share * share * share);
    foam.turbidity += 2500.0F * share * share;
    return foam;
  }
  /// With `air` volumes of fine bubbles in each volume of it, which make it pale and cloudy.
  [[nodiscard]] Look aerated(double air) const {
    if (air == 0.0) return *this;
    Look cloud = *this;
    const auto added = static_cast<float>(kTurbidityOfAir * air);
    cloud.turbidity += added;
    cloud.colorDepth = 1.0F / (1.0F / colorDepth + 0.5F * added);
    return cloud;
  }
};

/// Each solute's absorption at a concentration of 1 per m³, by its index.
using Dyes = std::span<const Vec3>;

[[nodiscard]] inline Look lookOf(const Medium& medium, const Amount& amount, Dyes dyes) {
  Vec3 absorption = medium.absorption;
  for (std::size_t i = 0; i < dyes.size(); ++i) {
    absorption += dyes[i] * (amount.solutes[i] / amount.volume);
  }
  return {.absorption = absorption,
          .colorDepth = static_cast<float>(medium.colorDepth),
          .turbidity = static_cast<float>(medium.turbidity),
          .metalness = static_cast<float>(medium.metalness),
          .refractiveIndex = static_cast<float>(medium.refractiveIndex)};
}

[[nodiscard]] inline Look lookOf(const Portion& liquid, Dyes dyes) {
  return lookOf(liquid.medium, liquid, dyes);
}

}  // namespace decant
