#pragma once

#include "meshing/render_mesh.h"
#include "solvers/vessel/drink/wall_film.h"

namespace decant {

/// Appends the film on a cavity's wall, as far as it is above `surface`: a sheet on the wall that
/// faces out, and one inside it that faces in.
void addWallFilm(const ClosedMesh& cavity, const WallFilm& film, const Plane& surface,
                 const Look& look, RenderMesh& out);

}  // namespace decant
