#include "systems/free_liquid/free_liquid_system.h"

#include <algorithm>

#include "systems/kind.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {
namespace {

void requireSoundJet(const Jet& jet, const Vessel* source, const Catalog& catalog) {
  if (jet.pile().exists()) requireSound(jet.pile().liquid, catalog);
  for (const Strand& strand : jet.strands()) {
    requireSound(source == nullptr || strand.spout.mouth < source->shape().mouths().size(),
                 "a jet has no mouth");
    for (const Parcel& parcel : strand.parcels) requireSound(parcel.liquid, catalog);
    requireSound(strand.pendant.layers, catalog);
    requireSound(strand.pendant.isConsistent(), "a drip has no size");
  }
}

}  // namespace

FreeLiquidSystem::FreeLiquidSystem(const SystemSetup& setup)
    : System(setup.context),
      vessels_(setup.systems.get<VesselSystem>()),
      colliders_(setup.systems.get<ColliderSystem>()) {
  setup.things.add(Kind::kJet, *this, [this] { return jets(); });
  setup.things.add(Kind::kPuddle, *this, [this] { return puddles(); });
  setup.things.add(Kind::kTap, *this, [this] { return taps(); });
}

Id FreeLiquidSystem::addTap(const TapOptions& options) {
  requireRoom(taps_.size(), kTaps);
  Tap tap{.id = world_.ids.upcoming(),
          .direction = options.direction,
          .diameter = options.diameter,
          .flow = options.flow,
          .supply = world_.catalog.toRecipe(options.liquid)};
  tap.motion.jumpTo(options.pose);
  taps_.push_back(tap);
  return world_.ids.next();
}

void FreeLiquidSystem::addDrop(const NamedLiquid& liquid, const Vec3& position,
                               const Vec3& velocity) {
  for (const Portion& portion : world_.catalog.toPortions({&liquid, 1})) {
    world_.ledger.added += portion;
    shed(portion, position, velocity);
  }
}

void FreeLiquidSystem::shed(const Portion& liquid, const Vec3& position, const Vec3& velocity) {
  drops_.launch({.liquid = liquid, .position = outsideFloats(position), .velocity = velocity});
  noteSpill();
}

void FreeLiquidSystem::removeDrops() {
  drops_.extract(
      [](std::size_t /*index*/) { return true; },
      [this](const Drop& /*drop*/, const Portion& liquid) { world_.ledger.removed += liquid; });
}

void FreeLiquidSystem::remove(Id id) {
  if (const Jet* jet = findById(jets_, id)) {
    world_.ledger.removed += jet->inFlight();
    removeCoat(jet->source());
    eraseById(jets_, id);
  } else if (!eraseById(taps_, id)) {
    world_.ledger.removed += puddle(id).layers.total();
    puddles_.remove(id);
  }
  world_.solids.noteRearranged();
}

void FreeLiquidSystem::teleport(Id id, const Motion& to) {
  requireById(taps_, id).motion = to;
  world_.solids.noteRearranged();
}

void FreeLiquidSystem::endFrame(const FrameEnd& frame) {
  for (Tap& tap : taps_) frame.applyTo(tap.motion);
}

void FreeLiquidSystem::beforeRemove(Id id, Kind kind) {
  const bool hasLip = kind == Kind::kBody || kind == Kind::kTap || kind == Kind::kCollider;
  removeCoat(id);
  if (hasLip) detachJetOf(id);
  if (hasLip || kind == Kind::kPuddle) dropOrphanedJets(id);
}

void FreeLiquidSystem::beforeTeleport(Id id, const Motion& /*from*/, const Motion& /*to*/) {
  detachJetOf(id);
}

void FreeLiquidSystem::afterGravityChange() {
  creep_.restart();
  drops_.wake();
  puddles_.wakeAll();
}

void FreeLiquidSystem::detachJetOf(Id source) {
  const auto jet = std::ranges::find(jets_, source, &Jet::source);
  if (jet != jets_.end()) jet->detach();
}

void FreeLiquidSystem::addToAccounts(Accounts& accounts) const {
  for (const Jet& jet : jets_) accounts.inJets += jet.inFlight();
  for (const Coat& coat : coats_) accounts.inJets += coat.layers.total();
  accounts.inParticles += drops_.total();
  for (const Puddle& puddle : puddles()) accounts.inPuddles += puddle.layers.total();
}

void FreeLiquidSystem::save(SnapshotWriter& out) const { sections(*this, out); }

void FreeLiquidSystem::load(SnapshotReader& in) {
  sections(*this, in);
  const Catalog& catalog = world_.catalog;
  for (const Jet& jet : jets_) requireSoundJet(jet, vessels_.find(jet.source()), catalog);
  for (const Coat& coat : coats_) {
    requireSound(colliders_.motionOf(coat.solid) != nullptr && coat.height > 0.0,
                 "a coat is on nothing");
    requireSound(coat.layers, catalog);
  }
  for (const Tap& tap : taps_) requireSound(tap.supply, catalog);
  for (const Puddle& puddle : puddles()) {
    requireSound(!puddle.layers.empty(), "a puddle is empty");
    requireSound(puddle.spokes.empty() || puddle.spokes.size() == Puddle::kSpokes,
                 "a puddle has no outline");
    requireSound(puddle.layers, catalog);
  }
  requireSound(drops_.isConsistent(), "a drop is made of nothing");
  for (const Stock& stock : drops_.stocks().all()) {
    if (stock.drops > 0) requireSound(stock.liquid, catalog);
  }
}

}  // namespace decant
