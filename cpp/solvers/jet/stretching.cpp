#include "solvers/jet/stretching.h"

#include <algorithm>
#include <cstddef>

#include "laws/thick_flow.h"

namespace decant {
namespace {

constexpr double kShortestLink = 1e-7;  // m

}  // namespace

bool hangsThick(const Parcel& parcel) {
  return parcel.isFalling() && isThick(parcel.liquid.medium);
}

void Stretching::pull(std::span<Parcel> parcels, bool isHeld, const Vec3& gravity, double dt) {
  if (std::ranges::none_of(parcels, hangsThick)) return;
  const std::size_t count = parcels.size();
  links_.assign(count, {});
  for (std::size_t i = 0; i < count; ++i) {
    const Portion& liquid = parcels[i].liquid;
    if (!hangsThick(parcels[i]) || (isHeld && i + 1 == count)) continue;
    links_[i].mobility = 1.0 / (liquid.medium.density * liquid.volume);
  }
  const auto unheld = [&](std::size_t i) {
    return parcels[i].velocity + (links_[i].mobility > 0.0 ? gravity * dt : Vec3{0.0});
  };

  // The step is implicit, so each link's impulse depends on its neighbours' (Thomas 1949).
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const Parcel& older = parcels[i];
    const Parcel& newer = parcels[i + 1];
    Link& link = links_[i];
    if (link.mobility == 0.0 || !newer.followsOlder || newer.landed) continue;
    const Vec3 arm = older.position - newer.position;
    const double volume = older.flow * std::max(older.age - newer.age, dt);
    const double give = square(std::max(glm::length(arm), kShortestLink)) /
                        (3.0 * older.liquid.medium.viscosity * volume * dt);
    link.along = directionOr(arm, Vec3{0.0});
    const Link before = i > 0 ? links_[i - 1] : Link{};
    const double coupling = link.mobility * glm::dot(before.along, link.along);
    const double pivot = give + link.mobility + links_[i + 1].mobility - coupling * before.carry;
    link.impulse =
        (glm::dot(unheld(i) - unheld(i + 1), link.along) + coupling * before.impulse) / pivot;
    const Vec3 next = i + 2 < count ? newer.position - parcels[i + 2].position : Vec3{0.0};
    link.carry =
        links_[i + 1].mobility * glm::dot(link.along, directionOr(next, Vec3{0.0})) / pivot;
  }
  for (std::size_t i = count - 1; i-- > 0;)
    links_[i].impulse += links_[i].carry * links_[i + 1].impulse;

  for (std::size_t i = 0; i < count; ++i) {
    if (!hangsThick(parcels[i])) continue;
    Vec3 impulse = -links_[i].along * links_[i].impulse;
    if (i > 0) impulse += links_[i - 1].along * links_[i - 1].impulse;
    // The parcel's own step adds gravity again.
    parcels[i].velocity = unheld(i) + impulse * links_[i].mobility - gravity * dt;
  }
}

}  // namespace decant
