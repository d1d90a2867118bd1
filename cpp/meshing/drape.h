#pragma once

#include <array>

#include "base/vector_lanes.h"
#include "geometry/obstacle.h"

namespace decant {

/// Lays a film on a solid, round whatever edges it reaches over. Points are measured from
/// an origin in world space.
class Drape {
 public:
  /// The solid must outlive it.
  Drape(const Obstacle& solid, const Vec3& origin);

  /// Moves four points of a film, and turns their normals, from the plane through `base` with the
  /// normal `flat` onto the solid. Each keeps its height.
  void lay(const Vec3f& base, const Vec3f& flat, Vec3x4& points, Vec3x4& normals) const;

 private:
  /// Moves points of the solid's frame to its surface, and returns its normals there.
  [[nodiscard]] Vec3x4 moveToSurface(Vec3x4& points) const;

  const Collider& solid_;
  Vec3f position_;
  std::array<Vec3x4, 3> axes_;
  // If it is a sphere, a box or a capsule: all that is within `radius_` of a box.
  Vec3f core_{0.0F};
  float radius_ = 0.0F;
};

}  // namespace decant
