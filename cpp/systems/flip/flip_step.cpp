#include <algorithm>

#include "systems/flip/flip_system.h"
#include "systems/kind.h"

namespace decant {

void FlipSystem::beginFrame() {
  for (FlipLiquid& flip : flips_.all) flip.beginFrame();
}

void FlipSystem::moveBulk(const Step& step) {
  const Settings& settings = world_.settings;
  for (FlipLiquid& flip : flips_.all) {
    // A grid finds for itself what has changed, so the count only keeps the world awake till now.
    world_.solids.catchUp(flips_.rearrangementsSeen);
    if (!flip.advance(world_.threads, settings.gravity, obstaclesOf(flip), settings.step)) continue;
    flip.drain([&](const Particle& particle, const Portion& liquid) {
      freeLiquid_.noteSpill();
      freeLiquid_.deliver({.fate = {.kind = Fate::Kind::kDrop},
                           .liquid = liquid,
                           .source = flip.id(),
                           .position = flip.frame().toWorld(particle.position),
                           .velocity = Vec3{particle.velocity} * flip.spacing()},
                          step.time);
    });
  }
}

std::span<const GridObstacle> FlipSystem::obstaclesOf(const FlipLiquid& flip) {
  world_.solids.gatherAll(flip.grid().bounds(), near_);
  obstacles_.clear();
  for (const Obstacle& obstacle : near_) {
    // The grid would take a speck for a whole cell.
    if (obstacle.kind == SolidKind::kFloating &&
        obstacle.collider->bounds().radius < flip.spacing()) {
      continue;
    }
    // A lid is the only change of shape that a solid can have.
    const bool hasLid =
        obstacle.kind == SolidKind::kVessel && vessels_.get(obstacle.owner).state().closed;
    obstacles_.push_back({.obstacle = obstacle, .stamp = hasLid ? 1.0 : 0.0});
  }
  return obstacles_;
}

bool FlipSystem::holds(Id body) const { return findById(flips_.all, body) != nullptr; }

double FlipSystem::lowestCatch(const Vec3& up) const {
  double lowest = kInfinity;
  for (const FlipLiquid& flip : flips_.all) {
    const auto [low, high] = flip.grid().bounds();
    lowest = std::min(lowest, glm::dot(glm::min(up * low, up * high), Vec3{1.0}));
  }
  return lowest;
}

std::optional<LiquidSample> FlipSystem::locate(const Vec3& point) const {
  // No stream or drop falls faster than this. m/s.
  constexpr double kFastestFall = 12.0;
  const Settings& settings = world_.settings;
  for (const FlipLiquid& flip : flips_.all) {
    const auto found =
        flip.locate(point, upAgainst(settings.gravity), kFastestFall * settings.step);
    if (found) return found;
  }
  return std::nullopt;
}

Ambience FlipSystem::ambienceOf(const Collider& solid, const Pose& pose) {
  for (const FlipLiquid& flip : flips_.all) {
    if (!flip.surrounds({.center = pose.position, .radius = solid.bounds().radius},
                        upAgainst(world_.settings.gravity)))
      continue;
    const Ambience found = ambienceIn(flip, flip.grid().bounds(), solid, pose);
    if (found.body != kNoId) return found;
  }
  return {};
}

void FlipSystem::listWalls(const Sphere& solid, std::vector<Obstacle>& walls) const {
  const Vec3 up = upAgainst(world_.settings.gravity);
  for (const FlipLiquid& flip : flips_.all) {
    if (!flip.surrounds(solid, up)) continue;
    for (const PlaneCollider& side : flip.closedSides()) {
      if (FlipLiquid::isCeiling(side, up)) continue;
      walls.push_back({.collider = &side,
                       .owner = flip.id(),
                       .kind = SolidKind::kFloor,
                       .reach = side.bounds()});
    }
  }
}

void FlipSystem::receive(Id body, const Portion& liquid, const Inflow& inflow) {
  edit(body).receive(liquid, inflow.position, inflow.velocity, world_.solids.kinematic());
  noteReceived(body, liquid, inflow);
}

void FlipSystem::listDrawables(std::vector<Drawable>& drawables) const {
  for (const FlipLiquid& flip : flips_.all) {
    drawables.push_back({.id = flip.id(), .kind = Kind::kFlipLiquid, .stamp = flip.revision()});
  }
}

void FlipSystem::draw(Id id, RenderMesh& out) const {
  const FlipLiquid& flip = get(id);
  if (!flip.liquid().empty())
    mesher_.fill(flip, stirredLookOf(flip.liquid()), particleMesher_, out);
}

}  // namespace decant
