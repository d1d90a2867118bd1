#include "systems/particles/particle_system.h"

#include <cstdint>
#include <string>

#include "base/error.h"
#include "systems/kind.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {

ParticleSystem::ParticleSystem(const SystemSetup& setup)
    : ParticleLiquidSystem(setup.context),
      vessels_(setup.systems.get<VesselSystem>()),
      freeLiquid_(setup.systems.get<FreeLiquidSystem>()) {
  setup.things.add(Kind::kParticleFluid, *this, [this] { return std::span(fluids_.all); });
}

Id ParticleSystem::add(double spacing, const NamedLiquid& liquid) {
  requireRoom(fluids_.all.size(), kFluids);
  fluids_.all.emplace_back(world_.ids.upcoming(), spacing, world_.catalog.toRecipe(liquid));
  return world_.ids.next();
}

void ParticleSystem::fillBox(Id id, const Box<Vec3>& box, const Vec3& velocity) {
  ParticleFluid& fluid = requireById(fluids_.all, id);
  const Vec3 sites = fluid.sitesIn(box);
  const double count = sites.x * sites.y * sites.z;
  const std::size_t left = room();
  if (count > static_cast<double>(left)) {
    const std::string needed =
        count < 1e15 ? std::to_string(static_cast<std::uint64_t>(count)) : "too many";
    throw Error(ErrorCode::kLimitExceeded, "The box from min to max takes " + needed +
                                               " particles, and the world has room for " +
                                               std::to_string(left) +
                                               " more; use a smaller box or a larger spacing.");
  }
  if (!fluid.canReach(box)) {
    throw Error(ErrorCode::kLimitExceeded,
                "The box from min to max is over 65536 spacings from the fluid's other particles, "
                "or that long; use a fluid of its own for each place.");
  }
  world_.solids.gatherAll({.low = box.low - fluid.spacing(), .high = box.high + fluid.spacing()},
                          near_);
  world_.ledger.added += fluid.fillBox(box, velocity, near_);
}

void ParticleSystem::remove(Id id) {
  world_.ledger.removed += get(id).liquid().total();
  eraseById(fluids_.all, id);
  world_.solids.noteRearranged();
}

const LiquidQuery& ParticleSystem::query(Id body, Instant /*instant*/) const {
  query_.fill(get(body), world_.settings.gravity);
  return query_;
}

void ParticleSystem::addToAccounts(Accounts& accounts) const {
  accounts.inParticles += totalOf(fluids_.all);
}

void ParticleSystem::save(SnapshotWriter& out) const { sections(*this, out); }

void ParticleSystem::load(SnapshotReader& in) {
  sections(*this, in);
  for (ParticleFluid& fluid : fluids_.all) {
    requireSound(fluid.finishLoading(), "a particle is out of place");
    if (!fluid.isSpill()) requireSound(fluid.recipe(), world_.catalog);
    requireSound(fluid.liquid(), world_.catalog);
  }
}

}  // namespace decant
