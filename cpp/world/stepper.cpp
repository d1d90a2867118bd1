#include "world/stepper.h"

#include <algorithm>
#include <cstddef>

namespace decant {
namespace {

// Enough work to be worth waking a thread for. Fewer than two chunks stay on the calling thread.
constexpr std::size_t kVesselsInChunk = 16;
// With no floor to catch it, liquid this far under everything has escaped. m.
constexpr double kEscapeDrop = 2.0;

}  // namespace

Stepper::Stepper(WorldState& state, unsigned threadCount)
    : state_(state), scenery_(state), threads_(threadCount) {}

void Stepper::step(const FramePoint& point, double time) {
  stepVessels(point);
  for (PlacedCollider& collider : state_.colliders) collider.step(point, state_.settings.step);
  scenery_.noteMoved();
  for (const Vessel* vessel : awake_) state_.events.note(vessel->milestones(), time, vessel->id());
  stepJets(time);
  for (const Vessel* vessel : awake_) releaseOutflow(*vessel);
  state_.puddles.step(glm::length(state_.settings.gravity), state_.settings.step);
}

bool Stepper::isIdle() const {
  return std::ranges::all_of(state_.vessels, &Vessel::isAsleep) &&
         std::ranges::all_of(state_.colliders, &PlacedCollider::isStill) &&
         std::ranges::all_of(state_.jets, &Jet::isIdle) && state_.puddles.isAsleep();
}

void Stepper::stepVessels(const FramePoint& point) {
  awake_.clear();
  for (Vessel& vessel : state_.vessels) {
    if (!vessel.isAsleep()) awake_.push_back(&vessel);
  }
  const Settings& settings = state_.settings;
  threads_.parallelFor(awake_.size(), kVesselsInChunk, [&](std::size_t i) {
    awake_[i]->step(point, settings.gravity, settings.step);
  });
}

void Stepper::stepJets(double time) {
  if (std::ranges::all_of(state_.jets, &Jet::isIdle)) return;
  const double lowest = escapeHeight();

  for (Jet& jet : state_.jets) {
    if (jet.isIdle()) continue;
    gatherSurroundings(jet);
    arrivals_.clear();
    jet.step({.gravity = state_.settings.gravity,
              .obstacles = nearObstacles_,
              .liquid = *this,
              .escapeHeight = lowest},
             state_.settings.step, arrivals_);
    for (const Arrival& arrival : arrivals_) deliver(arrival, jet.source(), time);
  }
  state_.dropOrphanedJets();
}

void Stepper::releaseOutflow(const Vessel& vessel) {
  if (vessel.outflow().empty()) return;
  const auto found = std::ranges::find(state_.jets, vessel.id(), &Jet::source);
  Jet& jet = found != state_.jets.end() ? *found
                                        : state_.jets.emplace_back(state_.ids.next(), vessel.id());
  for (const Outlet& outlet : vessel.outflow()) jet.emit(outlet, state_.settings.step);
}

void Stepper::gatherSurroundings(const Jet& jet) {
  scenery_.gather(jet.reach(state_.settings.gravity, state_.settings.step), nearObstacles_);
  nearVessels_.clear();
  for (const Obstacle& obstacle : nearObstacles_) {
    if (const Vessel* vessel = findById(state_.vessels, obstacle.owner)) {
      nearVessels_.push_back(vessel);
    }
  }
}

void Stepper::deliver(const Arrival& arrival, Id source, double time) {
  switch (arrival.fate.kind) {
    case Fate::Kind::kInVessel:
      findById(state_.vessels, arrival.fate.body)->receive(arrival.liquid, arrival.position);
      state_.events.noteReceived(time, arrival.fate.body, source, arrival.liquid.volume);
      break;
    case Fate::Kind::kOnFloor:
      state_.puddles.receive(arrival.liquid, arrival.position, arrival.normal, state_.ids);
      break;
    case Fate::Kind::kEscaped:
      state_.ledger.escaped += arrival.liquid;
      break;
    case Fate::Kind::kFlying:
      break;
  }
}

double Stepper::escapeHeight() {
  const Vec3 up = upAgainst(state_.settings.gravity);
  Range heights;
  for (const Obstacle& obstacle : scenery_.all()) {
    if (obstacle.reach.radius < kInfinity) {
      heights.include(glm::dot(up, obstacle.reach.center) - obstacle.reach.radius);
    } else if (holdsPuddles(obstacle.end.directionToWorld(obstacle.collider->proximity({}).normal),
                            up)) {
      return -kInfinity;
    }
  }
  return heights.low - kEscapeDrop;
}

std::optional<LiquidSample> Stepper::sample(const Vec3& point) const {
  std::optional<LiquidSample> innermost;
  double leastVolume = kInfinity;
  for (std::size_t i = 0; i < nearVessels_.size(); ++i) {
    const Vessel& vessel = *nearVessels_[i];
    const Obstacle& wall = nearObstacles_[i];
    const Vec3 gap = point - wall.reach.center;
    if (glm::dot(gap, gap) > square(wall.reach.radius)) continue;
    const Vec3 local = wall.end.toLocal(point);
    if (vessel.shape().volume() >= leastVolume || !vessel.shape().contains(local)) continue;
    leastVolume = vessel.shape().volume();
    innermost = {.body = vessel.id(),
                 .depth = vessel.state().surface.depthOf(local),
                 .up = vessel.state().feltUp};
  }
  return innermost;
}

}  // namespace decant
