#include "coupling/liquids.h"

#include <algorithm>

#include "base/id_lists.h"

namespace decant {

std::optional<LiquidSample> Liquids::locate(const Vec3& point) const {
  for (const LiquidHolder* holder : holders_) {
    if (const std::optional<LiquidSample> found = holder->locate(point)) return found;
  }
  return std::nullopt;
}

void Liquids::receive(Id body, const Portion& liquid, const Inflow& inflow) {
  LiquidHolder* holder = find(body);
  if (holder == nullptr) refuseId(body);
  holder->receive(body, liquid, inflow);
}

void Liquids::focusOn(std::span<const Obstacle> near) {
  for (LiquidHolder* holder : holders_) holder->focusOn(near);
}

bool Liquids::hasBulkLiquid() const {
  return std::ranges::any_of(holders_, &LiquidHolder::hasBulkLiquid);
}

double Liquids::lowestCatch(const Vec3& up) const {
  double lowest = kInfinity;
  for (const LiquidHolder* holder : holders_) lowest = std::min(lowest, holder->lowestCatch(up));
  return lowest;
}

Ambience Liquids::ambienceOf(const Collider& solid, const Pose& pose) {
  for (LiquidHolder* holder : holders_) {
    if (const Ambience found = holder->ambienceOf(solid, pose); found.body != kNoId) return found;
  }
  return {};
}

void Liquids::listWalls(const Sphere& solid, std::vector<Obstacle>& walls) const {
  for (const LiquidHolder* holder : holders_) holder->listWalls(solid, walls);
}

LiquidHolder* Liquids::find(Id body) const {
  for (LiquidHolder* holder : holders_) {
    if (holder->holds(body)) return holder;
  }
  return nullptr;
}

}  // namespace decant
