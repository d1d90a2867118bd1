#include "meshing/surface/drink_looks.h"

#include <algorithm>
#include <cstddef>

#include "solvers/vessel/hydrostatics.h"

namespace decant {

Look lookIn(const Vessel& vessel, const Portion& liquid, Dyes dyes) {
  const Look own = lookOf(liquid, dyes);
  const double emulsion = vessel.drink().emulsion;
  if (emulsion == 0.0) return own;
  Look shaken = lookOf(vessel.layers().meanMedium(), vessel.layers().total(), dyes);
  shaken.turbidity += static_cast<float>(kEmulsionTurbidity);
  // Light comes back out of a cloud after a short way.
  shaken.colorDepth = std::min(shaken.colorDepth, static_cast<float>(5.0 / kEmulsionTurbidity));
  Look cloudy = own.toward(shaken, static_cast<float>(emulsion));
  cloudy.colorDepth = 1.0F / glm::mix(1.0F / own.colorDepth, 1.0F / shaken.colorDepth,
                                      static_cast<float>(emulsion));
  return cloudy;
}

void describeStrata(const Vessel& vessel, Dyes dyes, RenderMesh& out) {
  const std::span<const Portion> strata = vessel.strata();
  if (strata.size() == vessel.layers().size()) return;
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
