#pragma once

#include <cmath>
#include <glm/ext/quaternion_trigonometric.hpp>

#include "geometry/pose.h"

namespace decant {

/// The shortest turn that takes one unit vector to another; about `axis` if they are opposite.
[[nodiscard]] inline Quat turnOnto(const Vec3& from, const Vec3& to, const Vec3& axis) {
  const Vec3 normal = glm::cross(from, to);
  return glm::angleAxis(std::atan2(glm::length(normal), glm::dot(from, to)),
                        directionOr(normal, axis));
}

/// The turn about a vector by its length.
[[nodiscard]] inline Quat turnBy(const Vec3& angle) {
  return glm::angleAxis(glm::length(angle), directionOr(angle, kUnitY));
}

/// The pose with this rotation that has the point `pivot` of its own frame at `place`.
[[nodiscard]] inline Pose poseAbout(const Vec3& pivot, const Vec3& place, const Quat& rotation) {
  return {.position = place - rotation * pivot, .rotation = rotation};
}

}  // namespace decant
