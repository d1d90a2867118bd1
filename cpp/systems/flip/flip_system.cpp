#include "systems/flip/flip_system.h"

#include "systems/kind.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {

FlipSystem::FlipSystem(const SystemSetup& setup)
    : ParticleLiquidSystem(setup.context),
      vessels_(setup.systems.get<VesselSystem>()),
      freeLiquid_(setup.systems.get<FreeLiquidSystem>()) {
  setup.things.add(Kind::kFlipLiquid, *this, [this] { return std::span(flips_.all); });
}

Id FlipSystem::add(const GridFrame& grid, const OpenSides& sides, const FlipSettings& settings,
                   const NamedLiquid& liquid) {
  requireRoom(flips_.all.size(), kLiquids);
  FlipLiquid::requireRoomFor(grid);
  flips_.all.emplace_back(world_.ids.upcoming(), world_.catalog.toRecipe(liquid), grid, sides,
                          settings);
  return world_.ids.next();
}

void FlipSystem::fillBox(Id id, const Box<Vec3>& box, const Vec3& velocity) {
  FlipLiquid& flip = edit(id);
  world_.ledger.added += flip.fillBox(world_.threads, box, velocity, obstaclesOf(flip));
}

void FlipSystem::remove(Id id) {
  world_.ledger.removed += get(id).liquid().total();
  eraseById(flips_.all, id);
  world_.solids.noteRearranged();
}

const LiquidQuery& FlipSystem::query(Id body, Instant /*instant*/) const {
  query_.fill(get(body), world_.settings.gravity);
  return query_;
}

void FlipSystem::addToAccounts(Accounts& accounts) const {
  accounts.inParticles += totalOf(flips_.all);
}

void FlipSystem::save(SnapshotWriter& out) const { sections(*this, out); }

void FlipSystem::load(SnapshotReader& in) {
  sections(*this, in);
  for (FlipLiquid& flip : flips_.all) {
    requireSound(flip.finishLoading(), "a FLIP liquid does not fit its grid");
    requireSound(flip.recipe(), world_.catalog);
    requireSound(flip.liquid(), world_.catalog);
  }
}

}  // namespace decant
