#include "systems/pipe/pipe_system.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "systems/kind.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {
namespace {

bool joinsAnyBody(const Pipe& pipe) {
  return pipe.ends[0].body != kNoId || pipe.ends[1].body != kNoId;
}

}  // namespace

PipeSystem::PipeSystem(const SystemSetup& setup)
    : System(setup.context),
      vessels_(setup.systems.get<VesselSystem>()),
      freeLiquid_(setup.systems.get<FreeLiquidSystem>()) {
  setup.things.add(Kind::kPipe, *this, [this] { return all(); });
}

Id PipeSystem::add(Pipe pipe, bool primed) {
  requireRoom(pipes_.size(), kPipes);
  if (!joinsAnyBody(pipe)) {
    throw Error(ErrorCode::kInvalidArgument, "Neither end of the pipe has a body; give one.");
  }
  for (PipeEnd& end : pipe.ends) {
    if (end.body == kNoId) continue;
    const Vessel& vessel = vessels_.get(end.body);
    const Shape& shape = vessel.shape();
    const double radius = 0.5 * pipe.bore.diameter;
    const double outside = shape.distanceTo(end.position);
    end.isInside = outside <= vessel.state().wallThickness + radius;
    if (!end.isInside || outside < -radius) continue;
    // An end in the wall opens on its inner face. One in a mouth points down.
    const Vec3 outward = wayOut(shape, end.position);
    if (outward.y > 0.9) continue;
    end.position -= outward * std::max(outside, 0.0);
    if (end.direction == Vec3{0.0}) end.direction = -outward;
  }
  pipe.column.push(0, Column::air(pipe.capacity()), 0.0);
  pipe.id = world_.ids.upcoming();
  Pipe& added = pipes_.emplace_back(std::move(pipe));
  wakeVesselsOf(added);
  if (primed) prime(added);
  return world_.ids.next();
}

void PipeSystem::remove(Id id) {
  world_.ledger.removed += get(id).column.total();
  eraseById(pipes_, id);
}

void PipeSystem::beforeRemove(Id id, Kind /*kind*/) {
  for (std::size_t i = 0; i < pipes_.size();) {
    if (pipes_[i].joins(id)) {
      remove(pipes_[i].id);
    } else {
      ++i;
    }
  }
}

void PipeSystem::prime(Pipe& pipe) {
  Column full;
  for (const Portion& slug : pipe.column.slugs()) {
    if (!Column::isAir(slug)) full.push(1, slug, 0.0);
  }
  pipe.column = std::move(full);

  // Each end gives its share by area, so that both levels sink alike and nothing starts to flow.
  std::array<double, 2> areas{};
  for (std::size_t end = 0; end < 2; ++end) {
    Vessel* vessel = vesselAt(pipe.ends[end]);
    if (vessel == nullptr || !pipe.ends[end].isInside) continue;
    vessel->findSurface();
    if (vessel->coverAt(pipe.ends[end].position, 0.5 * pipe.bore.diameter)) {
      areas[end] = surfaceAreaOf(*vessel);
    }
  }
  const double time = world_.clock.time;
  double missing = std::max(pipe.capacity() - pipe.column.total().volume, 0.0);
  const double second = areas[1] > 0.0 ? missing * areas[1] / (areas[0] + areas[1]) : 0.0;
  missing += takeIn(pipe, 1, second, time) - second;
  missing = takeIn(pipe, 1, takeIn(pipe, 0, missing, time), time);
  pipe.column.push(areas[0] >= areas[1] ? 1 : 0, Column::air(missing), 0.0);
}

Pipe& PipeSystem::edit(Id id) {
  Pipe& pipe = requireById(pipes_, id);
  wakeVesselsOf(pipe);
  return pipe;
}

void PipeSystem::addToAccounts(Accounts& accounts) const {
  for (const Pipe& pipe : pipes_) accounts.inPipes += pipe.column.total();
}

void PipeSystem::save(SnapshotWriter& out) const { sections(*this, out); }

void PipeSystem::load(SnapshotReader& in) {
  sections(*this, in);
  const auto isSound = [this](const PipeEnd& end) {
    return vesselAt(end) != nullptr || (end.body == kNoId && !end.isInside);
  };
  for (const Pipe& pipe : pipes_) {
    requireSound(joinsAnyBody(pipe) && std::ranges::all_of(pipe.ends, isSound),
                 "a pipe has no body");
    for (const Portion& slug : pipe.column.slugs()) {
      requireSound(slug.volume > 0.0, "a liquid has no mass");
      if (!Column::isAir(slug)) requireSound(slug, world_.catalog);
    }
  }
}

}  // namespace decant
