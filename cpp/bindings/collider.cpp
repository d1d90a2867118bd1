#include "bindings/fluid_world.h"
#include "bindings/meshes.h"
#include "bindings/preparation.h"
#include "geometry/cavity/vessel_model.h"
#include "systems/collider/collider_system.h"

namespace decant::bindings {
namespace {

ColliderSystem& colliders(const Self& self) { return self.world->system<ColliderSystem>(); }

Task<> makeCollider(Preparation& into, Task<TriangleMesh> mesh) {
  Barrier barrier = co_await prepareBarrier(co_await mesh);
  into.collider = std::make_shared<MeshCollider>(co_await MeshCollider::of(std::move(barrier)));
}

}  // namespace

// clang-format off
void bindColliderSystem(const Class& type) {
  type
    .function("addCollider", +[](Self& self, int shapeType, const Vec3& vector, double length,
                                 const Vec3& position, const Quat& rotation) {
      return self.attempt([&] {
        colliders(self).addCollider({.type = toEnum<ColliderShape::Type>(shapeType),
                                     .vector = vector,
                                     .length = length},
                                    poseOf(position, rotation));
      });
    })
    // Begins a preparation for `addMeshCollider`.
    .function("readCollider", +[](Self& self, std::uint32_t id, const DoubleView& positions,
                                  const IndexView& indices) {
      return self.attempt([&] {
        Preparation& preparation = preparationOf(self, id);
        preparation.begin(makeCollider(preparation, toMesh(positions, indices)));
      });
    })
    .function("addMeshCollider", +[](Self& self, std::uint32_t preparation, const Vec3& position,
                                     const Quat& rotation) {
      return self.attempt([&] {
        const std::shared_ptr<const MeshCollider> solid = preparationOf(self, preparation).collider;
        colliders(self).addCollider({.type = ColliderShape::Type::kMesh,
                                     .triangles = solid->barrier()},
                                    poseOf(position, rotation), solid);
      });
    });
}
// clang-format on

}  // namespace decant::bindings
