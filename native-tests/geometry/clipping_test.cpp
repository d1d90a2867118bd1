#include "geometry/mesh/clipping.h"

#include <gtest/gtest.h>

#include <glm/ext/quaternion_trigonometric.hpp>

#include "geometry/mesh/bulk.h"
#include "support/meshes.h"
#include "support/shapes.h"

namespace decant {
namespace {

TriangleMesh block() { return squareLoft({{1.0, -1.0}, {1.0, 1.0}}, true); }

TEST(Clipping, CutsTheSectionOfASolidOutOfTwoTriangles) {
  const MeshCollider solid(Barrier::solid(block()));
  constexpr double kStride = 0.1;
  Random random(4);
  for (int trial = 0; trial < 20; ++trial) {
    // A level square of side 10, turned and shifted, that the block stands through.
    const Pose pose{.position = 0.9 * random.direction(),
                    .rotation = glm::angleAxis(random.between(0.0, kPi), kUnitY)};
    TriangleMesh sheet = squareLoft({{5.0, 0.0}}, false);
    for (Vec3& point : sheet.points) point = pose.toWorld(point);

    const TriangleMesh rest = outsideOf(solid, sheet, kStride).finish().mesh;
    double area = 0.0;
    for (std::size_t t = 0; t < rest.size(); ++t) area += glm::length(areaOf(rest.corners(t)));
    // Each of the four corners may be cut across by one stride.
    EXPECT_NEAR(area, 100.0 - 4.0, 4.0 * 0.5 * square(kStride)) << "trial " << trial;
  }
}

TEST(Bulk, CountsACupWithItsCavityAsItDoesASolid) {
  const TriangleMesh cup = squareLoft({{1.0, -1.0}, {1.0, 1.0}, {0.9, 1.0}, {0.9, -0.9}}, true);
  // It is measured on a coarse grid.
  for (const TriangleMesh& mesh : {block(), cup})
    EXPECT_NEAR(bulkOf(mesh).finish(), 8.0, 0.1 * 8.0);
}

}  // namespace
}  // namespace decant
