#include "world/smoke_set.h"

#include <algorithm>
#include <string>

#include "base/archive.h"
#include "base/error.h"

namespace decant {
namespace {

auto& require(auto* thing, Id id) {
  if (thing != nullptr) return *thing;
  throw Error(ErrorCode::kRemoved, "No smoke or source has the id " + std::to_string(id) + ".");
}

}  // namespace

Id SmokeSet::add(const GridFrame& frame, const SmokeWalls& walls, double step,
                 const SmokeSettings& settings, IdSource& ids) {
  if (grids_.size() >= kMostGrids) {
    throw Error(ErrorCode::kLimitExceeded, "A world holds at most " + std::to_string(kMostGrids) +
                                               " grids of smoke; remove one first.");
  }
  grids_.emplace_back(ids.last() + 1, frame, walls, step, settings);
  return ids.next();
}

Id SmokeSet::addSource(Id smoke, SmokeSource source, IdSource& ids) {
  if (get(smoke).state().sources.size() >= kMostSources) {
    throw Error(ErrorCode::kLimitExceeded, "Smoke has at most " + std::to_string(kMostSources) +
                                               " sources and forces; remove one first.");
  }
  source.id = ids.last() + 1;
  edit(smoke).editSources().push_back(source);
  return ids.next();
}

void SmokeSet::changeSource(const SmokeSource& source) {
  *findById(require(ownerOf(source.id), source.id).editSources(), source.id) = source;
}

bool SmokeSet::remove(Id id) {
  const auto hasId = [id](const auto& thing) { return kIdOf(thing) == id; };
  Smoke* owner = ownerOf(id);
  return (owner != nullptr ? std::erase_if(owner->editSources(), hasId)
                           : std::erase_if(grids_, hasId)) > 0;
}

void SmokeSet::wakeAll() {
  for (Smoke& smoke : grids_) smoke.wake();
}

void SmokeSet::build(const IdSource& ids) {
  Id last = kNoId;
  for (Smoke& smoke : grids_) {
    ArchiveReader::require(smoke.id() > last && smoke.id() <= ids.last() && smoke.isWellFormed(),
                           "a grid of smoke does not fit together");
    last = smoke.id();
    smoke.build();
  }
}

Smoke& SmokeSet::edit(Id id) { return require(findById(grids_, id), id); }
const Smoke& SmokeSet::get(Id id) const { return require(findById(grids_, id), id); }

const SmokeSource* SmokeSet::findSource(Id id) const {
  for (const Smoke& smoke : grids_) {
    if (const SmokeSource* source = findById(smoke.state().sources, id)) return source;
  }
  return nullptr;
}

bool SmokeSet::isAsleep(std::uint32_t rearrangements) const {
  return grids_.empty() ||
         (rearrangements == rearrangementsSeen_ && std::ranges::all_of(grids_, &Smoke::isAsleep));
}

Smoke* SmokeSet::ownerOf(Id source) {
  for (Smoke& smoke : grids_) {
    if (findById(smoke.state().sources, source) != nullptr) return &smoke;
  }
  return nullptr;
}

}  // namespace decant
