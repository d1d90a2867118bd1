#pragma once

#include <vector>

#include "geometry/primitives.h"
#include "numerics/point_lanes.h"

namespace decant {

/// At each node of one tile of a grid, the sum over the points nearby of a weight times the offset
/// from the point, and then the sum of those weights. Lengths are in cells.
///
/// The weight is a bell that is 1 at its middle. It is a product along the axes, so a point is
/// spread over just 27 nodes, by a quadratic B-spline, and then the nodes are blurred. A node that
/// tiles share gets the same bits in each, if they are given their points in the same order.
class TileField {
 public:
  static constexpr int kNodes = 24;  ///< Along each side.
  /// A point counts if the node nearest to it is at most this far outside the tile.
  static constexpr int kMargin = 2;
  static constexpr int kRow = kNodes + 2 * (kMargin + 1);  ///< The stride along y.

  /// The shape of the bell.
  struct Bell {
    float blur;    ///< What a node takes from each neighbour, beside 1 from itself.
    float volume;  ///< Under it.
  };

  /// Empties it for a new tile, whose first node is `corner`.
  void begin(const glm::ivec3& corner, const Bell& bell);
  /// A point's last lane is its mass.
  void add(const Float4& point);
  /// Follows the last point. Returns the nodes that any has reached.
  [[nodiscard]] Box<glm::ivec3> finish();

  [[nodiscard]] const Float4* at(const glm::ivec3& node) const { return &sums_[indexOf(node)]; }

 private:
  [[nodiscard]] static int indexOf(const glm::ivec3& node) {
    constexpr int kFirst = (kMargin + 1) * (kRow * kRow + kRow + 1);
    return kFirst + (node.z * kRow + node.y) * kRow + node.x;
  }
  void blur(int axis, const Box<glm::ivec3>& box);

  std::vector<Float4> sums_;
  Float4 corner_;
  Float4 scale_;
  float blur_ = 0.0F;
  /// Of the nodes that are nearest to its points. The first is past the second if there are none.
  Float4 least_ = kNodes;
  Float4 most_;
};

}  // namespace decant
