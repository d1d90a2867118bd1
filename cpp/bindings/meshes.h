#pragma once

#include "bindings/records.h"
#include "geometry/mesh/triangle_mesh.h"

namespace decant::bindings {

/// From xyz triples.
[[nodiscard]] inline std::vector<Vec3> toPoints(const DoubleView& positions) {
  std::vector<Vec3> points(positions["length"].as<std::size_t>() / 3);
  viewOf<DoubleView, double>(points).call<void>("set", positions);
  return points;
}

/// From xyz triples, and triples of indices into them. They must not change until it ends.
inline Task<TriangleMesh> toMesh(DoubleView positions, IndexView indices) {
  TriangleMesh mesh;
  co_await lengthen(mesh.points, positions["length"].as<std::size_t>() / 3);
  viewOf<DoubleView, double>(mesh.points).call<void>("set", positions);
  co_await lengthen(mesh.triangles, indices["length"].as<std::size_t>() / 3);
  viewOf<IndexView, std::uint32_t>(mesh.triangles).call<void>("set", indices);
  co_return mesh;
}

}  // namespace decant::bindings
