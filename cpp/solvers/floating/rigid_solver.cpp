#include "solvers/floating/rigid_solver.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// Contacts are kept out to this share of a body's least extent, even at rest.
constexpr double kMargin = 0.05;
// Bodies that overlap by more than this share of their least extent were placed that way, and may
// have no room side by side.
constexpr double kJam = 0.02;

/// How far its corners swing in a step, m.
double swingOf(const FloatingBody& body, const Mover& mover, double dt) {
  return glm::length(mover.velocity.angular) * body.solid.cornerArm() * dt;
}

}  // namespace

double reachOf(const FloatingBody& body, const Vec3& gravity, double dt) {
  const double speed = glm::length(body.velocity.linear) + 2.0 * glm::length(gravity) * dt;
  return (1.0 + kMargin) * body.solid.reach() + speed * dt;
}

void RigidSolver::step(std::span<FloatingBody* const> bodies, std::span<const Immersion> immersions,
                       std::span<const Obstacle> obstacles, std::span<const OwnWall> ownWalls,
                       const Vec3& gravity, double dt) {
  bodies_ = bodies;
  movers_.clear();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    movers_.push_back(Mover::from(*bodies[i], immersions[i], gravity, dt));
  }
  encounters_.clear();
  pushes_.assign(bodies.size(), 0.0);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    for (const Obstacle& obstacle : obstacles) findEncounter(i, obstacle, dt);
  }
  for (const auto& [body, wall] : ownWalls) findEncounter(body, wall, dt);

  contacts_.begin(dt);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    for (std::size_t j = i + 1; j < bodies.size(); ++j) addPair(i, j, immersions[i].up, dt);
  }
  for (Encounter& encounter : encounters_) addEncounter(encounter);
  contacts_.solve(bodies);

  for (std::size_t i = 0; i < bodies.size(); ++i) {
    FloatingBody& body = *bodies[i];
    movers_[i].finish(body, dt);
    body.quietFor = movers_[i].isQuiet(body, glm::length(gravity)) ? body.quietFor + dt : 0.0;
  }
  for (const Encounter& encounter : encounters_) {
    holdBack(encounter);
    liftOut(encounter, dt);
  }
}

void RigidSolver::findEncounter(std::size_t index, const Obstacle& obstacle, double dt) {
  const FloatingBody& body = *bodies_[index];
  const Mover& mover = movers_[index];
  const double radius = body.solid.reach();
  const double travel =
      dt * (glm::distance(mover.velocity.linear, obstacle.velocityAt(mover.center)) +
            radius * glm::length(obstacle.velocity.angular));
  const double reach = obstacle.reach.radius + (1.0 + kMargin) * radius + travel;
  if (glm::distance(mover.center, obstacle.reach.center) > reach) return;
  const Pose obstaclePose = startPoseOf(obstacle, dt);
  encounters_.push_back({.body = index,
                         .obstacle = &obstacle,
                         .obstaclePose = obstaclePose,
                         .mover = {.center = obstaclePose.position,
                                   .velocity = obstacle.velocity,
                                   .arrival = obstacle.velocity},
                         .start = obstaclePose.toLocal(mover.center),
                         .travel = travel + swingOf(body, mover, dt)});
  if (obstacle.owner == body.vessel) pushes_[index] = travel;
}

void RigidSolver::addPair(std::size_t first, std::size_t second, const Vec3& up, double dt) {
  FloatingBody& a = *bodies_[first];
  const FloatingBody& b = *bodies_[second];
  Mover& mover = movers_[first];
  const ContactSolver::Other other{.id = b.id,
                                   .mover = &movers_[second],
                                   .friction = std::sqrt(a.friction * b.friction),
                                   .size = std::min(a.solid.leastExtent(), b.solid.leastExtent())};
  const double margin = kMargin * other.size + std::max(pushes_[first], pushes_[second]) +
                        glm::distance(mover.velocity.linear, other.mover->velocity.linear) * dt +
                        swingOf(a, mover, dt) + swingOf(b, *other.mover, dt);
  const Vec3 offset = a.pose.position - b.pose.position;
  if (glm::length(offset) > a.solid.reach() + b.solid.reach() + margin) return;

  found_.clear();
  findBodyContacts(a.solid, a.pose, b.solid, b.pose, margin, found_);
  double jam = 0.0;
  for (const ContactPoint& contact : found_) {
    contacts_.add(a, mover, other, contact);
    if (std::abs(glm::dot(contact.normal, up)) < 0.7) jam = std::max(jam, -contact.gap);
  }
  if (jam > 0.5 * kJam * other.size) {
    // The higher one also climbs out.
    contacts_.add(a, mover, {.id = b.id, .mover = other.mover, .size = other.size},
                  {.point = b.pose.position + 0.5 * offset,
                   .normal = glm::dot(offset, up) > 0.0 ? up : -up,
                   .gap = kJam * other.size - jam});
  }
}

void RigidSolver::addEncounter(Encounter& encounter) {
  FloatingBody& body = *bodies_[encounter.body];
  const ContactSolver::Other other{.id = encounter.obstacle->owner,
                                   .mover = &encounter.mover,
                                   .friction = body.friction,
                                   .size = body.solid.leastExtent()};
  found_.clear();
  findWallContacts(body.solid, body.pose, *encounter.obstacle->collider, encounter.obstaclePose,
                   kMargin * other.size + encounter.travel, found_);
  for (const ContactPoint& contact : found_) {
    contacts_.add(body, movers_[encounter.body], other, contact);
  }
}

/// The last guard, for a body that is crushed or struck very hard: its centre crosses no wall.
void RigidSolver::holdBack(const Encounter& encounter) {
  FloatingBody& body = *bodies_[encounter.body];
  const Obstacle& wall = *encounter.obstacle;
  const std::optional<Hit> hit =
      wall.collider->trace(encounter.start, wall.end.toLocal(body.pose.position));
  if (!hit || wall.collider->proximity(encounter.start).distance <= 0.0) return;
  body.pose.position = wall.end.toWorld(glm::mix(encounter.start, hit->point, 0.5));
  const Vec3 normal = wall.end.directionToWorld(hit->normal);
  const double closing =
      glm::dot(wall.velocityAt(body.pose.position) - body.velocity.linear, normal);
  body.velocity.linear += normal * std::max(closing, 0.0);
}

/// A hard blow on a pile is more than the contacts can share out in one step. Whatever overlap is
/// left goes between the bodies, where it does not show, and not into the wall.
void RigidSolver::liftOut(const Encounter& encounter, double dt) {
  FloatingBody& body = *bodies_[encounter.body];
  const Obstacle& wall = *encounter.obstacle;
  const double allowed = kJam * body.solid.leastExtent();
  const double turn = glm::length(body.velocity.angular - wall.velocity.angular) * dt;
  const double moved = glm::distance(encounter.start, wall.end.toLocal(body.pose.position));
  if (std::max(moved + turn * body.solid.cornerArm(), encounter.travel) < 10.0 * allowed) return;
  for (int pass = 0; pass < 3; ++pass) {
    found_.clear();
    findWallContacts(body.solid, body.pose, *wall.collider, wall.end, 0.0, found_);
    const auto deepest = std::ranges::min_element(found_, {}, &ContactPoint::gap);
    if (deepest == found_.end() || deepest->gap > -2.0 * allowed) return;
    body.pose.position -= deepest->normal * (deepest->gap + allowed);
  }
}

}  // namespace decant
