#include "world/world.h"

#include <utility>

#include "world/snapshot_sections.h"

namespace decant {

World::World(AddSystems addSystems, std::shared_ptr<ThreadPool> threads)
    : threads_(std::move(threads)) {
  addSystems({.context = {.settings = state_.settings,
                          .clock = state_.clock,
                          .ids = state_.ids,
                          .ledger = state_.ledger,
                          .catalog = state_.catalog,
                          .events = state_.events,
                          .solids = solids_,
                          .liquids = liquids_,
                          .threads = *threads_},
              .things = things_,
              .systems = systems_});
}

World::World(AddSystems addSystems, const Settings& settings, unsigned threadCount)
    : World(addSystems, std::make_shared<ThreadPool>(threadCount)) {
  state_.settings = settings;
  solids_.setFloors(settings.floors);
}

World::World(AddSystems addSystems, std::vector<Section> snapshot, unsigned threadCount)
    : World(addSystems, SnapshotReader(std::move(snapshot))) {
  // Last, so that a refusal does not have to wait for workers that may not have started.
  threads_->growTo(threadCount);
}

World::World(AddSystems addSystems, const Keyframe& keyframe)
    : World(addSystems, SnapshotReader(keyframe)) {
  state_.ids.reserve(keyframe.reservedIds);
}

World::World(AddSystems addSystems, SnapshotReader&& in)
    : World(addSystems,
            in.isKeyframe() ? in.attached<ThreadPool>() : std::make_shared<ThreadPool>(1)) {
  sections(*this, in);
  ArchiveReader::require(state_.settings.step > 0.0, "its step is not positive");
  ArchiveReader::require(state_.catalog.isWithinLimits(), "it has too many names");
  for (const auto& system : systems_) system->load(in);
  in.finish();
  ArchiveReader::require(things_.isInOrder(state_.ids.last()), "its ids are out of order");
  solids_.setFloors(state_.settings.floors);
}

void World::remove(Id id) {
  System& owner = things_.ownerOf(id);
  const Kind kind = kindOf(id);
  for (const auto& system : systems_) system->beforeRemove(id, kind);
  owner.remove(id);
  state_.events.forget(id);
}

void World::resume(Id id, const Pose& pose, double dt) {
  Motion motion = Motion::at(poseOf(id));
  motion.setUnderWay(pose, dt, state_.clock.sinceStep);
  jump(id, motion);
}

void World::jump(Id id, const Motion& to) {
  System& owner = things_.ownerOf(id);
  if (const Motion* motion = owner.motionOf(id)) {
    for (const auto& system : systems_) system->beforeTeleport(id, *motion, to);
  }
  owner.teleport(id, to);
}

void World::setGravity(const Vec3& gravity) {
  if (gravity == state_.settings.gravity) return;
  state_.settings.gravity = gravity;
  for (const auto& system : systems_) system->afterGravityChange();
}

void World::setAir(const Air& air) {
  state_.settings.air = air;
  for (const auto& system : systems_) system->afterAirChange();
}

void World::defineSolute(const std::string& name, const Vec3& absorption) {
  state_.catalog.defineSolute(name, absorption);
}

Accounts World::accounts() const {
  Accounts accounts{state_.ledger};
  for (const auto& system : systems_) system->addToAccounts(accounts);
  return accounts;
}

std::vector<Section> World::save() const {
  SnapshotWriter out;
  return saveTo(out);
}

Keyframe World::keyframe() const {
  Keyframe keyframe{.reservedIds = state_.ids.reserved()};
  SnapshotWriter out(keyframe.attachments);
  out.attach(threads_);
  ArchiveWriter archive;
  archive(saveTo(out));
  keyframe.sections = archive.bytes();
  return keyframe;
}

std::vector<Section> World::saveTo(SnapshotWriter& out) const {
  sections(*this, out);
  for (const auto& system : systems_) system->save(out);
  return out.finish();
}

void World::listDrawables(std::vector<Drawable>& drawables) const {
  for (const auto& system : systems_) system->listDrawables(drawables);
}

}  // namespace decant
