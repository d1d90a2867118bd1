#include <algorithm>
#include <cstddef>

#include "systems/kind.h"
#include "systems/vessel/vessel_system.h"

namespace decant {
namespace {

// Enough work to be worth waking a thread for. Fewer than two chunks stay on the calling thread.
constexpr std::size_t kVesselsInChunk = 16;

void logEvents(const Vessel& vessel, double time, EventLog& log) {
  const VesselEvents& events = vessel.events();
  const Id body = vessel.id();
  if (events.pourStarted) log.note(EventType::kPourStart, time, body);
  if (events.filled) log.note(EventType::kFull, time, body);
  if (events.overflowed) log.note(EventType::kOverflow, time, body);
  if (events.glugged > 0.0) log.note(EventType::kGlug, time, body, events.glugged);
  if (events.emptied) log.note(EventType::kEmpty, time, body);
  if (events.pourEnded) log.note(EventType::kPourEnd, time, body);
  if (events.settled) log.note(EventType::kSettle, time, body);
}

}  // namespace

void VesselSystem::moveSolids(const Step& step) {
  isFocused_ = false;
  age(step);
  stepped_.clear();
  for (Vessel& vessel : vessels_) {
    if (!vessel.isAsleep()) stepped_.push_back(&vessel);
  }
  caches_->modes.refresh(stepped_);
  const Settings& settings = world_.settings;
  world_.threads.parallelFor(stepped_.size(), kVesselsInChunk, [&](std::size_t i) {
    stepped_[i]->step(step.point, settings.gravity, settings.step);
  });
  for (const Vessel* vessel : stepped_) logEvents(*vessel, step.time, world_.events);
}

void VesselSystem::age(const Step& step) {
  for (Vessel& vessel : vessels_) {
    const Drink& drink = vessel.drink();
    if (vessel.isAsleep() && !drink.isAging) continue;
    if (drink.foam.volume > 0.0) vessel.sinkFoam(world_.settings.step);
    if (step.slowTime == 0.0) continue;
    const Layers& layers = vessel.layers();
    const bool isAqueous = !layers.empty() && world_.catalog.isAqueous(layers.top().medium);
    world_.ledger.noteHeat(vessel.age(world_.settings.air, isAqueous, step.slowTime));
  }
}

bool VesselSystem::isIdle() const {
  // A solid that has appeared, gone or jumped may be in a vessel's liquid, or have left it.
  const bool isBehind = watch_.rearrangementsSeen != world_.solids.rearrangements();
  return std::ranges::all_of(vessels_, [isBehind](const Vessel& vessel) {
    return vessel.isAsleep() && (!isBehind || vessel.layers().empty());
  });
}

bool VesselSystem::isAging() const {
  return std::ranges::any_of(vessels_, [](const Vessel& vessel) { return vessel.drink().isAging; });
}

void VesselSystem::endFrame(const FrameEnd& frame) {
  isFocused_ = false;
  for (Vessel& vessel : vessels_) {
    if (frame.isInstant || !vessel.isAsleep()) frame.applyTo(vessel);
  }
}

void VesselSystem::place(Id id, const Pose& pose) {
  edit(id).place(pose);
  for (VesselListener* listener : listeners_) listener->notePlaced(id);
}

const LiquidQuery& VesselSystem::query(Id body, Instant instant) const {
  const Vessel& vessel = get(body);
  const Motion& motion = vessel.state().motion;
  if (instant == Instant::kFrameEnd) {
    query_.fill(vessel, motion.present(), world_.clock.sinceStep);
  } else {
    // Levels and waves are kept only for the end of the step.
    query_.fill(vessel, instant == Instant::kStepStart ? motion.stepStart() : motion.stepEnd(),
                0.0);
  }
  return query_;
}

void VesselSystem::focusOn(std::span<const Obstacle> near) {
  isFocused_ = true;
  near_.clear();
  for (const Obstacle& solid : near) {
    if (solid.kind != SolidKind::kVessel) continue;
    near_.push_back({.vessel = find(solid.owner), .reach = solid.reach});
  }
}

std::optional<LiquidSample> VesselSystem::locate(const Vec3& point) const {
  std::optional<LiquidSample> innermost;
  double leastVolume = kInfinity;
  const auto consider = [&](const Vessel& vessel) {
    const Vec3 local = vessel.state().motion.stepEnd().toLocal(point);
    if (vessel.shape().volume() >= leastVolume || !vessel.shape().contains(local)) return;
    leastVolume = vessel.shape().volume();
    innermost = {.body = vessel.id(),
                 .depth = vessel.state().surface.depthOf(local),
                 .up = vessel.state().feltUp,
                 .head = vessel.drink().foam.height};
    if (vessel.churn() == nullptr) return;
    innermost->depth = vessel.churn()->depthAt(local);
    innermost->head = 0.0;
  };
  if (!isFocused_) {
    for (const Vessel& vessel : vessels_) consider(vessel);
    return innermost;
  }
  for (const auto& [vessel, reach] : near_) {
    const Vec3 gap = point - reach.center;
    if (glm::dot(gap, gap) <= square(reach.radius)) consider(*vessel);
  }
  return innermost;
}

void VesselSystem::receive(Id body, const Portion& liquid, const Inflow& inflow) {
  edit(body).receive(liquid, inflow, world_.settings.step);
  world_.events.noteReceived(inflow.time, body, inflow.source, liquid.volume);
  for (VesselListener* each : listeners_) each->noteInflow(body, inflow.source, liquid.volume);
}

void VesselSystem::listSolids(std::vector<Obstacle>& solids) const {
  for (const Vessel& vessel : vessels_) solids.push_back(vessel.obstacle());
}

void VesselSystem::listDrawables(std::vector<Drawable>& drawables) const {
  for (const Vessel& vessel : vessels_) {
    const double stamp = vessel.isAsleep() ? vessel.stepsTaken() : Drawable::kChanging;
    drawables.push_back({.id = vessel.id(), .kind = Kind::kBody, .stamp = stamp});
  }
}

void VesselSystem::draw(Id id, RenderMesh& out) const {
  const Vessel& host = get(id);
  if (host.churn() != nullptr) {
    churnPainter_->paint(host, out);
    return;
  }
  guests_.clear();
  for (const Intruder& intruder : host.state().intruders) {
    const Vessel* guest = find(intruder.solid);
    if (guest == nullptr || guest->state().bath.host != id) continue;
    guests_.push_back({.cavity = &guest->shape(), .pose = carried(guest->pose(), host.pose(), {})});
  }
  caches_->mesher.fill(host, guests_, world_.clock.sinceStep, world_.catalog.soluteAbsorptions(),
                       out);
}

}  // namespace decant
