#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/closed_mesh.h"

namespace decant {

/// Closed loops in a plane, stored end to end. Seen from above, outlines run anticlockwise and
/// holes clockwise.
struct Loops {
  std::vector<Vec3f> points;
  std::vector<std::uint32_t> triangles;  ///< The one that the loop leaves at each point.
  std::vector<std::uint32_t> ends;       ///< One past each loop's last point.
};

/// Cuts a closed mesh by planes that share one `up`. It looks at single triangles only in the
/// clusters that a plane comes near, and reuses its storage from mesh to mesh.
class MeshSlicer {
 public:
  /// The mesh must outlive the cuts that follow.
  void orient(const ClosedMesh& mesh, const Vec3& up);

  /// By the divergence theorem.
  [[nodiscard]] Cut cutBelow(double height) const;
  /// The length of the loops at that height, m.
  [[nodiscard]] double perimeterAt(float height) const;
  /// The height that leaves `volume` under it, which must be less than the mesh's own.
  [[nodiscard]] float levelFor(double volume, double guess) const;
  void findLoops(float height, Loops& loops);

  [[nodiscard]] float heightOf(std::uint32_t vertex) const { return heights_[vertex]; }
  [[nodiscard]] std::span<const float> heights() const { return heights_; }
  [[nodiscard]] const Range& range() const { return range_; }

  /// Four triangles in a row. Spare lanes repeat the last one, with no area.
  struct Four {
    std::size_t first = 0;
    // Their corners' heights, in order.
    Float4 lowest;
    Float4 middle;
    Float4 highest;
    Float4 shadow;  ///< Their signed areas as seen from above.

    [[nodiscard]] Float4::Mask reach(float low, float high) const {
      return (lowest <= high) & (highest >= low);
    }
    /// The volume between each and the level `base`, signed so that the sum over a closed surface
    /// is the volume inside it.
    [[nodiscard]] Float4 columnsUnder(float base) const {
      return shadow * ((lowest + middle + highest) * (1.0F / 3.0F) - base);
    }
  };

  /// The heights of four clusters, and the same two measures of each as a whole.
  struct Spans {
    Float4 low;
    Float4 high;
    Float4 center;
    Float4 shadow;
    Float4 overCenter;  ///< Their columns, from the height of their centres.

    [[nodiscard]] Float4::Mask reach(float from, float to) const {
      return (low <= to) & (high >= from);
    }
    [[nodiscard]] Float4 columnsUnder(float base) const {
      return overCenter + shadow * (center - base);
    }
  };

  /// Calls `choose(spans, first)` for each four clusters, whose triangles start at `first`. Then
  /// calls `use(four)` for all the triangles of those in the mask that it returns.
  void forFoursOf(const auto& choose, const auto& use) const {
    for (std::size_t group = 0; group < spans_.size(); ++group) {
      const std::size_t firstCluster = group * kLaneCount;
      const auto chosen = choose(spans_[group], firstCluster * FourClusters::kTriangles);
      for (unsigned lanes = Float4::bitsOf(chosen); lanes != 0; lanes &= lanes - 1) {
        for (const Four& four : foursOf(firstCluster + std::countr_zero(lanes))) use(four);
      }
    }
  }

  /// Calls `use(four, isWithin)` wherever any of four triangles reaches into a range of heights.
  void forFoursWithin(float low, float high, const auto& use) const {
    if (high < range_.low || low > range_.high) return;
    forFoursOf([=](const Spans& spans, std::size_t) { return spans.reach(low, high); },
               [&](const Four& four) {
                 const Float4::Mask isWithin = four.reach(low, high);
                 if (Float4::any(isWithin)) use(four, isWithin);
               });
  }

  /// Calls `use(triangle)` for each that reaches into a range of heights.
  void forTrianglesWithin(float low, float high, const auto& use) const {
    const std::size_t count = mesh_->triangles().size();
    forFoursWithin(low, high, [&](const Four& four, const Float4::Mask& isWithin) {
      for (unsigned lanes = Float4::bitsOf(isWithin); lanes != 0; lanes &= lanes - 1) {
        const std::size_t t = four.first + std::countr_zero(lanes);
        if (t < count) use(static_cast<std::uint32_t>(t));
      }
    });
  }

 private:
  static constexpr std::size_t kFoursInCluster = FourClusters::kTriangles / kLaneCount;

  [[nodiscard]] std::span<const Four> foursOf(std::size_t cluster) const {
    const std::size_t first = cluster * kFoursInCluster;
    if (first >= fourCount_) return {};
    const std::span<Four> fours{&fours_[first], std::min(kFoursInCluster, fourCount_ - first)};
    if (isMeasured_[cluster] == 0) measure(cluster, fours);
    return fours;
  }
  void measure(std::size_t cluster, std::span<Four> fours) const;
  /// Where an edge passes `height`. Both of its triangles get the same bits, so no seam opens.
  [[nodiscard]] Vec3f crossing(std::uint32_t low, std::uint32_t high, float height) const;

  const ClosedMesh* mesh_ = nullptr;
  Vec3f up_{0.0F};
  Range range_;
  std::vector<float> heights_;
  std::vector<Spans> spans_;
  std::size_t fourCount_ = 0;
  // A cluster's triangles are measured when they are first needed.
  mutable std::vector<Four> fours_;
  mutable std::vector<std::uint8_t> isMeasured_;
  std::vector<std::uint8_t> visited_;
};

}  // namespace decant
