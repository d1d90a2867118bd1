#include "meshing/surface/drink_looks.h"

#include <algorithm>
#include <cstddef>

#include "solvers/vessel/hydrostatics.h"

namespace decant {
namespace {

// Foam that is thinner than this is a scatter of bubbles, and is drawn on the surface. m.
constexpr double kFlatFoam = 1.5e-3;

bool isSettling(const Vessel& vessel) {
  constexpr double kUnseenSinking = 1e-4;  // m/s
  constexpr double kFullMist = 1e-3;       // kg/m²
  const Drink& drink = vessel.drink();
  return drink.isAging &&
         (drink.foam.height > kUnseenSinking * vessel.foamLife() || drink.emulsion > 0.0 ||
          drink.air > 0.0 || drink.film.volume > 0.0 || (drink.dew > 0.0 && drink.dew < kFullMist));
}

}  // namespace

double drawnHead(const Vessel& vessel, double height) {
  return vessel.drink().foam.volume * (1.0 - square(kFlatFoam / std::max(height, kFlatFoam)));
}

DrawnLayer describeLayer(const Portion& liquid, const Look& look, double level) {
  return {.volume = liquid.volume,
          .level = level,
          .look = look,
          .density = liquid.medium.density,
          .viscosity = liquid.medium.viscosity,
          .surfaceTension = liquid.medium.surfaceTension,
          .liveliness = liveliness(liquid.medium),
          .fizz = liquid.medium.fizz,
          .foamLife = liquid.medium.foamLife};
}

DrawnSurface describeSurface(const Vessel& vessel, double area, double foam) {
  const VesselState& state = vessel.state();
  const std::span<const Mouth> mouths = vessel.shape().mouths();
  const auto vent = std::ranges::find_if(
      mouths, [&](const Mouth& mouth) { return !state.closed || !mouth.hasLid; });
  // What comes in under another vessel's liquid brings no air with it.
  const double freshness =
      state.bath.covers(state.inflowPoint) ? 0.0 : state.activity.inflowFreshness();
  return {.area = area,
          .openArea = vessel.openArea(),
          .splash = state.inflowPoint,
          .ruffling = freshness * liveliness(vessel.layers().top().medium),
          .glugs = state.glugs.count,
          .glugVolume = state.glugs.volume,
          .glugPoint = state.glugs.point,
          .head = foam,
          .air = state.drink.air,
          .airTurbidity = kTurbidityOfAir * state.drink.air,
          .dew = state.drink.dew,
          .vapor = state.drink.vapor,
          .vent = vent != mouths.end() ? vent->center : Vec3{0.0},
          .isSettling = isSettling(vessel)};
}

Look lookIn(const Vessel& vessel, const Portion& liquid, Dyes dyes) {
  const Look own = lookOf(liquid, dyes);
  const double emulsion = vessel.drink().emulsion;
  if (emulsion == 0.0) return own.aerated(vessel.drink().air);
  Look shaken = lookOf(vessel.layers().meanMedium(), vessel.layers().total(), dyes);
  shaken.turbidity += static_cast<float>(kEmulsionTurbidity);
  // Light comes back out of a cloud after a short way.
  shaken.colorDepth = std::min(shaken.colorDepth, static_cast<float>(5.0 / kEmulsionTurbidity));
  Look cloudy = own.toward(shaken, static_cast<float>(emulsion));
  cloudy.colorDepth = 1.0F / glm::mix(1.0F / own.colorDepth, 1.0F / shaken.colorDepth,
                                      static_cast<float>(emulsion));
  return cloudy.aerated(vessel.drink().air);
}

void describeStrata(const Vessel& vessel, Dyes dyes, RenderMesh& out) {
  const std::span<const Portion> strata = vessel.strata();
  double top = vessel.state().surface.height;
  for (std::size_t i = 0; i < strata.size(); ++i) {
    top = vessel.shape().surfaceFor(bulkUpToStratum(vessel, i), out.up, top).height;
    out.strata.push_back({.top = top, .look = lookIn(vessel, strata[i], dyes)});
  }
}

void paintStrata(const Vessel& vessel, std::uint32_t phase, RenderMesh& out) {
  if (out.strata.empty()) return;
  const std::span<const Portion> strata = vessel.strata();
  for (std::size_t v = out.tints.size(); v < out.positions.size(); ++v) {
    const double height = glm::dot(out.up, Vec3{out.positions[v]});
    std::size_t found = 0;
    for (std::size_t i = 0; i < strata.size(); ++i) {
      if (strata[i].medium.phase != phase) continue;
      found = i;
      if (out.strata[i].top >= height) break;
    }
    out.paintUpTo(v + 1, out.strata[found].look, 0.0F);
  }
}

}  // namespace decant
