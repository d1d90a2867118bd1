#pragma once

#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// The lining that a mesh of a cavity's own surface stands for: its largest piece, wound to face
/// out, with its cracks closed. Empty if it encloses nothing.
Task<TriangleMesh> liningOfSheet(const TriangleMesh& sheet);

/// Opens a closed lining at every top that faces up and ends at a crease all round. False if it
/// has none.
Task<bool> openFlatTops(TriangleMesh& lining);

/// Opens a closed lining by taking out the triangles round its highest point.
void openSummit(TriangleMesh& lining);

/// Closes the openings that are too narrow to be meant.
void closeCracks(TriangleMesh& lining, double widest);

}  // namespace decant
