// The part of FreeLiquidSystem that throws splashes off liquid.

#include <algorithm>
#include <array>
#include <cmath>

#include "solvers/vessel/hydrostatics.h"
#include "systems/free_liquid/free_liquid_system.h"

namespace decant {
namespace {

// A solid's crown is thrown from this many places round it.
constexpr std::size_t kPlacesInCrown = 12;
// The crown stands at the first of these that is clear of the solid, in its diameters.
constexpr std::array kCrownRadii{0.5, 0.65, 0.85};
// A solid keeps its shape, and throws this share of what a drop of its size would. An estimate.
constexpr double kSolidCrownShare = 0.4;
// The crown is a thin sheet, so its droplets are those of a drop this share of the solid's size.
constexpr double kCrownThickness = 0.4;
// Liquid is squeezed out from under a solid this much faster than from under a drop. An estimate.
constexpr double kSqueeze = 1.5;
// It takes no more than this share of the liquid.
constexpr double kMostThrown = 0.05;

/// Where the liquid is open to the air beside a solid, in one direction from it.
std::optional<Vec3> footOfCrown(const Vessel& vessel, const Plunge& plunge, const Vec3& outward,
                                std::span<const Obstacle> solids) {
  const VesselState& state = vessel.state();
  for (const double radius : kCrownRadii) {
    const Vec3 point = plunge.position + outward * (radius * plunge.diameter);
    const auto isClear = [&point](const Obstacle& solid) {
      return solid.collider->proximity(solid.end.toLocal(point)).distance > kContactGap;
    };
    if (isInLiquidSpace(vessel.shape(), state.surface.up, state.motion.stepEnd().toLocal(point),
                        0.0) &&
        std::ranges::all_of(solids, isClear)) {
      return point;
    }
  }
  return std::nullopt;
}

}  // namespace

void FreeLiquidSystem::land(const Arrival& arrival, double time) {
  const Id body = arrival.fate.body;
  const Inflow inflow{.source = arrival.source,
                      .position = arrival.position,
                      .velocity = arrival.velocity,
                      .isDrop = arrival.isDrop,
                      .diameter = arrival.impact.isOnLiquid ? arrival.impact.diameter : 0.0,
                      .gas = arrival.gas,
                      .time = time};
  Impact impact = arrival.impact;
  double thrown = 0.0;
  if (impact.isOnLiquid && drops_.all().size() < Drops::kSprayBudget) {
    if (const Vessel* vessel = vessels_.find(body)) {
      const Motion& motion = vessel->state().motion;
      impact.wallVelocity = motion.velocity().at(arrival.position - motion.stepEnd().position);
      impact.velocity -= impact.wallVelocity;
    }
    thrown = arrival.liquid.volume * impact.beading *
             crownShare(arrival.liquid.medium, impact.diameter, impact.normalSpeed());
  }
  if (thrown <= kLeastSplash) {
    world_.liquids.receive(body, arrival.liquid, inflow);
    return;
  }

  Portion liquid = arrival.liquid;
  drops_.splash({.liquid = liquid.split(thrown),
                 .source = arrival.source,
                 .position = outsideFloats(arrival.position),
                 .impact = impact});
  world_.liquids.receive(body, liquid, inflow);
  world_.events.noteImpact({.type = EventType::kSplash,
                            .time = time,
                            .body = body,
                            .position = arrival.position,
                            .speed = impact.normalSpeed()});
}

void FreeLiquidSystem::splashRound(const Plunge& plunge, double time) {
  const double speed = -glm::dot(plunge.velocity, plunge.up);
  const double share = crownShare(plunge.medium, plunge.diameter, speed);
  if (share == 0.0) return;
  world_.events.noteImpact({.type = EventType::kSplash,
                            .time = time,
                            .body = plunge.body,
                            .source = plunge.solid,
                            .position = plunge.position,
                            .speed = speed});
  // Particles throw their own splash, and a lid would only send one back.
  Vessel* vessel = vessels_.find(plunge.body);
  if (vessel == nullptr || vessel->state().closed || vessel->layers().empty() ||
      vessel->churn() != nullptr) {
    return;
  }

  const double volume = std::min(kSolidCrownShare * share * kPi / 6.0 * cube(plunge.diameter),
                                 kMostThrown * vessel->layers().top().volume) /
                        kPlacesInCrown;
  if (volume < kLeastSplash || drops_.all().size() >= Drops::kSprayBudget) return;
  world_.solids.gatherAll(
      {.low = plunge.position - plunge.diameter, .high = plunge.position + plunge.diameter},
      splashObstacles_);
  const PlaneBasis basis = basisAcross(plunge.up);
  for (std::size_t i = 0; i < kPlacesInCrown; ++i) {
    const double angle = 2.0 * kPi * static_cast<double>(i) / kPlacesInCrown;
    const Vec3 outward = basis.u * std::cos(angle) + basis.v * std::sin(angle);
    const std::optional<Vec3> place = footOfCrown(*vessel, plunge, outward, splashObstacles_);
    if (!place) continue;
    drops_.splash({.liquid = vessel->drawFrom(
                       {.layer = vessel->layers().size() - 1, .volume = volume}, volume),
                   .source = plunge.body,
                   .position = *place,
                   .impact = {.velocity = (0.5 * outward - plunge.up) * (kSqueeze * speed),
                              .wallVelocity = plunge.flow,
                              .normal = plunge.up,
                              .diameter = kCrownThickness * plunge.diameter,
                              .isOnLiquid = true}});
  }
  noteSpill();
}

}  // namespace decant
