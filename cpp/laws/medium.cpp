#include "laws/medium.h"

#include <cmath>

namespace decant {
namespace {

/// Each form returns `from` exactly when `to` equals it, so a pure liquid never drifts.
double mixProperty(MediumProperty::Mixing mixing, double from, double to, double share) {
  switch (mixing) {
    case MediumProperty::Mixing::kLogarithm: {
      if (from == to) return from;
      const double least = std::max(from, Medium::kLeastViscosity);
      return least * std::pow(std::max(to, Medium::kLeastViscosity) / least, share);
    }
    case MediumProperty::Mixing::kReciprocal:
      return from / (1.0 + (from / to - 1.0) * share);
    case MediumProperty::Mixing::kValue:
    case MediumProperty::Mixing::kByMass:
      break;
  }
  return from + (to - from) * share;
}

}  // namespace

Medium mixMedia(const Medium& a, const Medium& b, double share) {
  Medium mixed{.name = a.name == b.name ? a.name : Medium::kMixtureName,
               .phase = a.phase,
               .absorption = a.absorption + (b.absorption - a.absorption) * share};
  const double massShare = share * b.density / (a.density + (b.density - a.density) * share);
  // Every hand-over of liquid mixes, so the table is unrolled into straight code.
#pragma clang loop unroll(full)
  for (const auto& [name, member, mixing] : kMediumProperties) {
    mixed.*member = mixProperty(mixing, a.*member, b.*member,
                                mixing == MediumProperty::Mixing::kByMass ? massShare : share);
  }
  if (a.roomViscosity > 0.0 || b.roomViscosity > 0.0) {
    mixed.roomViscosity =
        mixProperty(MediumProperty::Mixing::kLogarithm, a.atRoomTemperature().viscosity,
                    b.atRoomTemperature().viscosity, share);
  }
  return mixed;
}

}  // namespace decant
