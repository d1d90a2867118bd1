#pragma once

#include "laws/medium.h"

// How drinks warm, cool and melt ice. Temperatures are in kelvins.

namespace decant {

inline constexpr double kIcePoint = 273.15;
inline constexpr double kIceHeatCapacity = 2060.0;   ///< J/kg K.
inline constexpr double kHeatOfMelting = 333'550.0;  ///< J/kg.
/// From a glass or a mug to still air, by convection and radiation together. W/m²K.
inline constexpr double kUsualHeatTransfer = 11.0;

/// The air of a room.
struct Air {
  double temperature = kRoomTemperature;
  double humidity = 0.5;  ///< Relative, from 0 to 1.

  static void fields(auto& self, auto& visit) { visit(self.temperature, self.humidity); }
};

/// The viscosity of a liquid that has `roomViscosity` Pa·s at 20 °C.
///
/// It follows Vogel's law (1921), with water's constants for what is as thin as water and honey's
/// for what is as thick as honey. The blend between them fits olive oil and glycerol.
[[nodiscard]] double viscosityAt(double roomViscosity, double temperature);

/// Water's density over its density at 20 °C. It is greatest at 4 °C (Thiesen 1900).
[[nodiscard]] double relativeDensityAt(double temperature);

/// At which ice melts in a drink that has this share of alcohol by volume.
[[nodiscard]] double freezingPoint(double alcohol);

/// Of water vapour in air that is saturated with it, kg/m³ (Magnus's formula, with the constants of
/// Alduchov and Eskridge 1996).
[[nodiscard]] double saturatedVapor(double temperature);

/// The heat that evaporation takes from an open surface beyond what it would at the air's own
/// temperature, W/m². Vapour leaves as readily as heat does (Lewis 1922).
[[nodiscard]] double evaporativeLoss(double temperature, double airTemperature,
                                     double heatTransfer);

/// A ball of ice in a liquid.
struct IceBath {
  double diameter = 0.0;     ///< m.
  double temperature = 0.0;  ///< The liquid's.
  double speed = 0.0;        ///< Of the liquid past the ice, m/s.
  double gravity = 0.0;      ///< m/s².
  /// The speed of eddies as large as the ice, where turbulence is fully grown, m/s. It then melts
  /// as in a stirred tank (Levins and Glastonbury 1972).
  double churning = 0.0;
};

/// The heat that reaches the ice, W/m²K: by the currents that melting drives (Churchill 1983), or
/// by the liquid's own (Melissari and Argyropoulos 2005).
[[nodiscard]] double meltingTransfer(const Medium& liquid, const IceBath& bath);

}  // namespace decant
