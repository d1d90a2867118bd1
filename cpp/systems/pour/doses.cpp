// Pours that are metered out of a hole.

#include <algorithm>

#include "systems/pour/pour_system.h"

namespace decant {
namespace {

// A dose is over once it has landed, or this long after the last of it left. s.
constexpr double kLongestLanding = 1.0;

}  // namespace

Id PourSystem::dispense(Id hole, double volume) {
  const Id body = vessels_.ownerOfHole(hole).id();
  requireRoom(pours_.all.size(), kDoses);
  const Id id =
      pours_.start({.body = body, .wanted = volume, .state = Pour::State::kPouring, .hole = hole})
          .id;
  vessels_.editHole(hole).opening = 0.0;
  return id;
}

Hole& PourSystem::holeOf(const Pour& dose) { return *vessels_.edit(dose.body).editHole(dose.hole); }

bool PourSystem::isAnyInAirFrom(Id body) const {
  return freeLiquid_.isStreaming(body) ||
         std::ranges::any_of(freeLiquid_.drops().all(), [body](const Drop& drop) {
           return drop.source == body && !drop.held;
         });
}

void PourSystem::allowDoses() {
  for (Pour& pour : pours_.all) {
    if (!pour.isDosing()) continue;
    Hole& hole = holeOf(pour);
    if (pour.isCancelled) pour.timeLanding = std::max(pour.timeLanding, world_.settings.step);
    if (pour.timeLanding == 0.0 && hole.allowance == 0.0) {
      hole.allowance = pour.wanted - pour.emitted;
    }
  }
}

void PourSystem::countDoses() {
  for (Pour& pour : pours_.all) {
    if (!pour.isDosing()) continue;
    Hole& hole = holeOf(pour);
    if (pour.timeLanding > 0.0) {
      pour.timeLanding += world_.settings.step;
      if (pour.timeLanding > kLongestLanding || !isAnyInAirFrom(pour.body)) pour.finish();
    } else if (hole.allowance > 0.0) {
      pour.emitted = hole.released < hole.allowance ? pour.emitted + hole.released : pour.wanted;
      pour.delivered = pour.emitted;
      hole.allowance = 0.0;
      const bool hasRunDry = hole.released == 0.0;
      if (pour.emitted >= pour.wanted || hasRunDry) pour.timeLanding = world_.settings.step;
    }
  }
}

}  // namespace decant
