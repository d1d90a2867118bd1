#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "geometry/mesh/triangle_mesh.h"

namespace decant {

[[nodiscard]] Box<Vec3> boxRound(std::span<const Vec3> points);

/// A hierarchy of boxes round items, so that a query looks at few of them.
class BoxTree {
 public:
  /// A node's first child follows it, and its second is at the first's `next`.
  struct Node {
    Box<Vec3> box;
    std::uint32_t first = 0;  ///< Of its items, in `items`.
    std::uint32_t count = 0;
    std::uint32_t next = 0;  ///< The node after all that is under this one.

    [[nodiscard]] bool isLeaf() const { return count <= kLeafSize; }
  };

  static constexpr std::uint32_t kLeafSize = 4;
  static constexpr std::uint32_t kMostDepth = 64;

  using BoxOf = std::function<Box<Vec3>(std::uint32_t item)>;

  static Task<BoxTree> over(std::size_t count, BoxOf boxOf);
  /// Its items are the mesh's triangles.
  static Task<BoxTree> over(const TriangleMesh& mesh);

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] std::span<const std::uint32_t> itemsOf(const Node& node) const {
    return {items_.data() + node.first, node.count};
  }

  /// `visitLeast` by the squared distance from a point.
  void visitNear(const Vec3& point, const double& squaredLimit, const auto& visit) const {
    visitLeast([&point](const Box<Vec3>& box) { return box.squaredDistanceTo(point); },
               squaredLimit, visit);
  }

  /// Calls `visit(item)` for the boxes of least `rankOf(box)` first, while that is under `limit`.
  /// `visit` may lower the limit.
  void visitLeast(const auto& rankOf, const double& limit, const auto& visit) const {
    struct Pending {
      std::uint32_t node;
      double rank;
    };
    const auto pending = [&](std::uint32_t node) {
      return Pending{node, rankOf(nodes_[node].box)};
    };
    std::array<Pending, kMostDepth + 1> stack;  // NOLINT(*-member-init): written before it is read.
    std::size_t size = 0;
    if (!nodes_.empty()) stack[size++] = pending(0);
    while (size > 0) {
      const auto [at, rank] = stack[--size];
      if (rank >= limit) continue;
      if (nodes_[at].isLeaf()) {
        for (const std::uint32_t item : itemsOf(nodes_[at])) visit(item);
        continue;
      }
      Pending near = pending(at + 1);
      Pending far = pending(nodes_[at + 1].next);
      if (far.rank < near.rank) std::swap(near, far);
      stack[size++] = far;
      stack[size++] = near;
    }
  }

 private:
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> items_;
};

}  // namespace decant
