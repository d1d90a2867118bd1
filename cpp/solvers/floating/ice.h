#pragma once

#include "laws/heat.h"

namespace decant {

/// What a body of water ice has besides its shape and its mass.
struct Ice {
  double firstMass = 0.0;          ///< kg; 0 for a body that does not melt.
  double temperature = kIcePoint;  ///< K.
  double scale = 1.0;              ///< The size of its shape over what that was at first.
  double film = 0.0;               ///< What has melted in the open and has yet to drip off, kg.
  bool isMelting = true;           ///< It took heat when it was last looked at.

  [[nodiscard]] bool exists() const { return firstMass > 0.0; }

  /// What it takes to turn a kilogram of it into water at `meltingPoint`, J.
  [[nodiscard]] double heatToMelt(double meltingPoint, double waterHeatCapacity) const {
    return kHeatOfMelting + kIceHeatCapacity * (kIcePoint - temperature) +
           waterHeatCapacity * (meltingPoint - kIcePoint);
  }

  static void fields(auto& self, auto& visit) {
    visit(self.firstMass, self.temperature, self.scale, self.film, self.isMelting);
  }
};

}  // namespace decant
