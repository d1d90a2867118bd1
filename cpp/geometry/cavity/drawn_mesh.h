#pragma once

#include "geometry/closed_mesh.h"

namespace decant {

/// A lining closed across its mouths, with normals that are smooth but for its creases.
[[nodiscard]] ClosedMesh drawnMesh(const TriangleMesh& lining);

}  // namespace decant
