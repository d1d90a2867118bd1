#pragma once

#include <cstdint>

#include "meshing/render_mesh.h"
#include "solvers/vessel/vessel.h"

// How the liquid in a vessel looks from place to place.

namespace decant {

/// Of one of its layers or strata. Phases that are shaken together all look like their mean.
[[nodiscard]] Look lookIn(const Vessel& vessel, const Portion& liquid, Dyes dyes);

/// The volume that is drawn for its foam, which is `height` metres deep. m³.
[[nodiscard]] double drawnHead(const Vessel& vessel, double height);

/// All but its vertices and triangles.
[[nodiscard]] DrawnLayer describeLayer(const Portion& liquid, const Look& look, double level);

/// With `foam` metres of head on it.
[[nodiscard]] DrawnSurface describeSurface(const Vessel& vessel, double area, double foam);

/// Fills `out.strata`. It needs `out.up`.
void describeStrata(const Vessel& vessel, Dyes dyes, RenderMesh& out);

/// Gives each vertex that has no look yet that of the stratum of this phase at its height, if any
/// have been described.
void paintStrata(const Vessel& vessel, std::uint32_t phase, RenderMesh& out);

}  // namespace decant
