#include "coupling/portion.h"

#include <algorithm>

#include "laws/heat.h"

namespace decant {

Amount& Amount::operator+=(const Amount& other) {
  volume += other.volume;
  heat += other.heat;
  for (std::size_t i = 0; i < kMostSolutes; ++i) solutes[i] += other.solutes[i];
  return *this;
}

Portion Portion::split(double wanted) {
  Portion taken;
  taken.medium = medium;
  taken.volume = std::min(wanted, volume);
  const double share = wanted < volume ? wanted / volume : 1.0;
  volume -= taken.volume;
  taken.heat = heat * share;
  heat -= taken.heat;
  for (std::size_t i = 0; i < kMostSolutes; ++i) {
    taken.solutes[i] = solutes[i] * share;
    solutes[i] -= taken.solutes[i];
  }
  return taken;
}

void Portion::mixIn(const Portion& other) {
  *this += other;
  medium = mixMedia(medium, other.medium, other.volume / volume);
  if (medium.roomViscosity > 0.0) warm(0.0);
}

Portion Portion::scaledTo(double wanted) const {
  Portion scaled = *this;
  scaled.volume = wanted;
  scaled.heat = wanted * (heat / volume);
  for (double& amount : scaled.solutes) amount = wanted * (amount / volume);
  return scaled;
}

void Portion::warm(double joules) {
  heat += joules;
  medium = medium.atRoomTemperature();
  if (heat == 0.0 || medium.viscosity == 0.0) return;
  medium.roomViscosity = medium.viscosity;
  medium.viscosity = viscosityAt(medium.roomViscosity, temperature());
}

}  // namespace decant
