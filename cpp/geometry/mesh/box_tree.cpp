#include "geometry/mesh/box_tree.h"

#include <algorithm>

#include "base/lanes.h"

namespace decant {
namespace {

/// The middle of an item's box, and then its index, which a float holds exactly up to 16 million.
using Center = std::array<float, kLaneCount>;

/// A box that grows without a branch, which scalar comparisons would take and often mispredict.
struct LaneBox {
  Double4 low = kInfinity;
  Double4 high = -kInfinity;

  void include(const Vec3& least, const Vec3& greatest) {
    low = min(low, Double4{least.x, least.y, least.z, least.z});
    high = max(high, Double4{greatest.x, greatest.y, greatest.z, greatest.z});
  }
  [[nodiscard]] Box<Vec3> box() const {
    return {.low = {low[0], low[1], low[2]}, .high = {high[0], high[1], high[2]}};
  }
};

/// Cuts the box round some centres in two across its longest side, and returns how many of them
/// now come first. That is all or none if they are all in one place.
[[gnu::noinline]] std::uint32_t divide(std::span<Center> centers) {
  Float4 low = Float4::load(centers.front().data());
  Float4 high = low;
  for (const Center& center : centers) {
    low = min(low, Float4::load(center.data()));
    high = max(high, Float4::load(center.data()));
  }
  const Float4 size = high - low;
  std::size_t axis = size[1] > size[0] ? 1 : 0;
  if (size[2] > size[axis]) axis = 2;
  const float middle = low[axis] + 0.5F * size[axis];
  std::uint32_t count = 0;
  // Every centre is swapped, which is quicker than a branch that cannot be foreseen.
  for (Center& center : centers) {
    const bool isBefore = center[axis] < middle;
    std::swap(center, centers[count]);
    count += isBefore ? 1 : 0;
  }
  return count;
}

}  // namespace

Box<Vec3> boxRound(std::span<const Vec3> points) {
  LaneBox all;
  for (const Vec3& point : points) all.include(point, point);
  return all.box();
}

Task<BoxTree> BoxTree::over(const TriangleMesh& mesh) {
  return over(mesh.size(), [&mesh](std::uint32_t t) { return boxRound(mesh.corners(t)); });
}

[[clang::minsize]] Task<BoxTree> BoxTree::over(std::size_t count, BoxOf boxOf) {
  BoxTree tree;
  if (count == 0) co_return tree;
  std::vector<Center> centers;
  co_await lengthen(centers, count);
  const Vec3 origin = boxOf(0).low;
  co_await forEach(count, [&](std::uint32_t item) {
    const auto [low, high] = boxOf(item);
    const Vec3f center = 0.5 * (low + high) - origin;
    centers[item] = {center.x, center.y, center.z, static_cast<float>(item)};
  });

  struct Branch {
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t depth;
  };
  std::vector<Branch> branches;
  branches.reserve(count);
  std::array<Branch, kMostDepth + 1> waiting{{{.count = static_cast<std::uint32_t>(count)}}};
  for (std::size_t size = 1, work = 0; size > 0;) {
    const Branch branch = waiting[--size];
    branches.push_back(branch);
    if (branch.count <= kLeafSize) continue;
    // From half of the greatest depth on, each branch is halved, so none goes past that depth.
    std::uint32_t before = divide(std::span(centers).subspan(branch.first, branch.count));
    if (before % branch.count == 0 || branch.depth >= kMostDepth / 2) before = branch.count / 2;
    waiting[size++] = {
        .first = branch.first + before, .count = branch.count - before, .depth = branch.depth + 1};
    waiting[size++] = {.first = branch.first, .count = before, .depth = branch.depth + 1};
    work += branch.count;
    if (work < std::size_t{8} * kLightStride) continue;
    work = 0;
    co_await Pause{};
  }

  co_await lengthen(tree.items_, count);
  co_await lengthen(tree.nodes_, branches.size());
  // From the last node back, so that children are ready before their parent.
  co_await forEach(branches.size(), [&](std::uint32_t done) {
    const auto at = static_cast<std::uint32_t>(branches.size() - 1 - done);
    Node node{.first = branches[at].first, .count = branches[at].count, .next = at + 1};
    const bool isLeaf = node.isLeaf();
    LaneBox all;
    for (std::uint32_t i = 0; i < (isLeaf ? node.count : 2); ++i) {
      Box<Vec3> box;
      if (isLeaf) {
        const auto item = static_cast<std::uint32_t>(centers[node.first + i].back());
        tree.items_[node.first + i] = item;
        box = boxOf(item);
      } else {
        box = tree.nodes_[node.next].box;
        node.next = tree.nodes_[node.next].next;
      }
      all.include(box.low, box.high);
    }
    node.box = all.box();
    tree.nodes_[at] = node;
  });
  co_return tree;
}

}  // namespace decant
