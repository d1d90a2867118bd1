#include "geometry/mesh/mesh_cutter.h"

#include <algorithm>

namespace decant {
namespace {

// Testing a box costs about as much as cutting a triangle, so small branches are cut whole.
constexpr std::uint32_t kFacetsInLeaf = 8;

Vec3 cycled(const Vec3& v) { return {v.y, v.z, v.x}; }

}  // namespace

MeshCutter::MeshCutter(const TriangleMesh& mesh, const BoxTree& tree, std::uint32_t count) {
  if (tree.nodes().empty()) return;
  facets_.reserve(mesh.size());
  branches_.reserve(tree.nodes().size());
  for (const std::uint32_t t : tree.itemsOf(tree.nodes().front())) {
    const Corners corners = mesh.corners(t);
    facets_.push_back({.corners = corners, .area = t < count ? areaOf(corners) : Vec3{0.0}});
  }
  for (const BoxTree::Node& node : tree.nodes()) {
    Branch branch{.center = 0.5 * (node.box.low + node.box.high),
                  .halfSize = 0.5 * (node.box.high - node.box.low),
                  .firstFacet = node.first,
                  .facetCount = node.count,
                  .next = node.next,
                  .isLeaf = node.count <= kFacetsInLeaf};
    for (const auto& [corners, area] : std::span(facets_).subspan(node.first, node.count)) {
      const Vec3 center = centerOf(corners);
      branch.area += area;
      branch.squares += area * center;
      branch.products += area * cycled(center) + cycled(area) * center;
    }
    branches_.push_back(branch);
  }
}

Cut MeshCutter::cutBelow(const Plane& plane) const {
  // As in MeshSlicer: the volume is the sum of each triangle's shadow times its mean depth.
  const Vec3 up = plane.up;
  const Vec3 reach = glm::abs(up);
  Cut cut;
  const auto addFacet = [&](const Facet& facet) {
    const double a = -plane.depthOf(facet.corners[0]);
    const double b = -plane.depthOf(facet.corners[1]);
    const double c = -plane.depthOf(facet.corners[2]);
    const double low = leastOf({a, b, c});
    if (low >= 0.0) return;
    const double high = greatestOf({a, b, c});
    const double middle = std::max(std::min(a, b), std::min(std::max(a, b), c));
    double wetShare = 1.0;
    double heights = a + b + c;
    if (middle >= 0.0) {
      wetShare = low * low / ((high - low) * (middle - low));
      heights = wetShare * low;
    } else if (high > 0.0) {
      const double dryShare = high * high / ((high - low) * (high - middle));
      wetShare -= dryShare;
      heights -= dryShare * high;
    }
    const double shadow = glm::dot(facet.area, up);
    cut.volume += shadow * heights * (1.0 / 3.0);
    cut.area -= shadow * wetShare;
  };

  for (std::uint32_t at = 0; at < branches_.size();) {
    const Branch& branch = branches_[at];
    const double depth = plane.depthOf(branch.center);
    const double spread = glm::dot(reach, branch.halfSize);
    const bool isCut = std::abs(depth) <= spread;
    at = isCut && !branch.isLeaf ? at + 1 : branch.next;
    if (depth > spread) {
      const double shadow = glm::dot(branch.area, up);
      cut.volume +=
          glm::dot(up, branch.squares * up + branch.products * cycled(up)) - shadow * plane.height;
      cut.area -= shadow;
    } else if (isCut && branch.isLeaf) {
      for (std::uint32_t i = 0; i < branch.facetCount; ++i)
        addFacet(facets_[branch.firstFacet + i]);
    }
  }
  return {.volume = std::max(cut.volume, 0.0), .area = std::max(cut.area, 0.0)};
}

}  // namespace decant
