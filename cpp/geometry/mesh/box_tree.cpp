#include "geometry/mesh/box_tree.h"

#include <algorithm>

namespace decant {
namespace {

std::vector<Box<Vec3>> boxesOf(const TriangleMesh& mesh) {
  std::vector<Box<Vec3>> boxes(mesh.size());
  for (std::size_t t = 0; t < boxes.size(); ++t) {
    for (const Vec3& corner : mesh.corners(t)) boxes[t].include(corner);
  }
  return boxes;
}

}  // namespace

BoxTree::BoxTree(const TriangleMesh& mesh) : BoxTree(boxesOf(mesh)) {}

BoxTree::BoxTree(std::span<const Box<Vec3>> boxes) {
  if (boxes.empty()) return;
  std::vector<Center> centers(boxes.size());
  for (std::uint32_t item = 0; item < boxes.size(); ++item) {
    centers[item] = {.point = 0.5 * (boxes[item].low + boxes[item].high), .item = item};
  }
  split(boxes, centers);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the count.
void BoxTree::split(std::span<const Box<Vec3>> boxes, std::span<Center> centers) {
  const std::size_t at = nodes_.size();
  Node node{.first = static_cast<std::uint32_t>(items_.size()),
            .count = static_cast<std::uint32_t>(centers.size())};
  nodes_.push_back(node);
  const auto include = [&node](const Box<Vec3>& box) {
    node.box.include(box.low);
    node.box.include(box.high);
  };
  if (node.isLeaf()) {
    for (const Center& center : centers) {
      items_.push_back(center.item);
      include(boxes[center.item]);
    }
  } else {
    Box<Vec3f> spread;
    for (const Center& center : centers) spread.include(center.point);
    const Vec3f size = spread.high - spread.low;
    int axis = size.y > size.x ? 1 : 0;
    if (size.z > size[axis]) axis = 2;
    const std::size_t half = centers.size() / 2;
    std::ranges::nth_element(centers, centers.subspan(half).begin(), {},
                             [axis](const Center& center) { return center.point[axis]; });
    for (const std::span<Center> part : {centers.first(half), centers.subspan(half)}) {
      const std::size_t child = nodes_.size();
      split(boxes, part);
      include(nodes_[child].box);
    }
  }
  node.next = static_cast<std::uint32_t>(nodes_.size());
  nodes_[at] = node;
}

}  // namespace decant
