#pragma once

#include <cstdint>
#include <memory>

#include "base/id.h"
#include "geometry/mesh/mesh_collider.h"
#include "geometry/obstacle.h"

namespace decant {

/// What a collider is, as plain data.
struct ColliderShape {
  /// Snapshots know these by number.
  enum class Type : std::uint8_t { kPlane, kRoundedBox, kMesh };

  Type type = Type::kPlane;
  Vec3 vector = kUnitY;  ///< A plane's normal, or half of a box's size.
  double length = 0.0;   ///< A plane's offset, or the radius by which a box is rounded.
  Barrier triangles;

  static void fields(auto& self, auto& visit) {
    visit(self.type, self.vector, self.length, self.triangles);
  }
};

/// A collider that the application has put in the world, and moves.
struct PlacedCollider {
  Id id = kNoId;
  Motion motion;
  std::shared_ptr<const ColliderShape> shape;
  std::shared_ptr<const Collider> solid;

  /// Gives it a shape, and makes `solid` from that unless it has one.
  void build(ColliderShape from);
  void step(const FramePoint& point, double dt) {
    if (!isStill()) motion.endStep(point, dt);
  }

  [[nodiscard]] bool isStill() const {
    return motion.isStill() && motion.velocity().linear == Vec3{0.0} &&
           motion.velocity().angular == Vec3{0.0};
  }
  [[nodiscard]] Obstacle obstacle() const {
    return obstacleOf(*solid, id, SolidKind::kCollider, motion);
  }
};

}  // namespace decant
