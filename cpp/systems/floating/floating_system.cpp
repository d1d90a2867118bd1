#include "systems/floating/floating_system.h"

#include <algorithm>
#include <utility>

#include "solvers/vessel/hydrostatics.h"
#include "systems/kind.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {
namespace {

// Enough for a box that is hemmed in, so that a steady step allocates nothing.
constexpr std::size_t kUsualContacts = 32;

bool isSoundBody(const FloatingBody& body) {
  return body.mass > 0.0 && body.friction >= 0.0 &&
         (!body.isHull() ||
          (body.hull.isWellFormed() && body.water.size() == body.hull.probeCount()));
}

}  // namespace

FloatingSystem::FloatingSystem(const SystemSetup& setup)
    : System(setup.context),
      vessels_(setup.systems.get<VesselSystem>()),
      freeLiquid_(setup.systems.get<FreeLiquidSystem>()) {
  setup.things.add(Kind::kFloatingBody, *this, [this] { return std::span(floats_.bodies); });
  setup.things.add(Kind::kHull, *this, [this] { return std::span(floats_.hulls); });
  world_.solids.add(SolidKind::kFloating, *this);
}

Id FloatingSystem::addBody(FloatingBody body) {
  requireRoom(floats_.bodies.size(), kBodies);
  body.id = world_.ids.upcoming();
  body.start = body.shown = body.pose = body.solid.ownPose(body.pose);
  body.cachedContacts.reserve(kUsualContacts);
  findVesselOf(floats_.bodies.emplace_back(std::move(body)));
  return world_.ids.next();
}

Id FloatingSystem::addBody(FloatingBody body, double density) {
  body.mass = density * body.solid.volume();
  return addBody(std::move(body));
}

Id FloatingSystem::addIce(FloatingBody body, double density, double temperature,
                          const NamedLiquid& water) {
  requireRoom(floats_.bodies.size(), kBodies);
  meltwater_ = world_.catalog.toRecipe(water);
  body.ice = {.firstMass = density * body.solid.volume(), .temperature = temperature};
  return addBody(std::move(body), density);
}

void FloatingSystem::afterAirChange() {
  for (FloatingBody& body : floats_.bodies) body.ice.isMelting = true;
}

Id FloatingSystem::launch(Id hull, FloatingBody body) {
  body.hull = this->hull(hull);
  body.solid = {0.5 * body.hull.size, 0.0};
  body.mass = body.hull.mass;
  body.water.resize(body.hull.probeCount());
  return addBody(std::move(body));
}

Id FloatingSystem::addHull(Hull hull) {
  requireRoom(floats_.hulls.size(), kHulls);
  hull.id = world_.ids.upcoming();
  if (hull.probeCount() == 0) hull.counts = Hull::countsFor(hull.size);
  floats_.hulls.push_back(hull);
  return world_.ids.next();
}

void FloatingSystem::remove(Id id) {
  if (eraseById(floats_.hulls, id)) return;
  const Id vessel = edit(id).vessel;
  eraseById(floats_.bodies, id);
  displace(vessel);
}

void FloatingSystem::teleport(Id id, const Motion& to) {
  FloatingBody& moved = edit(id);
  moved.start = moved.pose = moved.shown = moved.solid.ownPose(to.present());
  moved.velocity = {};
  moved.blow = {};
  moved.isWet = true;
  moved.displacedMass = moved.displacedVolume = 0.0;
  moved.cachedContacts.clear();
  findVesselOf(moved);
  displace(moved.vessel);
}

void FloatingSystem::setVelocity(Id body, const Twist& velocity) { edit(body).velocity = velocity; }

void FloatingSystem::applyImpulse(Id body, const Vec3& impulse, const Vec3& point) {
  strike(edit(body), impulse, point);
}

void FloatingSystem::takeImpulse(Id solid, const Impulse& impulse) {
  FloatingBody& body = edit(solid);
  body.blow.momentum.linear += impulse.momentum;
  body.blow.momentum.angular += glm::cross(impulse.point - body.pose.position, impulse.momentum);
  body.blow.mass += impulse.mass;
}

void FloatingSystem::setWater(Id body, std::span<const double> surface) {
  FloatingBody& afloat = requireById(floats_.bodies, body);
  if (surface.size() != afloat.water.size() || std::ranges::equal(surface, afloat.water)) return;
  std::ranges::copy(surface, afloat.water.begin());
  wake(afloat);
}

FloatingBody& FloatingSystem::edit(Id id) {
  FloatingBody& body = requireById(floats_.bodies, id);
  wake(body);
  body.fallenFor = 0.0;
  return body;
}

const Pose& FloatingSystem::poseOf(Id id) const {
  const FloatingBody& found = body(id);
  return givenPose_ = found.solid.givenPose(found.shown);
}

const Hull& FloatingSystem::hull(Id id) const {
  const FloatingBody* launched = findById(floats_.bodies, id);
  return launched != nullptr ? launched->hull : requireById(floats_.hulls, id);
}

HullForces FloatingSystem::hullForces(Id id, const Pose& pose,
                                      std::span<const double> surface) const {
  return hull(id).forces(pose, surface, glm::length(world_.settings.gravity));
}

LiquidForces FloatingSystem::forcesOn(const SolidShape& solid, const Pose& pose,
                                      const Twist& velocity) const {
  const Vessel* vessel = vesselHolding(vessels_.all(), solid, pose);
  if (vessel == nullptr) return {.centerOfBuoyancy = pose.position};
  return decant::forcesOn(vessels_.query(vessel->id(), Instant::kFrameEnd), solid, pose, velocity);
}

Vec3 FloatingSystem::centerOfLiquid(Id vessel) const {
  const Vessel& holder = vessels_.get(vessel);
  const Pose& vesselPose = holder.pose();
  if (holder.layers().empty()) return vesselPose.position;
  std::vector<PlacedShape> afloat;
  for (const FloatingBody& body : floats_.bodies) {
    if (body.vessel == vessel) afloat.push_back({.shape = &body.solid, .pose = body.shown});
  }
  VesselLiquid liquid;
  liquid.fill(holder, vesselPose, world_.clock.sinceStep);
  return vesselPose.position + liquid.massMoment(afloat) / liquidMass(holder);
}

double FloatingSystem::displacedAt(Id body, const Plane& level, double density) const {
  // A heap lies where it is until the liquid can bear its weight, and then floats as one.
  double lying = 0.0;
  double afloat = 0.0;
  for (const FloatingBody& each : floats_.bodies) {
    if (each.vessel != body) continue;
    lying += each.solid.cut(each.pose.planeToLocal(level)).volume;
    afloat += std::min(each.mass / density, each.solid.volume());
  }
  return std::min(lying, afloat);
}

void FloatingSystem::save(SnapshotWriter& out) const { sections(*this, out); }

void FloatingSystem::load(SnapshotReader& in) {
  sections(*this, in);
  for (FloatingBody& body : floats_.bodies) {
    requireSound(body.solid.finishLoading(), "a floating body has no shape");
    body.start = body.pose;
    if (body.ice.exists()) requireSound(meltwater_, world_.catalog);
    requireSound(body.ice.scale > 0.0, "a piece of ice has no size");
  }
  requireSound(std::ranges::all_of(floats_.bodies, isSoundBody) &&
                   std::ranges::all_of(floats_.hulls, &Hull::isWellFormed),
               "a floating body does not fit together");
}

}  // namespace decant
