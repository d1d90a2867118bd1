#include "world/holes.h"

#include <string>

#include "base/error.h"

namespace decant {
namespace {

// A dose is over once it has landed, or this long after the last of it left. s.
constexpr double kLongestLanding = 1.0;
// Of a vessel's size: how far outside its cavity a hole may be asked for.
constexpr double kFarthestOutside = 0.5;

bool isDosing(const Pour& pour) { return pour.hole != kNoId && !pour.isFinished(); }

bool isAnyInAirFrom(const WorldState& state, Id body) {
  const auto jet = std::ranges::find(state.jets, body, &Jet::source);
  return (jet != state.jets.end() && !jet->isIdle()) ||
         std::ranges::any_of(state.drops.all(), [body](const Drop& drop) {
           return drop.source == body && !drop.held;
         });
}

Hole& holeOf(WorldState& state, const Pour& pour) {
  return *findById(state.vessels, pour.body)->editHole(pour.hole);
}

}  // namespace

Id addHole(WorldState& state, Vessel& vessel, Hole hole) {
  if (vessel.state().holes.size() >= kMostHolesInBody) {
    throw Error(ErrorCode::kLimitExceeded, "A body has at most 256 holes; remove one first.");
  }
  const double outside = vessel.shape().distanceTo(hole.position) - vessel.state().wallThickness;
  if (outside > kFarthestOutside * vessel.shape().bounds().radius) {
    throw Error(ErrorCode::kInvalidArgument,
                "position is " + std::to_string(static_cast<long long>(1000.0 * outside)) +
                    " mm outside the vessel; pass a point of its wall, in metres and in the "
                    "body's own frame.");
  }
  hole.id = state.ids.last() + 1;
  vessel.addHole(hole);
  return state.ids.next();
}

bool removeHole(WorldState& state, Id hole) {
  Vessel* owner = ownerOfHole(state, hole);
  if (owner == nullptr) return false;
  owner->removeHole(hole);
  for (Pour& pour : state.pours.all) {
    if (pour.hole == hole && !pour.isFinished()) Pours::abandon(pour);
  }
  return true;
}

Id startDose(WorldState& state, Id hole, double volume) {
  if (state.pours.all.size() >= kMostPours) {
    throw Error(ErrorCode::kLimitExceeded,
                "A world holds at most 10000 doses; wait for some to finish.");
  }
  Vessel& owner = *ownerOfHole(state, hole);
  const Pour dose{
      .body = owner.id(), .wanted = volume, .state = Pour::State::kPouring, .hole = hole};
  const Id id = state.pours.start(dose).id;
  owner.editHole(hole)->opening = 0.0;
  return id;
}

void allowDoses(WorldState& state) {
  for (Pour& pour : state.pours.all) {
    if (!isDosing(pour)) continue;
    Hole& hole = holeOf(state, pour);
    if (pour.isCancelled) pour.timeLanding = std::max(pour.timeLanding, state.settings.step);
    if (pour.timeLanding == 0.0 && hole.allowance == 0.0) {
      hole.allowance = pour.wanted - pour.emitted;
    }
  }
}

void countDoses(WorldState& state) {
  for (Pour& pour : state.pours.all) {
    if (!isDosing(pour)) continue;
    Hole& hole = holeOf(state, pour);
    if (pour.timeLanding > 0.0) {
      pour.timeLanding += state.settings.step;
      if (pour.timeLanding > kLongestLanding || !isAnyInAirFrom(state, pour.body)) pour.finish();
    } else if (hole.allowance > 0.0) {
      pour.emitted = hole.released < hole.allowance ? pour.emitted + hole.released : pour.wanted;
      pour.delivered = pour.emitted;
      hole.allowance = 0.0;
      const bool hasRunDry = hole.released == 0.0;
      if (pour.emitted >= pour.wanted || hasRunDry) pour.timeLanding = state.settings.step;
    }
  }
}

}  // namespace decant
