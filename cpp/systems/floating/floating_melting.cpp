// The part of FloatingSystem that melts ice.

#include <algorithm>
#include <cmath>
#include <utility>

#include "laws/droplets.h"
#include "systems/floating/floating_system.h"

namespace decant {
namespace {

// A piece of 1.5 mm melts at once. kg.
constexpr double kLastOfIce = 3e-6;
// A drink that is this near its freezing point has got there. K.
constexpr double kFrozenEnough = 0.005;
// Ice in the open drips once this much has melted, which is a drop. kg.
constexpr double kDripMass = 5e-5;
// A shape that is costly to change, or asleep, is left until it is out by this share of its size.
constexpr double kStaleShare = 5e-3;

}  // namespace

void FloatingSystem::melt(const Step& step) {
  // Backwards, since ice that is gone is removed.
  for (std::size_t i = floats_.bodies.size(); i-- > 0;) {
    FloatingBody& body = floats_.bodies[i];
    if (!body.ice.exists()) continue;
    Vessel* vessel = vessels_.find(body.vessel);
    body.ice.isMelting = false;
    if (vessel != nullptr) {
      meltIn(*vessel, body, step.slowTime);
    } else {
      meltInOpen(body, step);
    }
    if (body.mass > 0.0) {
      shrink(body);
      continue;
    }
    world_.events.noteMelted(step.time, body.vessel, body.id);
    remove(body.id);
    // What lay on it falls.
    world_.solids.noteRearranged();
  }
}

Portion FloatingSystem::thaw(FloatingBody& body, double mass, double temperature) {
  if (body.mass - mass < kLastOfIce) mass = body.mass;
  body.mass -= mass;
  Portion water = meltwater_.scaledTo(mass / meltwater_.medium.density);
  water.warm(water.heatToReach(temperature));
  world_.ledger.added += water;
  return water;
}

double FloatingSystem::absorb(FloatingBody& body, double heat, double meltingPoint) {
  Ice& ice = body.ice;
  ice.isMelting = true;
  const double capacity = body.mass * kIceHeatCapacity;
  const double warming = std::clamp((meltingPoint - ice.temperature) * capacity, 0.0, heat);
  ice.temperature += warming / capacity;
  return (heat - warming) / kHeatOfMelting;
}

double FloatingSystem::meltedByAir(FloatingBody& body, double dryShare, double heatTransfer,
                                   double dt) {
  const double warmth = world_.settings.air.temperature - body.ice.temperature;
  const double heat = heatTransfer * dryShare * surfaceArea(body.solid) * warmth * dt;
  // Air that is below freezing can only warm colder ice, which is not followed.
  return heat > 0.0 && world_.settings.air.temperature > kIcePoint ? absorb(body, heat, kIcePoint)
                                                                   : 0.0;
}

void FloatingSystem::meltIn(Vessel& vessel, FloatingBody& body, double dt) {
  const double wetShare =
      vessel.layers().empty() ? 0.0 : std::min(body.displacedVolume / body.solid.volume(), 1.0);
  if (wetShare > 0.0) meltInDrink(vessel, body, wetShare, dt);
  if (body.mass == 0.0) return;
  const double mass = meltedByAir(body, 1.0 - wetShare, vessel.drink().heatTransfer, dt);
  if (mass > 0.0) vessel.seep(thaw(body, mass, kIcePoint));
}

void FloatingSystem::meltInDrink(Vessel& vessel, FloatingBody& body, double wetShare, double dt) {
  const Layers& layers = vessel.layers();
  std::size_t layer = 0;
  if (layers.size() > 1) {
    const LiquidQuery& liquid = vessels_.query(vessel.id(), Instant::kStepEnd);
    const Immersion wet = immerse(liquid, body.solid, body.pose);
    layer =
        liquid.layerAt(body.pose.position + (wet.mass > 0.0 ? wet.moment / wet.mass : Vec3{0.0}));
  }
  const Portion& drink = layers[layer];
  const double meltingPoint = freezingPoint(drink.medium.alcohol);
  const double coldest = std::min(meltingPoint, body.ice.temperature);
  const double warmth = drink.temperature() - coldest;
  // Drinks do not freeze, so colder ice chills one no further than to its freezing point.
  const double spare = drink.temperature() - meltingPoint;
  if (spare < kFrozenEnough) return;

  const double slip = body.isAsleep() ? 0.0 : glm::distance(body.velocity.linear, body.flow);
  const double transfer = meltingTransfer(
      drink.medium, {.diameter = sphereDiameter(body.solid.volume()),
                     .temperature = drink.temperature(),
                     .speed = std::max(slip, vessel.drink().agitation),
                     .gravity = vessel.state().feltGravity,
                     .churning = vessel.churn() != nullptr ? vessel.drink().agitation : 0.0});
  const double heat = std::min(transfer * wetShare * surfaceArea(body.solid) * warmth * dt,
                               0.5 * spare * drink.heatCapacity());
  const double temperature = body.ice.temperature;
  const double capacity = body.mass * kIceHeatCapacity;
  const double mass = absorb(body, heat, meltingPoint);
  double taken = capacity * (body.ice.temperature - temperature);
  Portion water;
  if (mass > 0.0) {
    water = thaw(body, mass, meltingPoint);
    taken += water.volume * water.medium.density *
             body.ice.heatToMelt(meltingPoint, water.medium.heatCapacity);
  }
  // The last crumb of ice may ask for more than a few drops of drink can give. The room has the
  // rest.
  taken = std::min(taken, spare * drink.heatCapacity());
  world_.ledger.noteHeat(-taken);
  vessel.warm(layer, -taken);
  vessel.seep(water);
}

void FloatingSystem::meltInOpen(FloatingBody& body, const Step& step) {
  Ice& ice = body.ice;
  const Ambience pool = world_.liquids.ambienceOf(body.solid.collider(), body.pose);
  const double wetShare =
      pool.body != kNoId ? std::min(body.displacedVolume / body.solid.volume(), 1.0) : 0.0;
  const double meltingPoint = freezingPoint(pool.medium.alcohol);
  if (wetShare > 0.0 && pool.temperature - meltingPoint > kFrozenEnough) {
    ice.isMelting = true;
    const double transfer =
        meltingTransfer(pool.medium, {.diameter = sphereDiameter(body.solid.volume()),
                                      .temperature = pool.temperature,
                                      .speed = glm::distance(body.velocity.linear, pool.flow),
                                      .gravity = glm::length(world_.settings.gravity)});
    ice.film += transfer * wetShare * surfaceArea(body.solid) * (pool.temperature - meltingPoint) *
                step.slowTime / kHeatOfMelting;
  }
  ice.film += meltedByAir(body, 1.0 - wetShare, kUsualHeatTransfer, step.slowTime);
  if (ice.film == 0.0 || ice.film < std::min(kDripMass, body.mass - kLastOfIce)) return;

  const Vec3 down = body.pose.directionToLocal(-upAgainst(world_.settings.gravity));
  const Vec3 foot = body.pose.toWorld(body.solid.footToward(down));
  const double mass = std::exchange(ice.film, 0.0);
  if (wetShare == 0.0) {
    freeLiquid_.shed(thaw(body, mass, kIcePoint), glm::mix(foot, body.pose.position, 0.02),
                     body.velocity.linear);
    return;
  }
  // Bulk liquid is well stirred, so the water can bring it the cold of its own melting.
  const double chill = ice.heatToMelt(kIcePoint, 0.0) / meltwater_.medium.heatCapacity;
  world_.liquids.receive(pool.body, thaw(body, mass, kIcePoint - chill),
                         {.position = foot, .velocity = pool.flow, .time = step.time});
}

void FloatingSystem::shrink(FloatingBody& body) {
  const double factor = std::cbrt(body.mass / body.ice.firstMass) / body.ice.scale;
  const bool mayWait = body.isAsleep() || body.solid.convex() != nullptr;
  if (factor >= (mayWait ? 1.0 - kStaleShare : 1.0)) return;
  // A polyhedron's principal axes are found again, and may come out in another order.
  const Pose given = body.solid.givenPose(body.pose);
  body.solid.scale(factor);
  body.ice.scale *= factor;
  body.pose.rotation = body.start.rotation = body.solid.ownPose(given).rotation;
  if (body.solid.convex() != nullptr) body.cachedContacts.clear();
  if (!body.isAsleep()) return;
  wake(body);
  displace(body.vessel);
}

}  // namespace decant
