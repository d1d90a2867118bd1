#pragma once

#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// Whether a cavity is so small beside its model that it is unlikely to be the one that was meant:
/// the dent in a sealed top, the space over a false floor, or the belly of a mug on its side.
/// `capacity` is what it holds upright, and `foundLid` is what was taken off the model without
/// being named.
Task<bool> isMereDent(const TriangleMesh& lining, double capacity, const TriangleMesh& model,
                      const TriangleMesh& foundLid);

}  // namespace decant
