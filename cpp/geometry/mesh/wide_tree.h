#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/vector_lanes.h"
#include "geometry/mesh/box_tree.h"

namespace decant {

/// A mesh's `BoxTree` with four children to a node, which are tested at once (Dammertz, Hanika and
/// Keller 2008). It works in floats, so it only sifts: it passes every triangle that could be the
/// answer, and few others, to an exact test.
class WideTree {
 public:
  /// `bounds` holds the mesh.
  static Task<WideTree> over(const TriangleMesh& mesh, const BoxTree& tree, Sphere bounds);

  /// Calls `visit(triangle)` for those that a straight path may cross within the first `share` of
  /// its length. `visit` may lower the share.
  void visitAlong(const Vec3& from, const Vec3& to, const double& share, const auto& visit) const {
    if (branches_.empty() ||
        !box_.overlaps({.low = glm::min(from, to), .high = glm::max(from, to)}))
      return;
    const Path path(from - bounds_.center, to - bounds_.center, bounds_.radius);
    std::array<std::uint32_t, kMostPending> stack;  // NOLINT(*-member-init): written before read.
    stack[0] = 0;
    for (std::size_t size = 1; size > 0;) {
      const std::uint32_t at = stack[--size];
      if (at >= kFirstLeaf) {
        const Leaf& leaf = leaves_[at - kFirstLeaf];
        forLanes(path.crossedIn(leaf), [&](int lane) { visit(leaf.triangles[lane]); });
        continue;
      }
      const Branch& branch = branches_[at];
      forLanes(path.enteredIn(branch, static_cast<float>(share)),
               [&](int lane) { stack[size++] = branch.children[lane]; });
    }
  }

  /// Calls `visit(triangle)` for those that may be within `reach` of a point, roughly the nearest
  /// first. `visit` may lower the reach.
  void visitNear(const Vec3& point, const double& reach, const auto& visit) const {
    if (branches_.empty()) return;
    const Vec3x4 place = Vec3x4::all(point - bounds_.center);
    const double slack = kSlack * (bounds_.radius + greatestOf(glm::abs(point - bounds_.center)));
    const auto squaredLimit = [&] { return static_cast<float>(square(reach + slack)); };
    struct Pending {
      std::uint32_t node;
      float squaredGap;
    };
    std::array<Pending, kMostPending> stack;  // NOLINT(*-member-init): written before it is read.
    stack[0] = {.node = 0, .squaredGap = 0.0F};
    float limit = squaredLimit();
    for (std::size_t size = 1; size > 0;) {
      const auto [at, squaredGap] = stack[--size];
      if (squaredGap > limit) continue;
      const bool isLeaf = at >= kFirstLeaf;
      const Float4 gaps = isLeaf ? leaves_[at - kFirstLeaf].squaredGapsTo(place)
                                 : branches_[at].squaredGapsTo(place);
      const unsigned within = Float4::bitsOf(gaps < limit);
      if (within == 0) continue;
      std::array<float, kLaneCount> each;  // NOLINT(*-member-init): written before it is read.
      gaps.store(each.data());
      const int nearest = std::countr_zero(Float4::bitsOf(gaps <= leastInAll(gaps)) | 8U);
      const unsigned others = within & ~(1U << nearest);
      if (isLeaf) {
        const auto test = [&](int lane) {
          if (!(each[lane] < limit)) return;
          visit(leaves_[at - kFirstLeaf].triangles[lane]);
          limit = squaredLimit();
        };
        for (const unsigned lanes : {1U << nearest, others}) forLanes(lanes, test);
        continue;
      }
      const auto push = [&](int lane) {
        stack[size++] = {branches_[at].children[lane], each[lane]};
      };
      forLanes(others, push);
      push(nearest);
    }
  }

 private:
  // Of the lengths at hand. It is some ten times what a float's rounding can add up to.
  static constexpr double kSlack = 4e-6;
  static constexpr std::uint32_t kFirstLeaf = 1U << 31;
  // Each level leaves three nodes waiting.
  static constexpr std::size_t kMostPending = 3 * BoxTree::kMostDepth + 1;

