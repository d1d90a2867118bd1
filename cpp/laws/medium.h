#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "base/vectors.h"

namespace decant {

/// 20 °C, at which the properties of media are given. K.
inline constexpr double kRoomTemperature = 293.15;

/// What a liquid is made of. Names and phases are indices into the world's catalog.
struct Medium {
  static constexpr std::uint32_t kMixtureName = 0;
  /// Stands in for a viscosity of zero, which has no logarithm and cannot divide. Pa·s.
  static constexpr double kLeastViscosity = 1e-12;

  std::uint32_t name = kMixtureName;
  std::uint32_t phase = 0;      ///< Equal phases mix; others lie in layers.
  double density = 0.0;         ///< kg/m³.
  double viscosity = 0.0;       ///< Dynamic, at its present temperature. Pa·s.
  double surfaceTension = 0.0;  ///< N/m.
  double contactAngle = 0.0;    ///< rad.
  Vec3 absorption{0.0};         ///< Of linear red, green and blue, 1/m.
  double colorDepth = 1.0;      ///< The path at which its colour is quoted, m.
  double turbidity = 0.0;       ///< Scattering, 1/m.
  double metalness = 0.0;       ///< 0 to 1.

  double fizz = 0.0;      ///< How strongly it is carbonated, 0 to 1.
  double foamLife = 0.0;  ///< Its foam sinks by a factor of e in this time, s.
  double refractiveIndex = 1.34;
  double heatCapacity = 4180.0;  ///< J/kg K.
  double alcohol = 0.0;          ///< As a share of its volume.
  /// Its viscosity at 20 °C while it is at another temperature, and otherwise 0.
  double roomViscosity = 0.0;

  /// As users give it, which is at 20 °C.
  [[nodiscard]] Medium atRoomTemperature() const {
    Medium given = *this;
    if (roomViscosity > 0.0) given.viscosity = std::exchange(given.roomViscosity, 0.0);
    return given;
  }

  /// m²/s.
  [[nodiscard]] double kinematicViscosity() const {
    return std::max(viscosity, kLeastViscosity) / density;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.name, self.phase, self.density, self.viscosity, self.surfaceTension,
          self.contactAngle, self.absorption, self.colorDepth, self.turbidity, self.metalness,
          self.fizz, self.foamLife);
    visit.added("Medium.refractiveIndex", self.refractiveIndex);
    visit.added("Medium.heatCapacity", self.heatCapacity);
    visit.added("Medium.alcohol", self.alcohol);
    visit.added("Medium.roomViscosity", self.roomViscosity);
  }
};

/// How much of water's small ripples and bubbles a liquid shows: 1 for water, and nearly 0 for
/// honey.
[[nodiscard]] inline double liveliness(const Medium& medium) {
  constexpr double kCalmingViscosity = 5e-5;  // m²/s
  return 1.0 / (1.0 + medium.kinematicViscosity() / kCalmingViscosity);
}

/// A number of `Medium` that users give and read back under the same name.
struct MediumProperty {
  /// What is weighted by volume when two media mix, unless it is weighted by mass.
  enum class Mixing : std::uint8_t { kValue, kLogarithm, kReciprocal, kByMass };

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
    {.name = "heatCapacity",
     .member = &Medium::heatCapacity,
     .mixing = MediumProperty::Mixing::kByMass},
    {.name = "alcohol", .member = &Medium::alcohol},
});

/// The mixture in which `b` makes up `share` of the volume. Properties are weighted by volume and
/// viscosity by its logarithm (Arrhenius 1887), so the order of mixing does not matter.
[[nodiscard]] Medium mixMedia(const Medium& a, const Medium& b, double share);

}  // namespace decant
