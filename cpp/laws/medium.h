#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/vectors.h"

namespace decant {

/// Every liquid is at 20 °C, where the properties of media are given. K.
inline constexpr double kRoomTemperature = 293.15;

/// What a liquid is made of. Names and phases are indices into the world's catalog.
struct Medium {
  static constexpr std::uint32_t kMixtureName = 0;
  /// Stands in for a viscosity of zero, which has no logarithm and cannot divide. Pa·s.
  static constexpr double kLeastViscosity = 1e-12;

  std::uint32_t name = kMixtureName;
  std::uint32_t phase = 0;      ///< Equal phases mix; others lie in layers.
  double density = 0.0;         ///< kg/m³.
  double viscosity = 0.0;       ///< Dynamic, Pa·s.
  double surfaceTension = 0.0;  ///< N/m.
  double contactAngle = 0.0;    ///< rad.
  Vec3 absorption{0.0};         ///< Of linear red, green and blue, 1/m.
  double colorDepth = 1.0;      ///< The path at which its colour is quoted, m.
  double turbidity = 0.0;       ///< Scattering, 1/m.
  double metalness = 0.0;       ///< 0 to 1.

  // Only drawing reads these.
  double fizz = 0.0;      ///< How strongly it is carbonated, 0 to 1.
  double foamLife = 0.0;  ///< How long its foam lasts, s.
  double refractiveIndex = 1.34;

  /// m²/s.
  [[nodiscard]] double kinematicViscosity() const {
    return std::max(viscosity, kLeastViscosity) / density;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.name, self.phase, self.density, self.viscosity, self.surfaceTension,
          self.contactAngle, self.absorption, self.colorDepth, self.turbidity, self.metalness,
          self.fizz, self.foamLife);
    visit.added("Medium.refractiveIndex", self.refractiveIndex);
  }
};

/// A number of `Medium` that users give and read back under the same name.
struct MediumProperty {
  /// What is weighted by volume when two media mix.
  enum class Mixing : std::uint8_t { kValue, kLogarithm, kReciprocal };

  const char* name;
  double Medium::* member;
  Mixing mixing = Mixing::kValue;
};

/// Mixing and the bindings both go by this table, so a new property needs only its row here.
inline constexpr auto kMediumProperties = std::to_array<MediumProperty>({
    {.name = "density", .member = &Medium::density},
    {.name = "viscosity",
     .member = &Medium::viscosity,
     .mixing = MediumProperty::Mixing::kLogarithm},
    {.name = "surfaceTension", .member = &Medium::surfaceTension},
    {.name = "contactAngle", .member = &Medium::contactAngle},
    // Weighting 1/depth keeps the quoted colour between the two, and so within what sRGB can say.
    {.name = "colorDepth",
     .member = &Medium::colorDepth,
     .mixing = MediumProperty::Mixing::kReciprocal},
    {.name = "turbidity", .member = &Medium::turbidity},
    {.name = "metalness", .member = &Medium::metalness},
    {.name = "fizz", .member = &Medium::fizz},
    {.name = "foamLife", .member = &Medium::foamLife},
    {.name = "refractiveIndex", .member = &Medium::refractiveIndex},
});

/// The mixture in which `b` makes up `share` of the volume. Properties are weighted by volume and
/// viscosity by its logarithm (Arrhenius 1887), so the order of mixing does not matter.
[[nodiscard]] Medium mixMedia(const Medium& a, const Medium& b, double share);

}  // namespace decant
