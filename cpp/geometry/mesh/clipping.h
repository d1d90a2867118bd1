#pragma once

#include <cstdint>

#include "geometry/mesh/mesh_collider.h"

namespace decant {

struct Clipped {
  TriangleMesh mesh;           ///< It keeps the points that it no longer uses.
  std::uint32_t firstCut = 0;  ///< The points from this one on lie on the solid's surface.
};

/// The part of a mesh that is outside a solid. The cut follows the solid in steps of at most
/// `stride`, however coarse the mesh is, and a manifold mesh stays one.
Task<Clipped> outsideOf(const MeshCollider& solid, TriangleMesh mesh, double stride);

}  // namespace decant
