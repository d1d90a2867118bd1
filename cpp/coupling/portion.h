#pragma once

#include <array>
#include <cstddef>

#include "laws/medium.h"

namespace decant {

inline constexpr std::size_t kMostSolutes = 64;

/// A volume, its heat and what is dissolved in it: the quantities that are conserved.
struct Amount {
  double volume = 0.0;                         ///< m³.
  std::array<double, kMostSolutes> solutes{};  ///< By the solute's index in the catalog.
  double heat = 0.0;                           ///< Beyond what it would have at 20 °C, J.

  Amount& operator+=(const Amount& other);

  static void fields(auto& self, auto& visit) {
    visit(self.volume, self.solutes);
    visit.added("Amount.heat", self.heat);
  }
};

/// Some liquid of one phase. It is the only form in which one solver hands liquid to another.
struct Portion : Amount {
  Medium medium;

  /// Takes `wanted` m³ out of it, or all of it if that is less.
  [[nodiscard]] Portion split(double wanted);
  /// Stirs in liquid of the same phase.
  void mixIn(const Portion& other);
  /// `wanted` m³ of the same liquid. There must be some of it.
  [[nodiscard]] Portion scaledTo(double wanted) const;

  /// J/K.
  [[nodiscard]] double heatCapacity() const {
    return volume * medium.density * medium.heatCapacity;
  }
  /// K.
  [[nodiscard]] double temperature() const {
    return heat == 0.0 ? kRoomTemperature : kRoomTemperature + heat / heatCapacity();
  }
  /// The heat that would bring it to a temperature, J.
  [[nodiscard]] double heatToReach(double kelvins) const {
    return heatCapacity() * (kelvins - kRoomTemperature) - heat;
  }
  /// Adds heat, J. Its viscosity follows.
  void warm(double joules);

  static void fields(auto& self, auto& visit) {
    Amount::fields(self, visit);
    visit(self.medium);
  }
};

}  // namespace decant
