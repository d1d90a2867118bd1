#pragma once

#include <optional>

#include "geometry/mesh/mesh_collider.h"

// Cavities that are found on a lattice, for models whose own triangles do not line one. Each is
// returned as a sheet that is open at a level mouth. The sheet is empty if there is no cavity.

namespace decant {

/// The largest pool that rain would leave in a model, however its parts overlap.
Task<TriangleMesh> carvePool(const MeshCollider& model);

/// The inside of a model that is hollowed out to a wall of `thickness`, and cut open at its top or
/// at `mouthHeight`. Whatever was modelled inside it is passed over.
Task<TriangleMesh> carveHollow(const MeshCollider& model, double thickness,
                               std::optional<double> mouthHeight);

}  // namespace decant
