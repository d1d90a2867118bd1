#include <algorithm>
#include <cmath>
#include <limits>

#include "systems/kind.h"
#include "systems/particles/particle_system.h"

namespace decant {
namespace {

// A drop of a dozen particles or more is a pool, which one body cannot stand for. m and m³.
constexpr double kSpillSpacing = 3e-3;
constexpr double kCrowdVolume = 12.0 * cube(kSpillSpacing);
// A new spill is coarse enough for its first drop to make no more particles than this.
constexpr double kMostFromOneDrop = 200.0;
constexpr std::size_t kMostSpills = 8;
constexpr double kSpillRoundsInSecond = 240.0;
// A particle is on a wall, or on a vessel's liquid, within this many spacings of it.
constexpr double kTouch = 0.75;
constexpr double kTouchInVessel = 1.5;

/// Where a spill's particle can go on more cheaply, if anywhere.
void findHandOver(const Particle& particle, const ParticleFluid& spill,
                  const Surroundings& surroundings, Arrival& arrival) {
  for (const Obstacle& obstacle : surroundings.obstacles) {
    if (!isGround(obstacle)) continue;
    const Proximity near = obstacle.collider->proximity(obstacle.end.toLocal(arrival.position));
    const Vec3 normal = obstacle.end.directionToWorld(near.normal);
    if (near.distance < kTouch * spill.spacing() && isLevel(normal, surroundings.up)) {
      arrival.fate = {.kind = Fate::Kind::kInPuddle, .body = obstacle.owner};
      arrival.position -= normal * (near.distance - kContactGap);
      arrival.normal = normal;
      return;
    }
  }
  if (particle.isAlone && cube(spill.spacing()) < kCrowdVolume) {
    arrival.fate = {.kind = Fate::Kind::kDrop};
  }
}

}  // namespace

void ParticleSystem::beginFrame() {
  for (ParticleFluid& fluid : fluids_.all) fluid.clearCollisions();
}

void ParticleSystem::prepareTransfer(const Step& /*step*/) {
  const Drops& drops = freeLiquid_.drops();
  const Vec3& gravity = world_.settings.gravity;
  const double dt = world_.settings.step;
  for (ParticleFluid& fluid : fluids_.all) {
    fluid.beginStep();
    const Box<Vec3> box = fluid.reach(gravity, dt);
    const auto comesNear = [&](const Jet& jet) {
      return !jet.isIdle() && box.overlaps(jet.reach(gravity, dt));
    };
    if (std::ranges::any_of(freeLiquid_.jets(), comesNear) ||
        (!drops.all().empty() && box.overlaps(drops.reach(gravity, dt)))) {
      fluid.index();
    }
  }
}

void ParticleSystem::moveBulk(const Step& step) {
  const Vec3& gravity = world_.settings.gravity;
  const double dt = world_.settings.step;
  const bool isRearranged = world_.solids.catchUp(fluids_.rearrangementsSeen);
  for (ParticleFluid& fluid : fluids_.all) {
    if (fluid.particles().empty()) continue;
    if (isRearranged) fluid.wake();
    const Surroundings surroundings = freeLiquid_.surroundingsOf(fluid.reach(gravity, dt));
    fluid.step({.gravity = gravity,
                .obstacles = surroundings.obstacles,
                .dt = dt,
                .mostRounds = fluid.isSpill() ? spillRounds() : std::numeric_limits<int>::max()},
               solver_, world_.threads);
    if (!fluid.isAsleep()) land(fluid, surroundings, step.time);
  }
  gatherCrowds();
  keepToBudget();
  for (ParticleFluid& fluid : fluids_.all) {
    if (fluid.isSpill() && !fluid.isAsleep() && freeLiquid_.creep().isPinned()) fluid.sleep();
  }
  std::erase_if(fluids_.all, [](const ParticleFluid& fluid) {
    return fluid.isSpill() && fluid.particles().empty();
  });
}

bool ParticleSystem::holds(Id body) const { return findById(fluids_.all, body) != nullptr; }

std::optional<LiquidSample> ParticleSystem::locate(const Vec3& point) const {
  for (const ParticleFluid& fluid : fluids_.all) {
    if (!fluid.contains(point)) continue;
    return LiquidSample{.body = fluid.id(), .up = upAgainst(world_.settings.gravity)};
  }
  return std::nullopt;
}

Ambience ParticleSystem::ambienceOf(const Collider& solid, const Pose& pose) {
  for (const ParticleFluid& fluid : fluids_.all) {
    const Ambience found = ambienceIn(fluid, fluid.reach(Vec3{0.0}, 0.0), solid, pose);
    if (found.body != kNoId) return found;
  }
  return {};
}

void ParticleSystem::receive(Id body, const Portion& liquid, const Inflow& inflow) {
  ParticleFluid& fluid = requireById(fluids_.all, body);
  const Vec3& point = inflow.position;
  const double reach = ParticleFluid::kFarthestPlace * fluid.spacing();
  world_.solids.gatherAll({.low = point - reach, .high = point + reach}, near_);
  fluid.receive(liquid, point, inflow.velocity, near_, roomIn(fluid));
  // A spill is the world's own, and only a stage in the life of some drops.
  if (!fluid.isSpill()) noteReceived(body, liquid, inflow);
}

std::size_t ParticleSystem::room() const {
  std::size_t left = ParticleFluid::kMostParticles;
  for (const ParticleFluid& fluid : fluids_.all) left -= std::min(left, fluid.particles().size());
  return left;
}

// What a spill has no room for waits until `keepToBudget` makes its particles larger.
std::size_t ParticleSystem::roomIn(const ParticleFluid& fluid) const {
  if (!fluid.isSpill()) return room();
  const std::size_t most = 2 * mostInSpills();
  return std::min(room(), most - std::min(most, fluid.particles().size()));
}

std::size_t ParticleSystem::mostInSpills() const {
  const double steps = kSpillBudget * world_.settings.step;
  return std::max(static_cast<std::size_t>(steps / (spillRounds() * Round::kSubsteps)),
                  8 * kMostSpills);
}

void ParticleSystem::gatherCrowds() {
  ParticleFluid* spill = nullptr;
  const auto crowds = [&](std::size_t index) {
    const Drop& drop = freeLiquid_.drops().all()[index];
    if (drop.volume < kCrowdVolume || drop.held || !drop.isOnWall()) return false;
    world_.solids.gatherKinematic({.low = drop.position, .high = drop.position}, near_);
    world_.liquids.focusOn(near_);
    // A pool inside a vessel is about to join that vessel's liquid.
    spill = vessels_.locate(drop.position) ? nullptr : spillFor(drop);
    return spill != nullptr;
  };
  freeLiquid_.extractDrops(crowds, [&](const Drop& drop, const Portion& liquid) {
    spill->receive(liquid, drop.position, drop.velocity, world_.solids.kinematic(), roomIn(*spill));
  });
}

// A fluid is well stirred, so liquids from different sources are kept apart until they touch.
ParticleFluid* ParticleSystem::spillFor(const Drop& drop) {
  std::vector<ParticleFluid>& fluids = fluids_.all;
  std::size_t spills = 0;
  for (ParticleFluid& fluid : fluids) {
    if (!fluid.isSpill()) continue;
    if (fluid.source() == drop.source &&
        fluid.canReach({.low = drop.position, .high = drop.position})) {
      return &fluid;
    }
    ++spills;
  }
  if (spills >= kMostSpills) return nullptr;
  const double spacing = std::max(kSpillSpacing, std::cbrt(drop.volume / kMostFromOneDrop));
  return &fluids.emplace_back(ParticleFluid::spill(world_.ids.next(), spacing, drop.source));
}

void ParticleSystem::keepToBudget() {
  std::vector<ParticleFluid>& fluids = fluids_.all;
  const auto countOf = [](const ParticleFluid& fluid) {
    return fluid.isSpill() ? fluid.particles().size() : 0;
  };
  std::size_t count = 0;
  for (ParticleFluid& fluid : fluids) {
    if (countOf(fluid) == 0) continue;
    // Liquid that has found no room among the particles makes them larger instead.
    const double shown = static_cast<double>(countOf(fluid)) * cube(fluid.spacing());
    if (fluid.liquid().volume() > 1.1 * shown + kCrowdVolume) fluid.coarsen(0);
    count += countOf(fluid);
  }
  while (count > mostInSpills()) {
    ParticleFluid& largest = *std::ranges::max_element(fluids, {}, countOf);
    const std::size_t surplus = countOf(largest) / 8;
    largest.coarsen(surplus);
    count -= surplus;
  }
}

int ParticleSystem::spillRounds() const {
  return static_cast<int>(std::max(std::round(world_.settings.step * kSpillRoundsInSecond), 1.0));
}

void ParticleSystem::land(ParticleFluid& fluid, const Surroundings& surroundings, double time) {
  const Vec3 up = surroundings.up;
  const double lowest = escapeHeightOf(fluid, surroundings.escapeHeight);
  const LocalFrame frame = fluid.frame();
  Arrival arrival{.source = fluid.isSpill() ? fluid.source() : fluid.id()};
  const auto leaves = [&](const Particle& particle) {
    arrival.fate = {};
    arrival.position = frame.toWorld(particle.position);
    const std::optional<LiquidSample> pool = vessels_.locate(arrival.position);
    if (pool && pool->depth > -kTouchInVessel * frame.unit) {
      arrival.fate = {.kind = Fate::Kind::kInLiquid, .body = pool->body};
    } else if (glm::dot(arrival.position, up) < lowest || ParticleFluid::isAstray(particle)) {
      arrival.fate = {.kind = Fate::Kind::kEscaped};
    } else if (fluid.isSpill() && !pool) {
      findHandOver(particle, fluid, surroundings, arrival);
    }
    arrival.velocity = Vec3{particle.velocity} * frame.unit;
    return arrival.fate.kind != Fate::Kind::kFlying;
  };
  fluid.extract(leaves, [&](const Portion& liquid) {
    arrival.liquid = liquid;
    freeLiquid_.deliver(arrival, time);
  });
}

double ParticleSystem::escapeHeightOf(const ParticleFluid& fluid, double worldsHeight) {
  const Vec3& gravity = world_.settings.gravity;
  if (worldsHeight == -kInfinity || gravity == Vec3{0.0}) return -kInfinity;

  // Planes that are not level may still close off every way down, as in a tilted tank. What is left
  // of the fall once they have all pushed back tells (Hildreth 1957).
  supports_.clear();
  for (const Obstacle& obstacle : world_.solids.kinematic()) {
    if (obstacle.reach.radius < kInfinity) continue;
    supports_.emplace_back(obstacle.end.directionToWorld(obstacle.collider->proximity({}).normal),
                           0.0);
  }
  const Vec3 up = upAgainst(gravity);
  Vec3 fall = -up;
  for (int pass = 0; pass < 64; ++pass) {
    for (auto& [normal, push] : supports_) {
      const double more = std::max(-glm::dot(fall, normal), -push);
      push += more;
      fall += normal * more;
    }
  }
  if (glm::length(fall) < 0.05) return -kInfinity;

  const auto& [low, high] = fluid.birthplace();
  const Vec3 bottom = glm::min(up * low, up * high);
  return std::min(worldsHeight, bottom.x + bottom.y + bottom.z - kEscapeDrop);
}

void ParticleSystem::listDrawables(std::vector<Drawable>& drawables) const {
  for (const ParticleFluid& fluid : fluids_.all) {
    drawables.push_back(
        {.id = fluid.id(), .kind = Kind::kParticleFluid, .stamp = fluid.revision()});
  }
}

void ParticleSystem::draw(Id id, RenderMesh& out) const {
  const ParticleFluid& fluid = get(id);
  if (fluid.liquid().empty()) return;
  mesher_.fill(
      fluid.particles(), [](const Particle& particle) { return particle.position; }, fluid.frame(),
      stirredLookOf(fluid.liquid()), out);
}

}  // namespace decant
