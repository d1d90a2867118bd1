#pragma once

#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// Roughly the volume that a model takes up: all that it walls in on at least five of six sides.
/// That counts its solids, the inside of a bare skin, and a cavity that opens any way.
Task<double> bulkOf(const TriangleMesh& mesh);

}  // namespace decant
