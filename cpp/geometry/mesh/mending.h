#pragma once

#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// Gaps narrower than this share of a model's size are cracks, and not meant.
inline constexpr double kWidestCrack = 4e-3;

/// A model as its artist sees it: split seams joined, repeated faces dropped, and cracks and
/// T-junctions closed. Winding is left as it is.
Task<TriangleMesh> mended(TriangleMesh mesh);

}  // namespace decant
