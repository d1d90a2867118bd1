#pragma once

#include <cstddef>

#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// A manifold mesh with at most `mostTriangles`, if that many can keep its topology.
///
/// Edges collapse in the order of their quadric error (Garland and Heckbert 1997), each onto one of
/// its ends, so every vertex that is left is one of the mesh's own. Rims stay rims, and no passage
/// closes.
Task<TriangleMesh> simplified(TriangleMesh mesh, std::size_t mostTriangles);

}  // namespace decant
