#pragma once

#include "bindings/records.h"
#include "geometry/mesh/triangle_mesh.h"

namespace decant::bindings {

/// From xyz triples, and triples of indices into them.
[[nodiscard]] inline TriangleMesh toMesh(const DoubleView& positions, const IndexView& indices) {
  TriangleMesh mesh;
  mesh.points.resize(positions["length"].as<std::size_t>() / 3);
  mesh.triangles.resize(indices["length"].as<std::size_t>() / 3);
  viewOf<DoubleView, double>(mesh.points).call<void>("set", positions);
  viewOf<IndexView, std::uint32_t>(mesh.triangles).call<void>("set", indices);
  return mesh;
}

}  // namespace decant::bindings
