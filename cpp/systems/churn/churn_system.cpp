#include "systems/churn/churn_system.h"

#include <algorithm>
#include <utility>

#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {
namespace {

struct SavedChurnable {
  ChurnWatch watch;
  std::vector<ChurnState> churn;  ///< One while it churns.

  static void fields(auto& self, auto& visit) { visit(self.watch, self.churn); }
};

struct SavedChurnables {
  std::vector<SavedChurnable> all;

  static void sections(auto& self, auto& visit) { visit.optionalSection("CHRN", self.all); }
};

}  // namespace

ChurnSystem::ChurnSystem(const SystemSetup& setup)
    : System(setup.context),
      vessels_(setup.systems.get<VesselSystem>()),
      freeLiquid_(setup.systems.get<FreeLiquidSystem>()) {
  vessels_.setChurnPainter(*this);
}

void ChurnSystem::allow(Id body, bool mayChurn) {
  if (isAllowed(body) == mayChurn) return;
  Vessel& vessel = vessels_.edit(body);
  if (mayChurn) {
    Churnable added{{.id = body}, mapOf(vessel)};
    churnables_.insert(std::ranges::upper_bound(churnables_, body, {}, &Churnable::id),
                       std::move(added));
    return;
  }
  if (vessel.churn() != nullptr) vessel.wake();
  vessel.setChurn(nullptr);
  eraseById(churnables_, body);
}

bool ChurnSystem::isAllowed(Id body) const {
  return findById(churnables_, vessels_.get(body).id()) != nullptr;
}

std::shared_ptr<const CavityMap> ChurnSystem::mapOf(const Vessel& vessel) const {
  for (const Churnable& other : churnables_) {
    if (&vessels_.get(other.id).shape() == &vessel.shape()) return other.map;
  }
  return std::make_shared<CavityMap>(vessel.shape());
}

void ChurnSystem::attach(Churnable& own, Vessel& vessel, std::unique_ptr<Churn> churn) {
  own.mesher = churn ? std::make_unique<ChurnMesher>() : nullptr;
  own.churn = std::move(churn);
  vessel.setChurn(own.churn.get());
}

void ChurnSystem::beforeTeleport(Id id, const Motion& /*from*/, const Motion& to) {
  Churnable* own = findById(churnables_, id);
  if (own == nullptr) return;
  own->unrest = {};
  const Vec3 arm = to.stepEnd().directionToWorld(vessels_.get(id).shape().bounds().center);
  own->frame = {.linear = to.velocity().at(arm), .angular = to.velocity().angular};
}

void ChurnSystem::afterGravityChange() {
  for (Churnable& own : churnables_) own.unrest = {};
}

void ChurnSystem::save(SnapshotWriter& out) const {
  SavedChurnables saved;
  for (const Churnable& own : churnables_) {
    saved.all.push_back({.watch = static_cast<const ChurnWatch&>(own)});
    if (own.churn) saved.all.back().churn.push_back(own.churn->state());
    if (out.isKeyframe()) out.attach(own.map);
  }
  SavedChurnables::sections(saved, out);
}

void ChurnSystem::load(SnapshotReader& in) {
  SavedChurnables saved;
  SavedChurnables::sections(saved, in);
  for (auto& [watch, churn] : saved.all) {
    requireSound(
        vessels_.holds(watch.id) && (churnables_.empty() || churnables_.back().id < watch.id),
        "churning liquid has no body");
    Vessel& vessel = vessels_.edit(watch.id);
    Churnable own{std::move(watch),
                  in.isKeyframe() ? in.attached<const CavityMap>() : mapOf(vessel)};
    if (!churn.empty()) {
      requireSound(Churn::fits(churn.front(), *own.map) &&
                       own.gushes.size() == vessel.shape().mouths().size(),
                   "churning liquid does not fit its body");
      attach(own, vessel, std::make_unique<Churn>(own.map, std::move(churn.front())));
    }
    churnables_.push_back(std::move(own));
  }
}

}  // namespace decant
