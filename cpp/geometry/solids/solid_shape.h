#pragma once

#include <memory>
#include <span>
#include <vector>

#include "geometry/solids/convex_solid.h"
#include "geometry/solids/rounded_box.h"

namespace decant {

/// The shape of a rigid body, about its centre of mass: a sphere, a box, a capsule or a convex
/// polyhedron. Copies share the polyhedron.
class SolidShape {
 public:
  SolidShape() = default;
  /// See `RoundedBox`.
  SolidShape(const Vec3& halfSize, double radius) : box_(halfSize, radius) {}
  /// The convex hull of some points. Throws `Error` if that has no volume.
  [[nodiscard]] static SolidShape hullOf(std::span<const Vec3> points);

  /// Completes a shape whose fields have been read. Returns whether they make sense.
  [[nodiscard]] bool finishLoading();

  /// About the origin of the frame that it was given in.
  void scale(double factor);

  [[nodiscard]] const Collider& collider() const {
    if (convex_) return *convex_;
    return box_;
  }
  /// Null unless it is a polyhedron.
  [[nodiscard]] const ConvexSolid* convex() const { return convex_.get(); }
  /// Itself, or for a polyhedron the box with the same inertia, by which its drag is estimated.
  [[nodiscard]] const RoundedBox& box() const { return box_; }

  [[nodiscard]] SolidCut cut(const Plane& plane) const {
    return convex_ ? convex_->cut(plane) : cutSolid(box_, plane);
  }
  [[nodiscard]] double volume() const { return convex_ ? convex_->volume() : solidVolume(box_); }
  /// The principal moments of inertia of each kilogram of it, m².
  [[nodiscard]] Vec3 inertia() const { return solidInertia(box_); }
  /// From its centre to the furthest and to the nearest point of its surface, m.
  [[nodiscard]] double reach() const { return collider().bounds().radius; }
  [[nodiscard]] double leastExtent() const {
    return convex_ ? convex_->leastExtent() : box_.leastExtent();
  }
  /// From its centre to its corners, about which a sphere or a capsule is rounded, m.
  [[nodiscard]] double cornerArm() const {
    return convex_ ? reach() : glm::length(box_.halfSize());
  }
  /// Its furthest point in a direction, or the middle of a side that faces nearly that way.
  [[nodiscard]] Vec3 footToward(const Vec3& direction) const;

  /// The pose of the frame that it was given in, when its own is at `pose`.
  [[nodiscard]] Pose givenPose(const Pose& pose) const;
  /// The inverse of that.
  [[nodiscard]] Pose ownPose(const Pose& given) const;
  /// Half the size of a box round it, about the origin of the frame that it was given in.
  [[nodiscard]] Vec3 givenExtents() const;

  static void fields(auto& self, auto& visit) {
    visit(self.box_);
    visit.added("SolidShape.corners", self.corners_);
  }

 private:
  void buildConvex();

  RoundedBox box_;
  std::vector<Vec3> corners_;  ///< Of a polyhedron, in the frame that it was given in.
  std::shared_ptr<const ConvexSolid> convex_;
};

}  // namespace decant
