#include "laws/medium.h"

#include <cmath>

namespace decant {

Medium mixMedia(const Medium& a, const Medium& b, double share) {
  // Each form returns a's value exactly when b's equals it, so a pure liquid never drifts.
  const auto linear = [share](const auto& from, const auto& to) {
    return from + (to - from) * share;
  };
  const auto logarithmic = [share](double from, double to) {
    if (from == to) return from;
    const double least = std::max(from, Medium::kLeastViscosity);
    return least * std::pow(std::max(to, Medium::kLeastViscosity) / least, share);
  };
  // Weighting 1/depth keeps the quoted colour between the two, and so within what sRGB can say.
  const auto harmonic = [&](double from, double to) { return from / linear(1.0, from / to); };

  return {.name = a.name == b.name ? a.name : Medium::kMixtureName,
          .phase = a.phase,
          .density = linear(a.density, b.density),
          .viscosity = logarithmic(a.viscosity, b.viscosity),
          .surfaceTension = linear(a.surfaceTension, b.surfaceTension),
          .contactAngle = linear(a.contactAngle, b.contactAngle),
          .absorption = linear(a.absorption, b.absorption),
          .colorDepth = harmonic(a.colorDepth, b.colorDepth),
          .turbidity = linear(a.turbidity, b.turbidity),
          .metalness = linear(a.metalness, b.metalness),
          .fizz = linear(a.fizz, b.fizz),
          .foamLife = linear(a.foamLife, b.foamLife)};
}

}  // namespace decant
