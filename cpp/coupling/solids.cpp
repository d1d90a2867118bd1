#include "coupling/solids.h"

#include <algorithm>

namespace decant {
namespace {

void appendNear(std::span<const Obstacle> solids, const Box<Vec3>& box,
                std::vector<Obstacle>& near) {
  for (const Obstacle& solid : solids) {
    if (box.squaredDistanceTo(solid.reach.center) <= square(solid.reach.radius)) {
      near.push_back(solid);
    }
  }
}

}  // namespace

void Solids::setFloors(std::span<const Plane> floors) {
  floors_.clear();
  for (const Plane& floor : floors) floors_.emplace_back(floor);
  noteMoved();
}

std::span<const Obstacle> Solids::kinematic() {
  if (isListed_) return kinematic_;
  kinematic_.clear();
  list(SolidKind::kVessel, kinematic_);
  list(SolidKind::kCollider, kinematic_);
  for (const PlaneCollider& floor : floors_) {
    kinematic_.push_back({.collider = &floor, .kind = SolidKind::kFloor, .reach = floor.bounds()});
  }
  isListed_ = true;
  return kinematic_;
}

std::span<const Obstacle> Solids::ofKind(SolidKind kind) {
  if (kind != SolidKind::kFloating) {
    return std::ranges::equal_range(kinematic(), kind, {}, &Obstacle::kind);
  }
  floating_.clear();
  list(kind, floating_);
  return floating_;
}

void Solids::gatherKinematic(const Box<Vec3>& box, std::vector<Obstacle>& near) {
  near.clear();
  appendNear(kinematic(), box, near);
}

void Solids::gatherAll(const Box<Vec3>& box, std::vector<Obstacle>& near) {
  gatherKinematic(box, near);
  appendNear(ofKind(SolidKind::kFloating), box, near);
}

double Solids::displacedAt(Id body, const Plane& level, double density) const {
  double volume = 0.0;
  for (const SolidOwner* owner : owners_) {
    if (owner != nullptr) volume += owner->displacedAt(body, level, density);
  }
  return volume;
}

double Solids::lowestStop(const Vec3& up) {
  double lowest = kInfinity;
  for (const Obstacle& solid : kinematic()) {
    if (solid.reach.radius < kInfinity) {
      lowest = std::min(lowest, glm::dot(up, solid.reach.center) - solid.reach.radius);
    } else if (isLevel(solid.end.directionToWorld(solid.collider->proximity({}).normal), up)) {
      return -kInfinity;
    }
  }
  return lowest;
}

void Solids::push(const Obstacle& solid, const Impulse& impulse) {
  SolidOwner* owner = owners_[std::to_underlying(solid.kind)];
  if (owner == nullptr) return;
  pushes_.insert(std::ranges::upper_bound(pushes_, solid.owner, {}, &Push::solid),
                 {.solid = solid.owner, .owner = owner, .impulse = impulse});
}

void Solids::applyImpulses() {
  for (const Push& each : pushes_) each.owner->takeImpulse(each.solid, each.impulse);
  pushes_.clear();
}

void Solids::list(SolidKind kind, std::vector<Obstacle>& solids) const {
  if (const SolidOwner* owner = owners_[std::to_underlying(kind)]) owner->listSolids(solids);
}

}  // namespace decant
