#pragma once

#include "laws/medium.h"

namespace decant {

/// A round pipe that runs full.
struct Bore {
  double diameter = 0.0;   ///< m.
  double length = 0.0;     ///< m.
  double roughness = 0.0;  ///< Of its wall, m.
  /// Velocity heads lost besides friction: 0.5 at a sharp entry and 1 at the exit.
  double minorLoss = 1.5;

  [[nodiscard]] double area() const { return 0.25 * kPi * square(diameter); }

  static void fields(auto& self, auto& visit) {
    visit(self.diameter, self.length, self.roughness, self.minorLoss);
  }
};

/// Darcy's friction factor: 64/Re up to Re 2300 (Poiseuille 1840), Haaland's (1983) from 4000, and
/// a straight line between them.
[[nodiscard]] double frictionFactor(double reynolds, double relativeRoughness);

/// The flow in m³/s at which friction and minor losses use up `pressure` Pa, with any further
/// `resistance` in Pa·s/m³. It has the sign of the pressure, and is infinite if nothing resists it.
[[nodiscard]] double pipeFlow(const Bore& bore, const Medium& medium, double pressure,
                              double resistance = 0.0);

}  // namespace decant
