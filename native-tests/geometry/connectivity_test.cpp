#include "geometry/mesh/connectivity.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/split_mix.h"
#include "geometry/mesh/mesh_collider.h"

namespace decant {
namespace {

TEST(Connectivity, FindsTheEdgesOfAnyTrianglesAsAMapDoes) {
  // Every third triangle has vertex 0, so that one run is long. Edges have up to many triangles.
  constexpr std::uint32_t kPoints = 90;
  TriangleMesh mesh{.points = std::vector<Vec3>(kPoints)};
  SplitMix random(1);
  const auto pick = [&] { return static_cast<std::uint32_t>(random.next() % kPoints); };
  while (mesh.size() < 900) {
    const Triangle t{mesh.size() % 3 == 0 ? 0 : pick(), pick(), pick()};
    if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) mesh.triangles.push_back(t);
  }
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> edges;
  for (std::uint32_t corner = 0; corner < 3 * mesh.size(); ++corner) {
    const Edge edge(mesh, corner);
    edges[std::minmax(edge.from, edge.to)].push_back(corner);
  }
  std::vector<std::vector<std::uint32_t>> expected;
  std::vector<std::uint32_t> open;
  for (const auto& [ends, corners] : edges) {
    expected.push_back(corners);
    if (corners.size() == 1) open.push_back(corners.front());
  }

  std::vector<std::vector<std::uint32_t>> found;
  forEachEdge(mesh, [&](auto edge) { found.emplace_back(edge.begin(), edge.end()); }).finish();
  EXPECT_EQ(found, expected);
  EXPECT_EQ(openCorners(mesh), open);
}

TEST(BoxTree, ServesTrianglesThatCrowdTowardsAPoint) {
  // Each level is half as high as the last, so every cut at a middle parts off only one of them.
  constexpr int kLevels = 100;
  TriangleMesh mesh;
  for (int level = kLevels; level-- > 0;) {
    const double y = std::ldexp(1.0, -level);
    for (int copy = 0; copy < 6; ++copy) {
      mesh.triangles.push_back(
          {mesh.addPoint({-y, y, -y}), mesh.addPoint({y, y, -y}), mesh.addPoint({0.0, y, y})});
    }
  }
  const MeshCollider levels({.mesh = mesh});
  EXPECT_NEAR(levels.cast({0.0, 2.0, 0.0}, {0.0, -2.0, 0.0}).fraction, 0.25, 1e-12);
  EXPECT_NEAR(levels.cast({0.0, -2.0, 0.0}, {0.0, 2.0, 0.0}).fraction, 0.5, 1e-12);
  EXPECT_NEAR(levels.nearest({0.0, -1.0, 0.0}).point.y, 0.0, 1e-12);
  EXPECT_EQ(levels.leastAlong(kUnitY), std::ldexp(1.0, 1 - kLevels));
}

}  // namespace
}  // namespace decant
