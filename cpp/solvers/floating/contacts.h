#pragma once

#include <vector>

#include "geometry/pose.h"
#include "geometry/solids/solid_shape.h"

namespace decant {

/// Where a body touches something, or soon may. In world space.
struct ContactPoint {
  Vec3 point{0.0};
  Vec3 normal{0.0};  ///< Towards the body.
  double gap = 0.0;  ///< m; negative where they overlap.
};

using ContactPoints = std::vector<ContactPoint>;

/// Appends the places where a body is within `margin` metres of any collider, however thin.
void findWallContacts(const SolidShape& body, const Pose& pose, const Collider& wall,
                      const Pose& wallPose, double margin, ContactPoints& found);

/// The same between two bodies, however deeply they overlap.
void findBodyContacts(const SolidShape& body, const Pose& pose, const SolidShape& other,
                      const Pose& otherPose, double margin, ContactPoints& found);

}  // namespace decant
