#include "systems/pour/pour_system.h"

#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {

PourSystem::PourSystem(const SystemSetup& setup)
    : System(setup.context),
      vessels_(setup.systems.get<VesselSystem>()),
      freeLiquid_(setup.systems.get<FreeLiquidSystem>()) {
  vessels_.addListener(*this);
}

void PourSystem::cancel(Id pour) {
  if (Pour* found = findById(pours_.all, pour)) found->isCancelled = true;
}

void PourSystem::letGo(Id body) {
  if (pours_.holds.empty()) return;
  std::erase_if(pours_.holds, [&](const Hold& hold) {
    if (hold.body == body && hold.pour != kNoId) findById(pours_.all, hold.pour)->abandon();
    return hold.body == body;
  });
}

void PourSystem::forgetFinished() {
  std::erase_if(pours_.all, [](const Pour& pour) { return pour.isFinished(); });
}

void PourSystem::steer(const Step& /*step*/) {
  if (!pours_.holds.empty()) stepHands();
  allowDoses();
}

void PourSystem::measure(const Step& /*step*/) {
  if (!pours_.holds.empty()) countOverflows();
  countDoses();
}

void PourSystem::beforeRemove(Id id, Kind /*kind*/) {
  letGo(id);
  for (Pour& pour : pours_.all) {
    if ((pour.body == id || pour.hole == id) && !pour.isFinished()) pour.abandon();
    if (pour.target == id && pour.state < Pour::State::kReturning) pour.isCancelled = true;
  }
}

void PourSystem::noteInflow(Id body, Id source, double volume) {
  for (Pour& pour : pours_.all) {
    if (pour.body != source || pour.isFinished()) continue;
    if (pour.target == body) pour.delivered += volume;
    // A drip that runs back in off the lip was never poured.
    if (body == source && !pour.isDosing()) pour.emitted -= std::min(volume, pour.undelivered());
  }
}

void PourSystem::save(SnapshotWriter& out) const { sections(*this, out); }

void PourSystem::load(SnapshotReader& in) {
  sections(*this, in);
  for (const FormerHold& former : std::exchange(pours_.formerHolds, {})) {
    requireSound(vessels_.find(former.body) != nullptr, "a pour has no body");
    pours_.holds.push_back({.body = former.body,
                            .pour = former.pour,
                            .hand = former.handOn(vessels_.get(former.body))});
  }
  for (const Hold& hold : pours_.holds) {
    const Vessel* held = vessels_.find(hold.body);
    const Pour* pour = findById(pours_.all, hold.pour);
    const bool hasItsPour = hold.pour == kNoId || (pour != nullptr && !pour->isFinished());
    requireSound(held != nullptr && hasItsPour && hold.hand.suits(*held), "a pour has no body");
  }
  for (const Pour& pour : pours_.all) {
    if (!pour.isDosing()) continue;
    const Vessel* body = vessels_.find(pour.body);
    requireSound(body != nullptr && findById(body->state().holes, pour.hole) != nullptr,
                 "a dose has no hole");
  }
}

}  // namespace decant
