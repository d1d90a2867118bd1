#include "systems/collider/placed_collider.h"

#include <utility>

#include "geometry/solids/plane_collider.h"
#include "geometry/solids/rounded_box.h"

namespace decant {

void PlacedCollider::build(ColliderShape from) {
  shape = std::make_shared<const ColliderShape>(std::move(from));
  if (solid) return;
  if (shape->type == ColliderShape::Type::kPlane) {
    solid = std::make_shared<PlaneCollider>(Plane{.up = shape->vector, .height = shape->length});
  } else if (shape->type == ColliderShape::Type::kMesh) {
    solid = std::make_shared<MeshCollider>(shape->triangles);
  } else {
    solid = std::make_shared<RoundedBox>(glm::abs(shape->vector), shape->length);
  }
}

}  // namespace decant
