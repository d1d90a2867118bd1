// Liquid outside vessels is drawn on and at whatever carries it, as that is drawn now.

#include <algorithm>

#include "systems/free_liquid/free_liquid_system.h"
#include "systems/kind.h"

namespace decant {

const Motion* FreeLiquidSystem::motionOf(Id id) const {
  const Tap* tap = findById(taps_, id);
  return tap != nullptr ? &tap->motion : nullptr;
}

const Motion* FreeLiquidSystem::carrierMotion(Id id) const {
  if (id == kNoId) return nullptr;
  if (const Vessel* vessel = vessels_.find(id)) return &vessel->state().motion;
  const Motion* collider = colliders_.motionOf(id);
  return collider != nullptr ? collider : motionOf(id);
}

bool FreeLiquidSystem::isCarrierMoving(Id id) const {
  const Motion* motion = carrierMotion(id);
  return motion != nullptr && !motion->isStill();
}

bool FreeLiquidSystem::areDropsAtRest() const {
  if (!drops_.isAsleep()) return false;
  const std::span<const Obstacle> afloat = world_.solids.ofKind(SolidKind::kFloating);
  return std::ranges::none_of(drops_.all(), [&](const Drop& drop) {
    const auto under = std::ranges::lower_bound(afloat, drop.wall, {}, &Obstacle::owner);
    const bool isAfloat = under != afloat.end() && under->owner == drop.wall;
    return isAfloat ? under->isMoving() : isCarrierMoving(drop.wall);
  });
}

bool FreeLiquidSystem::isAtRest(const Puddle& puddle) const {
  return puddle.asleep && !isCarrierMoving(puddle.ledge);
}

const Pose& FreeLiquidSystem::ledgePoseOf(const Puddle& puddle) const {
  const Motion* motion = carrierMotion(puddle.ledge);
  return motion != nullptr ? motion->present() : puddle.ledgePose;
}

double FreeLiquidSystem::stampOf(const Jet& jet) const {
  const Coat* coat = coatOn(jet.source());
  if (coat == nullptr) return jet.isIdle() ? 0.0 : Drawable::kChanging;
  const bool isStill = jet.isIdle() && !coat->isRunning && !isCarrierMoving(coat->solid);
  return isStill ? 1.0 + world_.solids.rearrangements() : Drawable::kChanging;
}

double FreeLiquidSystem::stampOf(const Puddle& puddle) const {
  if (DropMesher::isSpeck(puddle)) return kSpeckStamp;
  if (!isAtRest(puddle)) return Drawable::kChanging;
  // A ledge that jumps is drawn with its puddle before any step has carried that along. Neither
  // count ever falls, so their sum changes when either does.
  return puddle.revision + (puddle.ledge != kNoId ? world_.solids.rearrangements() : 0);
}

double FreeLiquidSystem::dropsStamp() const {
  if (!areDropsAtRest()) return Drawable::kChanging;
  RestingDrops resting{.dropCount = drops_.all().size(),
                       .stepsWithMovingDrops = stepsWithMovingDrops_,
                       .rearrangements = world_.solids.rearrangements()};
  for (const Puddle& puddle : puddles()) {
    if (!DropMesher::isSpeck(puddle)) continue;
    if (!isAtRest(puddle)) return Drawable::kChanging;
    ++resting.speckCount;
    resting.newestSpeck = std::max(resting.newestSpeck, puddle.revision);
  }
  if (resting.dropCount + resting.speckCount == 0) return kNoDropsStamp;
  if (resting != lastRestingDrops_) ++dropsStamp_;
  lastRestingDrops_ = resting;
  return dropsStamp_;
}

void FreeLiquidSystem::listDrawables(std::vector<Drawable>& drawables) const {
  for (const Jet& jet : jets_) {
    drawables.push_back({.id = jet.id(), .kind = Kind::kJet, .stamp = stampOf(jet)});
  }
  for (const Puddle& puddle : puddles()) {
    drawables.push_back({.id = puddle.id, .kind = Kind::kPuddle, .stamp = stampOf(puddle)});
  }
}

void FreeLiquidSystem::draw(Id id, RenderMesh& out) const {
  const Dyes dyes = world_.catalog.soluteAbsorptions();
  if (const Jet* jet = findById(jets_, id)) {
    jetMesher_.fill(*jet,
                    {.vessels = vessels_.all(),
                     .afloat = world_.solids.ofKind(SolidKind::kFloating),
                     .source = carrierMotion(jet->source()),
                     .underPile = carrierMotion(jet->pile().carrier),
                     .isFromCoat = coatOn(jet->source()) != nullptr,
                     .up = upAgainst(world_.settings.gravity),
                     .time = world_.clock.time - world_.clock.sinceStep,
                     .step = world_.settings.step,
                     .dyes = dyes},
                    out);
    if (const Coat* coat = coatOn(jet->source())) {
      const Obstacle& solid =
          *std::ranges::find(world_.solids.kinematic(), coat->solid, &Obstacle::owner);
      coatMesher_.fill(*coat, *solid.collider, carrierMotion(coat->solid)->present(),
                       upAgainst(world_.settings.gravity), dyes, out);
    }
  } else {
    const Puddle& drawn = puddle(id);
    puddleMesher_.fill(drawn, ledgePoseOf(drawn), dyes, out);
  }
}

const RenderMesh& FreeLiquidSystem::drawDrops(float unitsPerMeter) const {
  const Dyes dyes = world_.catalog.soluteAbsorptions();
  dropInstances_.clear();
  dropMesher_.begin(drops_, dyes);
  for (const Puddle& puddle : puddles()) {
    if (!DropMesher::isSpeck(puddle)) continue;
    dropMesher_.add(puddle, ledgePoseOf(puddle), dyes, dropInstances_);
  }
  for (const Drop& drop : drops_.all()) {
    const Motion* wall = drop.held ? carrierMotion(drop.wall) : nullptr;
    dropMesher_.add(drop, wall != nullptr ? &wall->present() : nullptr, world_.clock.sinceStep,
                    dropInstances_);
  }
  dropMesher_.finish(unitsPerMeter, dropInstances_);
  return dropInstances_;
}

}  // namespace decant
