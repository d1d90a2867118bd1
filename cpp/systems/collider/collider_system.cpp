#include "systems/collider/collider_system.h"

#include <utility>

#include "systems/kind.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {

ColliderSystem::ColliderSystem(const SystemSetup& setup) : System(setup.context) {
  setup.things.add(Kind::kCollider, *this, [this] { return all(); });
  world_.solids.add(SolidKind::kCollider, *this);
}

Id ColliderSystem::addCollider(ColliderShape shape, const Pose& pose) {
  requireRoom(colliders_.size(), kColliders);
  PlacedCollider collider{.id = world_.ids.last() + 1, .shape = std::move(shape)};
  collider.motion.jumpTo(pose);
  collider.build();
  colliders_.push_back(std::move(collider));
  world_.solids.noteRearranged();
  return world_.ids.next();
}

void ColliderSystem::remove(Id id) {
  if (!eraseById(colliders_, id)) refuseId(id);
  world_.solids.noteRearranged();
}

void ColliderSystem::place(Id id, const Pose& pose) {
  requireById(colliders_, id).motion.aimAt(pose);
}

void ColliderSystem::teleport(Id id, const Motion& to) {
  requireById(colliders_, id).motion = to;
  world_.solids.noteRearranged();
}

void ColliderSystem::endFrame(const FrameEnd& frame) {
  for (PlacedCollider& collider : colliders_) frame.applyTo(collider.motion);
}

void ColliderSystem::save(SnapshotWriter& out) const { sections(*this, out); }

void ColliderSystem::load(SnapshotReader& in) {
  sections(*this, in);
  for (PlacedCollider& collider : colliders_) {
    requireSound(collider.shape.triangles.mesh.hasValidIndices(), "a collider is torn");
    collider.build();
  }
}

}  // namespace decant
