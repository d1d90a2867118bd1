#pragma once

#include "geometry/primitives.h"

namespace decant {

/// Where a rigid thing is, and how it is turned.
struct Pose {
  Vec3 position{0.0};
  Quat rotation{1.0, 0.0, 0.0, 0.0};

  [[nodiscard]] Vec3 toWorld(const Vec3& point) const { return position + rotation * point; }
  [[nodiscard]] Vec3 toLocal(const Vec3& point) const { return directionToLocal(point - position); }
  [[nodiscard]] Vec3 directionToWorld(const Vec3& direction) const { return rotation * direction; }
  [[nodiscard]] Vec3 directionToLocal(const Vec3& direction) const {
    return glm::conjugate(rotation) * direction;
  }
  [[nodiscard]] Plane planeToWorld(const Plane& plane) const {
    const Vec3 up = directionToWorld(plane.up);
    return {.up = up, .height = plane.height + glm::dot(up, position)};
  }
  [[nodiscard]] Plane planeToLocal(const Plane& plane) const {
    return {.up = directionToLocal(plane.up), .height = plane.depthOf(position)};
  }

  bool operator==(const Pose&) const = default;

  static void fields(auto& self, auto& visit) { visit(self.position, self.rotation); }
};

/// The velocity of a rigid thing, in world axes.
struct Twist {
  Vec3 linear{0.0};   ///< Of its origin, m/s.
  Vec3 angular{0.0};  ///< rad/s.

  /// Of the point `arm` away from its origin.
  [[nodiscard]] Vec3 at(const Vec3& arm) const { return linear + glm::cross(angular, arm); }

  static void fields(auto& self, auto& visit) { visit(self.linear, self.angular); }
};

}  // namespace decant
