// The part of FreeLiquidSystem that leaves thick liquid on colliders, and piles it where it lands.

#include <algorithm>

#include "laws/thick_flow.h"
#include "systems/free_liquid/free_liquid_system.h"

namespace decant {

void FreeLiquidSystem::stepCoats() {
  for (const Vessel* vessel : vessels_.stepped()) {
    for (const Intruder& intruder : vessel->state().intruders) {
      if (intruder.area == 0.0 || vessel->layers().empty()) continue;
      const auto place = std::ranges::lower_bound(coats_, intruder.solid, {}, &Coat::solid);
      if (place != coats_.end() && place->solid == intruder.solid) {
        place->host = vessel->id();
      } else if (isThick(vessel->layers().top().medium) &&
                 colliders_.motionOf(intruder.solid) != nullptr) {
        coats_.insert(place, {.solid = intruder.solid, .host = vessel->id()});
      }
    }
  }
  if (coats_.empty()) return;

  for (Coat& coat : coats_) {
    const Obstacle solid = *std::ranges::lower_bound(world_.solids.ofKind(SolidKind::kCollider),
                                                     coat.solid, {}, &Obstacle::owner);
    Vessel* host = vessels_.find(coat.host);
    dip(coat, solid, host);
    const std::optional<Outlet> outlet =
        creep_.hasStoppedRunning()
            ? std::nullopt
            : coat.drain(solid, world_.settings.gravity, world_.settings.step);
    coat.isRunning = outlet.has_value();
    // Its jet is what draws it.
    if (!coat.layers.empty()) jetOf(coat.solid);
    if (outlet && coat.wetArea > 0.0) {
      host->seep(outlet->liquid);
    } else if (outlet) {
      pour(coat.solid, *outlet);
    }
  }
  std::erase_if(coats_,
                [](const Coat& coat) { return coat.layers.empty() && coat.wetArea == 0.0; });
}

void FreeLiquidSystem::dip(Coat& coat, const Obstacle& solid, Vessel* host) {
  const Intruder* intruder = host != nullptr ? host->intruder(coat.solid) : nullptr;
  const double wet = intruder != nullptr ? intruder->area : 0.0;
  const double before = std::exchange(coat.wetArea, wet);
  if (host == nullptr || wet == before) return;
  if (intruder == nullptr || wet < before) {
    if (host->layers().empty()) return;
    const std::size_t top = host->layers().size() - 1;
    const double volume = std::min(coat.dragged(host->layers()[top].medium, before - wet,
                                                host->state().feltGravity, world_.settings.step),
                                   0.5 * host->layers()[top].volume);
    if (volume > 0.0) coat.layers.add(host->drawFrom({.layer = top, .volume = volume}, volume));
    return;
  }

  returnCoat(coat, *host, wet < coat.area ? (wet - before) / (coat.area - before) : 1.0);
  if (wet < coat.area) return;
  const Pose& pose = host->state().motion.stepEnd();
  coat.markEdge(solid, solid.end.planeToLocal(pose.planeToWorld(host->state().surface)),
                solid.end.toLocal(pose.toWorld(intruder->center)), wet);
}

void FreeLiquidSystem::returnCoat(Coat& coat, Vessel& host, double share) {
  for (std::size_t layer = coat.layers.size(); layer-- > 0;) {
    host.seep(coat.layers.take(layer, share * coat.layers[layer].volume));
  }
}

void FreeLiquidSystem::removeCoat(Id solid) {
  const auto coat = std::ranges::find(coats_, solid, &Coat::solid);
  if (coat == coats_.end()) return;
  Vessel* host = vessels_.find(coat->host);
  if (host != nullptr && coat->wetArea > 0.0) returnCoat(*coat, *host, 1.0);
  world_.ledger.removed += coat->layers.total();
  coats_.erase(coat);
}

const Coat* FreeLiquidSystem::coatOn(Id solid) const {
  const auto coat = std::ranges::find(coats_, solid, &Coat::solid);
  return coat != coats_.end() && !coat->layers.empty() ? &*coat : nullptr;
}

void FreeLiquidSystem::pileUp(const Arrival& arrival) {
  const double gravity = glm::length(world_.settings.gravity);
  if (!Pile::isMadeBy(arrival) || gravity <= 0.0) return;
  const Id onto = arrival.fate.body;
  Vec3 point = arrival.position;
  if (arrival.fate.kind == Fate::Kind::kInLiquid) {
    // It sinks through a thin drink without a trace.
    const Vessel* vessel = vessels_.find(onto);
    if (vessel == nullptr || vessel->layers().empty() || !isThick(vessel->layers().top().medium))
      return;
  } else if (const Puddle* puddle = puddles_.under(point)) {
    point += puddle->normal * puddle->depth();
  }
  const Motion* carrier = carrierMotion(onto);
  jetOf(arrival.source)
      .pile()
      .feed(arrival, onto, carrier != nullptr ? carrier->stepEnd().toLocal(point) : point, gravity);
}

}  // namespace decant
