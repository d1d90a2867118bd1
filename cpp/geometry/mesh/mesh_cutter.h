#pragma once

#include <cstdint>
#include <vector>

#include "geometry/mesh/box_tree.h"

namespace decant {

/// What lies under any plane of a closed mesh, by the divergence theorem and exact to rounding.
/// Branches of the tree that are wholly under the plane are summed beforehand, so a cut costs only
/// as much as the triangles near it. It never changes, so threads share it.
class MeshCutter {
 public:
  /// Only the first `count` triangles need to be closed. Any others are left out.
  MeshCutter(const TriangleMesh& mesh, const BoxTree& tree, std::uint32_t count = kNoIndex);

  [[nodiscard]] Cut cutBelow(const Plane& plane) const;

 private:
  struct Facet {
    Corners corners;
    Vec3 area;
  };

  struct Branch {
    Vec3 center;
    Vec3 halfSize;
    std::uint32_t firstFacet;
    std::uint32_t facetCount;
    std::uint32_t next;
    bool isLeaf;
    // Sums over its triangles, each with area vector a and centre c. They are Σa, the diagonal of Σ
    // a cᵀ, and its off-diagonal terms added in pairs (xy, yz, zx). The volume under any plane
    // follows from them.
    Vec3 area{0.0};
    Vec3 squares{0.0};
    Vec3 products{0.0};
  };

  std::vector<Facet> facets_;
  std::vector<Branch> branches_;
};

}  // namespace decant