  /// A spare lane has an empty box.
  struct Branch {
    Vec3x4 low;
    Vec3x4 high;
    std::array<std::uint32_t, kLaneCount> children{};

    [[nodiscard]] Float4 squaredGapsTo(const Vec3x4& point) const {
      const Vec3x4 under = low - point;
      const Vec3x4 over = point - high;
      const Vec3x4 gap{.x = max(max(under.x, over.x), 0.0F),
                       .y = max(max(under.y, over.y), 0.0F),
                       .z = max(max(under.z, over.z), 0.0F)};
      return dot(gap, gap);
    }
  };

  struct Planes {
    Vec3x4 normal;
    Float4 offset;

    [[nodiscard]] Float4 heightOf(const Vec3x4& point) const { return dot(normal, point) - offset; }
  };

  /// Each triangle is its plane, and three that stand on its edges and face out. A spare lane has
  /// every point infinitely far outside those.
  struct Leaf {
    Planes face;
    std::array<Planes, 3> sides;
    std::array<std::uint32_t, kLaneCount> triangles{};

    /// It is exact except beyond a corner, where it is too little.
    [[nodiscard]] Float4 squaredGapsTo(const Vec3x4& point) const {
      const Float4 over = face.heightOf(point);
      const Float4 beside = max(max(sides[0].heightOf(point), sides[1].heightOf(point)),
                                max(sides[2].heightOf(point), 0.0F));
      return over * over + beside * beside;
    }
  };

  /// Its tests give a bit for each lane that passes.
  class Path {
   public:
    Path(const Vec3f& from, const Vec3f& to, double radius);

    [[nodiscard]] unsigned enteredIn(const Branch& branch, float share) const {
      const Vec3x4 low = branch.low - fromAbove_;
      const Vec3x4 high = branch.high - fromBelow_;
      Float4 in = 0.0F;
      Float4 out = share;
      for (Float4 Vec3x4::* const axis : {&Vec3x4::x, &Vec3x4::y, &Vec3x4::z}) {
        const Float4 a = low.*axis * perLength_.*axis;
        const Float4 b = high.*axis * perLength_.*axis;
        in = max(in, min(a, b));
        out = min(out, max(a, b));
      }
      return Float4::bitsOf((in <= out) & (branch.low.x <= branch.high.x));
    }
    [[nodiscard]] unsigned crossedIn(const Leaf& leaf) const;

   private:
    Float4 slack_;
    Vec3x4 from_;
    Vec3x4 way_;
    Vec3x4 fromAbove_;
    Vec3x4 fromBelow_;
    Vec3x4 perLength_;
  };

  static void forLanes(unsigned lanes, const auto& use) {
    for (; lanes != 0; lanes &= lanes - 1) use(std::countr_zero(lanes));
  }
  [[nodiscard]] static Float4 leastInAll(const Float4& a) {
    const Float4 pairs = min(a, Float4::shuffle<1, 0, 3, 2>(a, a));
    return min(pairs, Float4::shuffle<2, 3, 0, 1>(pairs, pairs));
  }

  /// A node of the `BoxTree` that is yet to be made a branch, and the lane that is to lead to it.
  struct Bud {
    std::uint32_t node = 0;
    std::uint32_t parent = 0;
    std::size_t lane = 0;
  };

  /// Makes a branch of the last bud, which may leave more.
  void addBranch(const TriangleMesh& mesh, const BoxTree& tree, std::vector<Bud>& buds);
  /// Returns what its parent calls it.
  std::uint32_t addLeaf(const TriangleMesh& mesh, std::span<const std::uint32_t> triangles);

  Sphere bounds_;  ///< Places are measured from its centre.
  Box<Vec3> box_;  ///< With slack.
  std::vector<Branch> branches_;
  std::vector<Leaf> leaves_;
};

}  // namespace decant
