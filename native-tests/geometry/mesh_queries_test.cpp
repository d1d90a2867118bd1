// What a mesh answers through its trees and clusters, against every triangle taken in turn.

#include <gtest/gtest.h>

#include "geometry/mesh/mesh_collider.h"
#include "geometry/mesh_slicer.h"
#include "geometry/revolved/revolved_shape.h"
#include "numerics/outline.h"
#include "support/shapes.h"

namespace decant {
namespace {

/// Triangles of every size and slimness, within a unit or so of `center`.
TriangleMesh scatteredTriangles(Random& random, const Vec3& center, double unit) {
  TriangleMesh mesh;
  for (std::uint32_t first = 0; first < 3 * 150; first += 3) {
    const Vec3 corner = center + random.direction() * random.between(0.0, unit);
    const Vec3 side = random.direction() * (unit * std::pow(10.0, random.between(-2.0, 0.0)));
    const Vec3 width = random.direction() * (unit * std::pow(10.0, random.between(-10.0, 0.0)));
    mesh.points.insert(mesh.points.end(), {corner, corner + side, corner + 0.5 * side + width});
    mesh.triangles.push_back({first, first + 1, first + 2});
  }
  return mesh;
}

TEST(WideTree, PassesOnEveryTriangleThatAPathCrosses) {
  Random random(11);
  for (const double unit : {1e-3, 1.0, 1e3}) {
    const Vec3 center{1000.0 * unit, 0.0, 0.0};
    const TriangleMesh mesh = scatteredTriangles(random, center, unit);
    const BoxTree boxes = BoxTree::over(mesh).finish();
    const WideTree tree =
        WideTree::over(mesh, boxes, {.center = center, .radius = 3.0 * unit}).finish();
    std::size_t passed = 0;
    for (std::uint32_t t = 0; t < mesh.size(); ++t) {
      // Through a corner, which is as near to missing as a path can come.
      const Vec3 corner = mesh.corners(t)[t % 3];
      const Vec3 way = random.direction() * (unit * std::pow(10.0, random.between(-6.0, 2.0)));
      bool isFound = false;
      tree.visitAlong(corner - way, corner + 0.3 * way, 1.0, [&](std::uint32_t found) {
        isFound = isFound || found == t;
        ++passed;
      });
      ASSERT_TRUE(isFound) << t;
    }
    EXPECT_LT(passed, 10 * mesh.size());
  }
}

TEST(WideTree, FindsTheNearestTriangle) {
  Random random(12);
  const Vec3 center{0.0, 500.0, 0.0};
  const TriangleMesh mesh = scatteredTriangles(random, center, 1.0);
  const MeshCollider all({.mesh = mesh});
  std::vector<MeshCollider> singles;
  for (std::uint32_t t = 0; t < mesh.size(); ++t) {
    const auto [a, b, c] = mesh.corners(t);
    singles.emplace_back(Barrier{.mesh = {.points = {a, b, c}, .triangles = {{0, 1, 2}}}});
  }
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3 point = center + random.direction() * std::pow(10.0, random.between(-1.0, 1.5));
    double least = kInfinity;
    for (const MeshCollider& one : singles) least = std::min(least, one.proximity(point).distance);
    ASSERT_EQ(all.proximity(point).distance, least);
  }
}

TEST(MeshSlicer, MeasuresACutAsItsLoopsAndItsLatheDo) {
  Random random(13);
  MeshSlicer slicer;
  Loops loops;
  for (const Profile& profile : assortedProfiles()) {
    const RevolvedShape shape(profile);
    for (int trial = 0; trial < 20; ++trial) {
      const Vec3 up = trial == 0 ? kUnitY : random.direction();
      const double volume = random.between(0.05, 0.9) * shape.volume();
      const auto level = static_cast<float>(shape.surfaceFor(volume, up, 0.0).height);
      slicer.orient(shape.mesh(), up);
      const Cut cut = slicer.cutBelow(level);
      // The mesh lies inside the lathe, and lacks no more under the level than it does in all.
      const double lacking = shape.volume() - shape.mesh().volume();
      ASSERT_NEAR(cut.volume, volume - 0.5 * lacking, 0.5 * lacking + 1e-5 * volume);

      // Both are sums of a few hundred floats.
      slicer.findLoops(level, loops);
      const OutlineMeasures outline = measureOutline(loops, up);
      ASSERT_NEAR(cut.area, outline.area, 1e-4 * outline.area);
      ASSERT_NEAR(slicer.perimeterAt(level), outline.perimeter, 1e-4 * outline.perimeter);
    }
  }
}

}  // namespace
}  // namespace decant
