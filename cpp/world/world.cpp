#include "world/world.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "base/error.h"
#include "world/hand_stage.h"
#include "world/holes.h"
#include "world/rosters.h"

namespace decant {
namespace {

// Frames that add up to a whole step but for rounding do take that step. In steps.
constexpr double kStepSlack = 1e-6;

}  // namespace

World::World(WorldState state, unsigned threadCount)
    : state_(std::move(state)), stepper_(state_, threadCount) {}

Id World::addBody(const BodyOptions& options) {
  requireRoom(state_.vessels.size(), kMostBodies, "bodies");
  // All that can fail comes before the id is spent.
  ShapeLibrary& shapes = state_.shapes;
  const std::shared_ptr<const Shape> shape =
      options.shapeKey == 0 ? shapes.revolved(options.profile) : shapes.find(options.shapeKey);
  if (!shape) throw Error(ErrorCode::kRemoved, "That shape is no longer kept; read it again.");
  Vessel vessel(shape, {.id = state_.ids.last() + 1,
                        .wallThickness = options.wallThickness,
                        .closed = shapes.entryOf(*shape).findings.startsClosed,
                        .dribbles = options.dribbles});
  const std::vector<Portion> portions = state_.catalog.toPortions(options.contents);
  vessel.teleport(options.pose, state_.settings.gravity);
  fill(state_.vessels.emplace_back(std::move(vessel)), portions);
  ++state_.rearrangements;
  return state_.ids.next();
}

Id World::addCollider(ColliderShape shape, const Pose& pose) {
  requireRoom(state_.colliders.size(), kMostColliders, "colliders");
  PlacedCollider collider{.id = state_.ids.last() + 1, .shape = std::move(shape)};
  collider.motion.jumpTo(pose);
  collider.build();
  state_.colliders.push_back(std::move(collider));
  ++state_.rearrangements;
  return state_.ids.next();
}

Id World::addTap(const TapOptions& options) {
  requireRoom(state_.taps.size(), kMostTaps, "taps");
  NamedLiquid liquid = options.liquid;
  liquid.volume = 1.0;
  Tap tap{.id = state_.ids.last() + 1,
          .direction = options.direction,
          .diameter = options.diameter,
          .flow = options.flow,
          .supply = state_.catalog.toPortions({&liquid, 1}).front()};
  tap.motion.jumpTo(options.pose);
  state_.taps.push_back(tap);
  return state_.ids.next();
}

void World::remove(Id id) {
  if (floats().remove(id) || eraseById(state_.rods.all, id)) return;
  if (state_.smoke.remove(id) || removeHole(state_, id) || pipes().remove(id)) return;
  ++state_.rearrangements;
  if (const Vessel* vessel = findById(state_.vessels, id)) {
    state_.ledger.removed += vessel->layers().total();
    eraseById(state_.vessels, id);
    state_.events.forget(id);
    state_.pours.forget(id);
    detachJetOf(id);
    state_.dropOrphanedJets();
  } else if (findById(state_.colliders, id) != nullptr) {
    eraseById(state_.colliders, id);
  } else if (findById(state_.taps, id) != nullptr) {
    eraseById(state_.taps, id);
    detachJetOf(id);
    state_.dropOrphanedJets();
  } else if (const ParticleFluid* fluid = findById(state_.particles.all, id)) {
    state_.ledger.removed += fluid->liquid().total();
    eraseById(state_.particles.all, id);
  } else if (const FlipLiquid* flip = findById(state_.flips.all, id)) {
    state_.ledger.removed += flip->liquid().total();
    eraseById(state_.flips.all, id);
  } else if (const Jet* jet = findById(state_.jets, id)) {
    state_.ledger.removed += jet->inFlight();
    eraseById(state_.jets, id);
  } else {
    state_.ledger.removed += puddle(id).layers.total();
    state_.puddles.remove(id);
    state_.dropOrphanedJets();
  }
}

void World::removeDrops() {
  state_.drops.extract(
      [](std::size_t /*index*/) { return true; },
      [this](const Drop& /*drop*/, const Portion& liquid) { state_.ledger.removed += liquid; });
}

void World::place(Id id, const Pose& pose) {
  if (PlacedCollider* collider = findById(state_.colliders, id)) {
    collider->motion.aimAt(pose);
  } else if (Tap* tap = findById(state_.taps, id)) {
    tap->motion.aimAt(pose);
  } else {
    editVessel(id).place(pose);
    state_.pours.letGo(id);
  }
}

void World::teleport(Id id, const Pose& pose) {
  if (findById(state_.floats.bodies, id) != nullptr) {
    floats().teleport(id, pose);
    return;
  }
  if (PlacedCollider* collider = findById(state_.colliders, id)) {
    collider->motion.jumpTo(pose);
  } else if (Tap* tap = findById(state_.taps, id)) {
    tap->motion.jumpTo(pose);
    detachJetOf(id);
  } else {
    stepper_.floats().teleportWith(vessel(id), pose);
    rods().teleportWith(vessel(id), pose);
    editVessel(id).teleport(pose, state_.settings.gravity);
    state_.pours.letGo(id);
    detachJetOf(id);
  }
  ++state_.rearrangements;
}

const Pose& World::poseOf(Id id) const {
  if (const FloatingBody* body = findById(state_.floats.bodies, id)) return body->shown;
  if (const Tap* tap = findById(state_.taps, id)) return tap->motion.present();
  const PlacedCollider* collider = findById(state_.colliders, id);
  return collider != nullptr ? collider->motion.present() : vessel(id).pose();
}

void World::setClosed(Id body, bool closed) {
  editVessel(body).setClosed(closed);
  ++state_.rearrangements;
}

void World::add(Id body, std::span<const NamedLiquid> liquids) {
  Vessel& vessel = editVessel(body);
  fill(vessel, state_.catalog.toPortions(liquids));
}

std::vector<Portion> World::take(Id body, double volume) {
  Vessel& vessel = editVessel(body);
  std::vector<Portion> taken = vessel.take(volume);
  for (const Portion& portion : taken) state_.ledger.removed += portion;
  if (!taken.empty() && vessel.layers().empty()) {
    state_.events.note(EventType::kEmpty, state_.clock.time, body);
  }
  return taken;
}

void World::pourInto(Id body, Id target, std::optional<double> volume) {
  startPour(state_, vessel(body).id(), vessel(target).id(), volume);
}

void World::setConcentration(Id body, const std::string& solute, double concentration,
                             std::size_t first, std::size_t end) {
  Vessel& vessel = editVessel(body);
  const std::size_t index = state_.catalog.indexOfSolute(solute);
  for (std::size_t layer = first; layer < std::min(end, vessel.layers().size()); ++layer) {
    const double amount = concentration * vessel.layers()[layer].volume;
    const double made = amount - vessel.setSolute(layer, index, amount);
    (made > 0.0 ? state_.ledger.added : state_.ledger.removed).solutes[index] += std::abs(made);
  }
}

Id World::addHole(Id body, const Hole& hole) {
  return decant::addHole(state_, editVessel(body), hole);
}

void World::setOpening(Id id, double opening) {
  if (Vessel* owner = ownerOfHole(state_, id)) {
    owner->editHole(id)->opening = opening;
  } else if (Pipe* pipe = pipes().edit(id)) {
    pipe->opening = opening;
  }
}

Id World::dispense(Id hole, double volume) { return startDose(state_, hole, volume); }

void World::setFlow(Id tap, double flow) { requireById(state_.taps, tap).flow = flow; }

void World::knock(Id body, const Vec3& point, double volume) {
  Vessel& vessel = editVessel(body);
  stepper_.modes().serveNow(vessel);
  vessel.knock(point, volume);
}

std::vector<double> World::modeFrequencies(Id body) {
  return stepper_.modes().frequenciesOf(vessel(body));
}

void World::setGravity(const Vec3& gravity) {
  if (gravity == state_.settings.gravity) return;
  state_.settings.gravity = gravity;
  for (Vessel& vessel : state_.vessels) vessel.noteGravityChanged(gravity);
  state_.drops.wake();
  state_.puddles.wakeAll();
  for (ParticleFluid& fluid : state_.particles.all) fluid.wake();
  for (FlipLiquid& flip : state_.flips.all) flip.wake();
  state_.smoke.wakeAll();
  stepper_.floats().wakeAll();
  rods().wakeAll();
}

void World::defineSolute(const std::string& name, const Vec3& absorption) {
  state_.catalog.defineSolute(name, absorption);
}

void World::advance(double dt) {
  if (dt <= kLongestFrame) {
    simulate(dt, 1.0);
  } else {
    simulate(kLongestFrame, kLongestFrame / dt);
  }
}

void World::simulate(double duration, double speedScale) {
  if (duration == 0.0) {
    for (Vessel& vessel : state_.vessels) vessel.endInstant();
    leadHands(state_);
    for (PlacedCollider& collider : state_.colliders) collider.motion.endInstant();
    for (Tap& tap : state_.taps) tap.motion.endInstant();
    stepper_.floats().endFrame();
    return;
  }

  particles().beginFrame();
  for (FlipLiquid& flip : state_.flips.all) flip.beginFrame();
  Clock& clock = state_.clock;
  const double step = state_.settings.step;
  const double due = std::floor((clock.sinceStep + duration) / step + kStepSlack);
  const auto stepCount = static_cast<std::int64_t>(due);
  for (std::int64_t i = 1; i <= stepCount && !stepper_.isIdle(); ++i) {
    const double elapsed =
        std::clamp(static_cast<double>(i) * step - clock.sinceStep, 0.0, duration);
    stepper_.step({.fraction = elapsed / duration, .speedScale = speedScale}, clock.time + elapsed);
  }
  clock.time += duration;
  clock.sinceStep += duration - due * step;
  for (Vessel& vessel : state_.vessels) {
    if (!vessel.isAsleep()) vessel.endFrame(speedScale);
  }
  leadHands(state_);
  for (PlacedCollider& collider : state_.colliders) collider.motion.endFrame(speedScale);
  for (Tap& tap : state_.taps) tap.motion.endFrame(speedScale);
  stepper_.floats().endFrame();
}

const Vessel& World::vessel(Id id) const { return requireById(state_.vessels, id); }
const Jet& World::jet(Id id) const { return requireById(state_.jets, id); }
const Tap& World::tap(Id id) const { return requireById(state_.taps, id); }
const Puddle& World::puddle(Id id) const { return requireById(state_.puddles.all(), id); }
const ParticleFluid& World::particleFluid(Id id) const {
  return requireById(state_.particles.all, id);
}
Vessel& World::editVessel(Id id) { return requireById(state_.vessels, id); }

const ParticleLiquid& World::particleLiquid(Id id) const {
  if (const FlipLiquid* flip = findById(state_.flips.all, id)) return *flip;
  return particleFluid(id);
}

void World::fill(Vessel& vessel, std::span<const Portion> portions) {
  for (const Portion& portion : portions) {
    vessel.add(portion);
    state_.ledger.added += portion;
  }
}

void World::detachJetOf(Id body) {
  const auto jet = std::ranges::find(state_.jets, body, &Jet::source);
  if (jet != state_.jets.end()) jet->detach();
}

}  // namespace decant
