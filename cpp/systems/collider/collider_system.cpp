#include "systems/collider/collider_system.h"

#include <utility>

#include "systems/kind.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {
namespace {

struct SavedCollider {
  Id id = kNoId;
  ColliderShape shape;
  Motion motion;

  static void fields(auto& self, auto& visit) { visit(self.id, self.shape, self.motion); }
};

struct SavedColliders {
  std::vector<SavedCollider> all;

  static void sections(auto& self, auto& visit) { visit.section("COLL", self.all); }
};

}  // namespace

ColliderSystem::ColliderSystem(const SystemSetup& setup) : System(setup.context) {
  setup.things.add(Kind::kCollider, *this, [this] { return all(); });
  world_.solids.add(SolidKind::kCollider, *this);
}

Id ColliderSystem::addCollider(ColliderShape shape, const Pose& pose,
                               std::shared_ptr<const Collider> solid) {
  requireRoom(colliders_.size(), kColliders);
  PlacedCollider collider{.id = world_.ids.upcoming(), .solid = std::move(solid)};
  collider.motion.jumpTo(pose);
  collider.build(std::move(shape));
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

void ColliderSystem::save(SnapshotWriter& out) const {
  SavedColliders saved;
  for (const PlacedCollider& collider : colliders_) {
    SavedCollider& own = saved.all.emplace_back(collider.id, ColliderShape{}, collider.motion);
    if (out.isKeyframe()) {
      out.attach(collider.shape);
      out.attach(collider.solid);
    } else {
      own.shape = *collider.shape;
    }
  }
  SavedColliders::sections(saved, out);
}

void ColliderSystem::load(SnapshotReader& in) {
  SavedColliders saved;
  SavedColliders::sections(saved, in);
  for (auto& [id, shape, motion] : saved.all) {
    PlacedCollider& collider = colliders_.emplace_back(id, motion);
    if (in.isKeyframe()) {
      collider.shape = in.attached<const ColliderShape>();
      collider.solid = in.attached<const Collider>();
    } else {
      requireSound(shape.triangles.mesh.hasValidIndices(), "a collider is torn");
      collider.build(std::move(shape));
    }
  }
}

}  // namespace decant
