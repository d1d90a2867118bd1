#include "geometry/mesh/bulk.h"

#include <algorithm>
#include <glm/ext/vector_int3.hpp>

#include "geometry/mesh/mesh_collider.h"

namespace decant {

Task<double> bulkOf(const TriangleMesh& mesh) {
  constexpr int kCells = 32;
  if (mesh.size() == 0) co_return 0.0;
  const MeshCollider model = co_await MeshCollider::of({.mesh = mesh});
  const Box<Vec3> box = mesh.box();
  const Vec3 cell = (box.high - box.low) / static_cast<double>(kCells);

  // A ray is cast from either end of each row of cells. What it passes is open on that side.
  std::vector<std::uint8_t> openSides(std::size_t{kCells} * kCells * kCells, 0);
  for (int way = 0; way < 6; ++way) {
    const int axis = way / 2;
    const int stride = way % 2 == 0 ? 1 : -1;
    const auto castAlong = [&](int row) {
      glm::ivec3 at{stride > 0 ? -1 : kCells};
      at[(axis + 1) % 3] = row % kCells;
      at[(axis + 2) % 3] = row / kCells;
      const Vec3 from = box.low + (Vec3{at} + 0.5) * cell;
      Vec3 to = from;
      to[axis] += stride * (kCells + 1) * cell[axis];
      const auto passed = static_cast<int>((kCells + 1) * model.cast(from, to).fraction);
      for (int i = 0; i < std::min(passed, kCells); ++i) {
        at[axis] += stride;
        ++openSides[at.x + kCells * (at.y + kCells * at.z)];
      }
    };
    co_await forEach(std::size_t{kCells} * kCells, castAlong, kHeavyStride);
  }
  const auto count = std::ranges::count_if(openSides, [](std::uint8_t open) { return open <= 1; });
  co_return static_cast<double>(count) * cell.x* cell.y* cell.z;
}

}  // namespace decant
