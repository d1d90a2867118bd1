#pragma once

#include <cstdint>
#include <vector>

#include "geometry/collider.h"
#include "geometry/pose.h"

namespace decant {

/// The surface of a carried vessel's wall, as a tree of boxes that ends in points. The tree grows
/// only where something comes near, and no answer depends on how far it has grown.
class Outline {
 public:
  std::size_t queries = 0;  ///< Counts the distances that it has asked solids for.

  /// The wall must outlive it.
  explicit Outline(const Collider& wall);

  /// Roughly how far it is from a solid, less `margin`, m. The answer is exact where it is small,
  /// and no more than `wanted.high`. Under `wanted.low`, any will do. `pose` is in the solid's
  /// frame.
  [[nodiscard]] double slackTo(const Collider& solid, const Pose& pose, double margin,
                               const Range& wanted);
  /// How far along a direction of the world its hindmost point lies.
  [[nodiscard]] double leastAlong(const Vec3& direction, const Pose& pose) const;

  /// In the vessel's frame.
  [[nodiscard]] const Box<Vec3>& box() const { return box_; }
  [[nodiscard]] Vec3 center() const { return 0.5 * (box_.low + box_.high); }
  [[nodiscard]] double radius() const { return 0.5 * glm::distance(box_.low, box_.high); }
  /// No point of the surface is further than this from a point of the tree, m.
  [[nodiscard]] double grain() const { return kGrainShare * radius(); }

 private:
  struct Node {
    Vec3 center{0.0};  ///< Of a leaf, its point on the surface.
    Vec3 halfSize{0.0};
    double radius = 0.0;           ///< 0 for a leaf.
    std::uint32_t firstChild = 0;  ///< 0 until it is split.
    std::uint32_t childCount = 0;
  };

  struct Query;

  static constexpr double kGrainShare = 0.04;

  void split(std::size_t node);
  void descend(std::size_t node, double distance, Query& query);

  const Collider* wall_;
  Box<Vec3> box_;
  std::vector<Vec3> convexHull_;
  std::size_t firstOfFoot_;  ///< The points of `convexHull_` from here on are not on the wall.
  std::vector<Node> nodes_;
};

}  // namespace decant
