#include <algorithm>
#include <cmath>

#include "coupling/escape.h"
#include "numerics/sweep.h"
#include "systems/rods/rod_system.h"

namespace decant {
namespace {

constexpr double kStillTime = 0.5;       // s
constexpr double kStillRate = 1e-4;      // Of a rod's radius, each second.
constexpr double kFastestNode = 1000.0;  // m/s
constexpr double kWallFriction = 0.3;

bool hasMuscles(const RodNetwork& network) {
  return std::ranges::any_of(network.rods, [](const Rod& rod) {
    return rod.muscle.amplitude != 0.0 && rod.muscle.frequency != 0.0;
  });
}

/// Takes from a node's velocity what the wall that it met stops, by pressure and by friction.
void stopAt(const Contact& contact, RodNode& node) {
  const Vec3 wall = contact.obstacle->velocityAt(node.position);
  const Vec3 slip = contact.recovery == Recovery::kHeld ? Vec3{0.0} : node.velocity - wall;
  const double closing = -glm::dot(slip, contact.normal);
  if (closing < 0.0) return;
  const Vec3 sliding = alongPlane(slip, contact.normal);
  const double kept = std::max(glm::length(sliding) - kWallFriction * closing, 0.0);
  node.velocity = wall + directionOr(sliding, Vec3{0.0}) * kept;
}

}  // namespace

void RodSystem::moveImmersed(const Step& /*step*/) {
  if (networks_.all.empty()) return;
  if (world_.solids.catchUp(networks_.rearrangementsSeen)) networks_.wakeAll();
  const double dt = world_.settings.step;
  for (RodNetwork& network : networks_.all) {
    const LiquidHolder* holder = world_.liquids.holderOf(network.vessel);
    if (holder != nullptr && !holder->isAsleep(network.vessel)) network.wake();
    if (network.isAsleep) {
      if (std::ranges::none_of(world_.solids.kinematic(), &Obstacle::isMoving)) continue;
      world_.solids.gatherKinematic(network.box(), near_);
      if (std::ranges::none_of(near_, &Obstacle::isMoving)) continue;
      network.wake();
    }

    sampleLiquid(network, liquidOf(network, Instant::kStepStart));
    solver_.accelerate(network, liquids_, world_.settings.gravity, dt);
    const bool isStill = move(network) < kStillRate * network.radius && !hasMuscles(network);
    network.quietFor = isStill ? network.quietFor + dt : 0.0;
    network.fallenFor = isFallingAway(network) ? network.fallenFor + dt : 0.0;
    network.isAsleep = network.quietFor >= kStillTime || network.fallenFor >= kLongestFall;
  }
}

bool RodSystem::isFallingAway(const RodNetwork& network) {
  // One with no vessel is in a liquid with no end, and may sink or swim as far as it likes.
  if (network.vessel == kNoId) return false;
  const Vec3& gravity = world_.settings.gravity;
  const Vec3 up = upAgainst(gravity);
  const double lowest = escapeHeightOf(world_.solids, world_.liquids, up);
  return std::ranges::all_of(network.nodes, [&](const RodNode& node) {
    return glm::dot(node.position, up) < lowest && glm::dot(node.velocity, gravity) > 0.0;
  });
}

const LiquidQuery* RodSystem::liquidOf(const RodNetwork& network, Instant instant) const {
  const LiquidHolder* holder = world_.liquids.holderOf(network.vessel);
  return holder != nullptr ? &holder->query(network.vessel, instant) : nullptr;
}

void RodSystem::sampleLiquid(const RodNetwork& network, const LiquidQuery* liquid) {
  // A network whose vessel was removed is dry.
  liquids_.assign(network.vessel != kNoId ? network.nodes.size() : 0, {});
  if (liquid == nullptr || liquid->overview().layerCount == 0) return;
  for (std::size_t i = 0; i < liquids_.size(); ++i) {
    const Vec3& point = network.nodes[i].position;
    const double depth = liquid->depthAt(point);
    const Medium& medium = liquid->mediumOf(liquid->layerAt(point));
    const bool isBeside = depth > 0.0 && !liquid->encloses(point);
    liquids_[i] = {.depth = isBeside ? -kInfinity : depth,
                   .density = medium.density,
                   .viscosity = medium.viscosity,
                   .flow = liquid->flowAt(point, 0.0).linear};
  }
}

double RodSystem::move(RodNetwork& network) {
  const double dt = world_.settings.step;
  Box<Vec3> reach;
  bool isBroken = false;
  for (RodNode& node : network.nodes) {
    // Written so that it also catches what is not a number.
    if (!(glm::dot(node.velocity, node.velocity) < square(kFastestNode))) {
      node.velocity = node.gain = Vec3{0.0};
      isBroken = true;
    }
    reach.include(node.position);
    reach.include(node.position + node.velocity * dt);
  }
  if (isBroken) {
    for (Rod& rod : network.rods) rod.tension = 0.0;
  }
  world_.solids.gatherKinematic(reach, near_);

  double furthest = 0.0;
  for (RodNode& node : network.nodes) {
    if (node.isFixed) continue;
    const Vec3 from = node.position;
    if (near_.empty()) {
      node.position += node.velocity * dt;
    } else if (const auto contact = sweepPoint(near_, node.position, from + node.velocity * dt)) {
      stopAt(*contact, node);
      if (network.isFlat) {
        node.position.z = from.z;
        node.velocity.z = 0.0;
      }
    }
    furthest = std::max(furthest, glm::dot(node.position - from, node.position - from));
  }
  return std::sqrt(furthest) / dt;
}

}  // namespace decant
