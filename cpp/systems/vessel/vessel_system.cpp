#include "systems/vessel/vessel_system.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "solvers/vessel/hydrostatics.h"
#include "systems/kind.h"

namespace decant {
namespace {

// Of a vessel's size: how far outside its cavity a hole may be asked for.
constexpr double kFarthestOutside = 0.5;
// A fill that is read and assigned again differs by no more than this share.
constexpr double kRoundingShare = 1e-15;

/// Copied from one of `vessels` if that has the same.
std::shared_ptr<Vessel::Form> formFor(std::span<const Vessel> vessels,
                                      const std::shared_ptr<const Shape>& shape,
                                      double wallThickness, bool isClosed) {
  const auto twin = std::ranges::find_if(vessels, [&](const Vessel& vessel) {
    return &vessel.shape() == shape.get() && vessel.state().wallThickness == wallThickness &&
           vessel.state().closed == isClosed;
  });
  if (twin == vessels.end()) return std::make_shared<Vessel::Form>(shape, wallThickness, isClosed);
  auto form = std::make_shared<Vessel::Form>(*twin->form());
  form->outline.reset();
  return form;
}

}  // namespace

VesselSystem::VesselSystem(const SystemSetup& setup) : System(setup.context) {
  const auto list = [this] { return all(); };
  setup.things.add(Kind::kBody, *this, list);
  setup.things.addParts(Kind::kHole, *this, list,
                        [](const Vessel& vessel) { return std::span(vessel.state().holes); });
  world_.liquids.add(*this);
  world_.solids.add(SolidKind::kVessel, *this);
}

Id VesselSystem::addBody(const BodyOptions& options) {
  requireRoom(vessels_.size(), kBodies);
  // All that can fail comes before the id is spent.
  const std::shared_ptr<const Shape> shape =
      options.shapeKey == 0 ? caches_->shapes.revolved(options.profile, options.outside)
                            : caches_->shapes.find(options.shapeKey);
  if (!shape) throw Error(ErrorCode::kRemoved, "That shape is no longer kept; read it again.");
  const bool isClosed = caches_->shapes.entryOf(*shape).findings.startsClosed;
  Vessel vessel(
      formFor(vessels_, shape, options.wallThickness, isClosed),
      {.id = world_.ids.upcoming(),
       .wallThickness = options.wallThickness,
       .closed = isClosed,
       .dribbles = options.dribbles,
       .drink = {.heatTransfer = options.heatTransfer, .isStratified = options.isStratified}});
  replaceContents(vessel, options.contents);
  vessel.noteBulk(vessel.layers().bulk());
  vessel.teleport(Motion::at(options.pose), world_.settings.gravity);
  vessels_.push_back(std::move(vessel));
  world_.solids.noteRearranged();
  return world_.ids.next();
}

Id VesselSystem::addHole(Id body, Hole hole) {
  Vessel& vessel = edit(body);
  requireRoom(vessel.state().holes.size(), kHoles);
  const double outside = vessel.shape().distanceTo(hole.position) - vessel.state().wallThickness;
  if (outside > kFarthestOutside * vessel.shape().bounds().radius) {
    throw Error(ErrorCode::kInvalidArgument,
                "position is " + std::to_string(static_cast<long long>(1000.0 * outside)) +
                    " mm outside the vessel; pass a point of its wall, in metres and in the "
                    "body's own frame.");
  }
  hole.id = world_.ids.upcoming();
  vessel.addHole(hole);
  return world_.ids.next();
}

void VesselSystem::remove(Id id) {
  if (const Vessel* vessel = find(id)) {
    world_.ledger.removed += vessel->layers().total();
    eraseById(vessels_, id);
    world_.solids.noteRearranged();
  } else {
    edit(ownerOfHole(id).id()).removeHole(id);
  }
}

void VesselSystem::teleport(Id id, const Motion& to) {
  edit(id).teleport(to, world_.settings.gravity);
  world_.solids.noteRearranged();
}

void VesselSystem::setClosed(Id body, bool closed) {
  edit(body).setClosed(closed);
  world_.solids.noteRearranged();
}

void VesselSystem::add(Id body, std::span<const NamedLiquid> liquids) {
  Vessel& vessel = edit(body);
  for (const Portion& portion : world_.catalog.toPortions(liquids)) {
    vessel.add(portion);
    world_.ledger.added += portion;
  }
}

void VesselSystem::setContents(Id body, std::span<const NamedLiquid> liquids) {
  replaceContents(edit(body), liquids);
}

void VesselSystem::setFill(Id body, double share, const NamedLiquid& usual) {
  Vessel& vessel = edit(body);
  if (share > 0.0 && !vessel.holdsUpright()) {
    throw Error(ErrorCode::kInvalidArgument,
                "This body holds nothing when upright, so it has no fill; call add instead.");
  }
  const double volume = share * vessel.uprightCapacity();
  if (std::abs(volume - vessel.layers().volume()) <= kRoundingShare * volume) return;
  if (vessel.contentsScaledTo(volume).empty()) replaceContents(vessel, {&usual, 1});

  const Amount before = vessel.layers().total();
  const double foam = vessel.drink().foam.volume;
  const bool emptied = !vessel.replace(vessel.contentsScaledTo(volume)).empty() && share == 0.0;
  vessel.setFoam(foam);
  const Amount after = vessel.layers().total();
  world_.ledger.noteHeat(after.heat - before.heat);
  Amount& account = after.volume > before.volume ? world_.ledger.added : world_.ledger.removed;
  account.volume += std::abs(after.volume - before.volume);
  for (std::size_t i = 0; i < kMostSolutes; ++i) {
    account.solutes[i] += std::abs(after.solutes[i] - before.solutes[i]);
  }
  if (emptied) world_.events.note(EventType::kEmpty, world_.clock.time, body);
}

std::vector<Portion> VesselSystem::take(Id body, double volume) {
  Vessel& vessel = edit(body);
  std::vector<Portion> taken = vessel.take(volume);
  for (const Portion& portion : taken) world_.ledger.removed += portion;
  if (!taken.empty() && vessel.layers().empty()) {
    world_.events.note(EventType::kEmpty, world_.clock.time, body);
  }
  return taken;
}

void VesselSystem::setConcentration(Id body, const std::string& solute, double concentration,
                                    std::size_t first, std::size_t end) {
  Vessel& vessel = edit(body);
  const std::size_t index = world_.catalog.indexOfSolute(solute);
  for (std::size_t layer = first; layer < std::min(end, vessel.strata().size()); ++layer) {
    const double amount = concentration * vessel.strata()[layer].volume;
    const double made = amount - vessel.setSolute(layer, index, amount);
    (made > 0.0 ? world_.ledger.added : world_.ledger.removed).solutes[index] += std::abs(made);
  }
}

void VesselSystem::setTemperature(Id body, double temperature) {
  world_.ledger.noteHeat(edit(body).setTemperature(temperature));
}

void VesselSystem::setFoamHeight(Id body, double height) {
  Vessel& vessel = edit(body);
  if (height > 0.0 && vessel.foamLife() == 0.0) {
    throw Error(ErrorCode::kInvalidArgument,
                "This body has no liquid that keeps a foam; add a medium with a foamLife, such as "
                "media.beer, before you set foamHeight.");
  }
  vessel.setFoamHeight(height);
}

void VesselSystem::knock(Id body, const Vec3& point, double volume) {
  Vessel& vessel = edit(body);
  caches_->modes.serveNow(vessel);
  vessel.knock(point, volume);
}

const Vessel& VesselSystem::ownerOfHole(Id hole) const {
  for (const Vessel& vessel : vessels_) {
    if (findById(vessel.state().holes, hole) != nullptr) return vessel;
  }
  refuseId(hole);
}

const Hole& VesselSystem::hole(Id id) const { return *findById(ownerOfHole(id).state().holes, id); }

double VesselSystem::flowThrough(Id hole) const {
  return this->hole(hole).released / world_.settings.step;
}

double VesselSystem::concentration(Id body, const std::string& solute) const {
  const Amount total = get(body).layers().total();
  const std::optional<std::size_t> index = world_.catalog.findSolute(solute);
  return index && total.volume > 0.0 ? total.solutes[*index] / total.volume : 0.0;
}

double VesselSystem::temperature(Id body) const {
  const Layers& layers = get(body).layers();
  return layers.empty() ? world_.settings.air.temperature : layers.temperature();
}

std::optional<BodySample> VesselSystem::sample(Id body, const Vec3& point) const {
  const Vessel& vessel = get(body);
  if (vessel.layers().empty()) return std::nullopt;
  const LiquidQuery& liquid = query(body, Instant::kFrameEnd);
  const Pose& pose = vessel.pose();
  const Vec3 up = pose.directionToLocal(vessel.state().feltUp);
  if (liquid.depthAt(point) < 0.0 ||
      !isInLiquidSpace(vessel.shape(), up, pose.toLocal(point), 0.0)) {
    return std::nullopt;
  }
  // Waves carry the strata of a layer with them, so the point keeps to the layer that it is in.
  const std::span<const Portion> strata = vessel.strata();
  // Churning liquid is sampled as the phase that there is most of.
  const Medium& found =
      vessel.churn() != nullptr
          ? std::ranges::max_element(vessel.layers(), {}, &Portion::volume)->medium
          : liquid.mediumOf(liquid.layerAt(point));
  const std::uint32_t phase = found.phase;
  const double under =
      vessel.shape().liquidBelow({.up = up, .height = glm::dot(up, pose.toLocal(point))});
  std::uint32_t stratum = 0;
  for (std::uint32_t i = 0; i < strata.size(); ++i) {
    if (strata[i].medium.phase != phase) continue;
    stratum = i;
    if (bulkUpToStratum(vessel, i) > under) break;
  }
  const Medium& medium = strata[stratum].medium;
  return BodySample{.layer = stratum,
                    .viscosity = medium.viscosity,
                    .turbidity = medium.turbidity + kEmulsionTurbidity * vessel.drink().emulsion,
                    .pressure = liquid.pressureAt(point),
                    .velocity = liquid.flowAt(point, 0.0).linear};
}

std::optional<double> VesselSystem::surfaceHeightAt(Id body, double x, double z) const {
  return probe_.heightAt(get(body), x, z, world_.clock.sinceStep);
}

std::vector<double> VesselSystem::modeFrequencies(Id body) {
  return caches_->modes.frequenciesOf(get(body));
}

const Motion* VesselSystem::motionOf(Id id) const {
  const Vessel* vessel = find(id);
  return vessel != nullptr ? &vessel->state().motion : nullptr;
}

void VesselSystem::afterGravityChange() {
  for (Vessel& vessel : vessels_) vessel.noteGravityChanged(world_.settings.gravity);
}

void VesselSystem::afterAirChange() {
  for (Vessel& vessel : vessels_) vessel.noteAirChanged();
}

void VesselSystem::addToAccounts(Accounts& accounts) const {
  for (const Vessel& vessel : vessels_) accounts.inVessels += vessel.layers().total();
}

void VesselSystem::replaceContents(Vessel& vessel, std::span<const NamedLiquid> liquids) {
  const std::vector<Portion> portions = world_.catalog.toPortions(liquids);
  // A liquid of no volume still says what the vessel is for.
  std::optional<Portion> meant;
  if (portions.empty() && !liquids.empty()) meant = world_.catalog.toRecipe(liquids.front());

  const std::vector<Portion> taken = vessel.replace(portions);
  if (meant) vessel.remember({&*meant, 1});
  for (const Portion& portion : taken) world_.ledger.removed += portion;
  for (const Portion& portion : portions) world_.ledger.added += portion;
  if (!taken.empty() && portions.empty()) {
    world_.events.note(EventType::kEmpty, world_.clock.time, vessel.id());
  }
}

}  // namespace decant
