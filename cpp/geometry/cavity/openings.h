#pragma once

#include "geometry/cavity/vessel_model.h"

namespace decant {

/// Fills in a model's `openings` and `lid` from its lining and wall. The lid's triangles shut the
/// mouths that they cover, or else the nearest. With no triangles, every mouth can be shut.
Task<> fitOpenings(VesselModel& model, const TriangleMesh& lid);

/// The triangles of a mesh that neither reach into a lining's cavity nor lie over its mouth.
Task<TriangleMesh> clearOfCavity(TriangleMesh mesh, const TriangleMesh& lining);

}  // namespace decant
