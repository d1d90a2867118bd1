#include "systems/smoke/smoke_system.h"

#include "systems/kind.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {

SmokeSystem::SmokeSystem(const SystemSetup& setup)
    : System(setup.context), vessels_(setup.systems.get<VesselSystem>()) {
  const auto list = [this] { return std::span(grids_.all); };
  setup.things.add(Kind::kSmoke, *this, list);
  setup.things.addParts(Kind::kSmokeSource, *this, list,
                        [](const Smoke& smoke) { return std::span(smoke.state().sources); });
}

Id SmokeSystem::add(const GridFrame& frame, const SmokeWalls& walls, double step,
                    const SmokeSettings& settings) {
  requireRoom(grids_.all.size(), kGrids);
  grids_.all.emplace_back(world_.ids.upcoming(), frame, walls, step, settings);
  return world_.ids.next();
}

Id SmokeSystem::addSource(Id smoke, SmokeSource source) {
  requireRoom(get(smoke).state().sources.size(), kSources);
  source.id = world_.ids.upcoming();
  edit(smoke).editSources().push_back(source);
  return world_.ids.next();
}

void SmokeSystem::changeSource(const SmokeSource& source) {
  *findById(edit(ownerOfSource(source.id).id()).editSources(), source.id) = source;
}

void SmokeSystem::remove(Id id) {
  if (!eraseById(grids_.all, id)) eraseById(edit(ownerOfSource(id).id()).editSources(), id);
}

const SmokeSource& SmokeSystem::source(Id id) const {
  return *findById(ownerOfSource(id).state().sources, id);
}

const Smoke& SmokeSystem::ownerOfSource(Id source) const {
  for (const Smoke& smoke : grids_.all) {
    if (findById(smoke.state().sources, source) != nullptr) return smoke;
  }
  refuseId(source);
}

void SmokeSystem::save(SnapshotWriter& out) const { sections(*this, out); }

void SmokeSystem::load(SnapshotReader& in) {
  sections(*this, in);
  for (Smoke& smoke : grids_.all) {
    requireSound(smoke.isWellFormed(), "a grid of smoke does not fit together");
    smoke.build();
  }
}

}  // namespace decant
