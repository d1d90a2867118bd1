// The part of Vessel that keeps strata, and stirs them together.

#include <algorithm>
#include <cmath>

#include "laws/sloshing.h"
#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

// The largest eddies are this share of the side of a cube of the liquid.
constexpr double kEddyShare = 0.35;
// The shear within a wave or a swirl is about this share of its greatest speed.
constexpr double kShearShare = 0.5;
constexpr double kLeastAgitation = 1e-3;  // m/s
// A stream is half as turbulent as it can be at a third of this Reynolds number. An estimate.
constexpr double kTurbulentStream = 300.0;
// Liquid that comes in further than this under the surface has come by a pipe or an opening. m.
constexpr double kDeepInflow = 5e-3;
constexpr double kSlowestInflow = 0.02;  // m/s
// Of the droplets that shaking by hand makes, m. However slowly they rise, they part in this time,
// s.
constexpr double kDropletSize = 5e-4;
constexpr double kLongestParting = 120.0;
// However hard the strokes are, it takes a few of them to make a cloud. 1/s.
constexpr double kFastestTearing = 3.0;

}  // namespace

void Vessel::setStratified(bool isStratified) {
  Drink& drink = state_.drink;
  if (drink.isStratified == isStratified) return;
  drink.isStratified = isStratified;
  drink.emulsion = 0.0;
  mix();
}

void Vessel::mix() {
  Drink& drink = state_.drink;
  drink.strata.clear();
  if (drink.isStratified) {
    for (const Portion& layer : state_.layers) drink.strata.add(layer);
  }
  wake();
}

std::span<Portion> Vessel::editStrata() {
  return state_.drink.isStratified ? state_.drink.strata.edit() : state_.layers.edit();
}

void Vessel::settleStrata() {
  if (state_.drink.isStratified) state_.drink.strata.settleInto(state_.layers);
}

double Vessel::eddySize() const { return kEddyShare * std::cbrt(state_.layers.volume()); }

void Vessel::plunge(const Portion& portion, const Inflow& inflow, double speed, double dt) {
  Drink& drink = state_.drink;
  const double depth = state_.surface.depthOf(state_.motion.stepEnd().toLocal(inflow.position));
  speed = std::max(speed, kSlowestInflow);
  const double flow =
      inflow.diameter > 0.0 ? 0.25 * kPi * square(inflow.diameter) * speed : portion.volume / dt;
  const double reynolds = std::sqrt(4.0 / kPi * flow * speed) / portion.medium.kinematicViscosity();
  const double turbulence = std::sqrt(reynolds / (reynolds + kTurbulentStream));
  const double area = drink.isStratified && depth < kDeepInflow ? surfaceArea() : 0.0;
  if (area > 0.0 && portion.volume > 0.0) {
    drink.strata.plunge(portion, {.flow = flow, .speed = speed, .turbulence = turbulence},
                        {.area = area, .gravity = state_.feltGravity});
    settleStrata();
  } else {
    seep(portion);
  }
  if (inflow.isDrop || state_.layers.empty()) return;
  // Eddies of speed u and size l use up u³/l of the stream's power in each kilogram.
  const double power = 0.5 * square(speed) * portion.volume / (dt * state_.layers.volume());
  agitate(turbulence * std::cbrt(power * eddySize()));
}

void Vessel::feelAgitation(const Vec3& lastUp, const Vec3& worldGravity, double dt) {
  double& agitation = state_.drink.agitation;
  const ModeSet* modes = state_.waves.freeModes();
  if (modes == nullptr || state_.layers.empty()) {
    agitation = 0.0;
    return;
  }
  if (agitation > 0.0) {
    const double size = eddySize();
    const double viscosity = state_.layers.top().medium.kinematicViscosity();
    agitation /= 1.0 + dt * (agitation + square(kPi) * viscosity / size) / size;
    if (agitation < kLeastAgitation) agitation = 0.0;
  }
  if (isBrimming()) return;
  const double gravity = state_.waves.meanGravity();
  const double sloshing = state_.waves.swing() * std::sqrt(gravity * state_.waves.fadeRate());
  const double swirling =
      modes->radius *
      std::abs(state_.waves.spin() - glm::dot(state_.motion.velocity().angular, state_.feltUp));
  // Liquid that is thrown from end to end goes no faster than it can fall.
  const double tumbling =
      std::min(glm::distance(state_.surface.up, lastUp) / dt * modes->radius,
               4.0 * std::sqrt(std::max(state_.feltGravity, gravity) * modes->radius));
  // A vessel that is pulled down faster than it would fall leaves its liquid behind (Taylor 1950).
  const double reversed = glm::dot(worldGravity - state_.waves.acceleration(), state_.feltUp);
  const double thrown = std::sqrt(std::max(reversed, 0.0) * modes->radius);
  agitate(std::max(kShearShare * std::max({sloshing, swirling, tumbling}), thrown));
}

void Vessel::mixByEddies(double dt) {
  Drink& drink = state_.drink;
  const double area = surfaceArea();
  if (!(area > 0.0)) return;
  if (drink.isStratified && drink.agitation > kLeastAgitation) {
    drink.strata.stir({.speed = drink.agitation, .size = eddySize()},
                      {.area = area, .gravity = state_.feltGravity}, dt);
    settleStrata();
  }

  const Layers& layers = state_.layers;
  if (layers.size() < 2) {
    drink.emulsion = 0.0;
    return;
  }
  // Shear tears drops off an interface above Kelvin's speed (1871), and they rise at Stokes's.
  const Medium& lower = layers[0].medium;
  const Medium& upper = layers.top().medium;
  const double lift = state_.waves.meanGravity() * (lower.density - upper.density);
  const double tearing = std::sqrt(2.0 * (1.0 / lower.density + 1.0 / upper.density) *
                                   std::sqrt(lift * interfaceTension(lower, upper)));
  const double depth = std::cbrt(layers.volume());
  if (drink.agitation > tearing) {
    const double rate = std::min((drink.agitation - tearing) / depth, kFastestTearing);
    drink.emulsion -= (1.0 - drink.emulsion) * std::expm1(-rate * dt);
    return;
  }
  const double viscosity = std::max(layers.meanMedium().viscosity, Medium::kLeastViscosity);
  const double rising = lift * square(kDropletSize) / (18.0 * viscosity);
  drink.emulsion =
      std::max(drink.emulsion - dt * std::max(rising / depth, 1.0 / kLongestParting), 0.0);
}

}  // namespace decant
