#include "solvers/vessel/waves/waves.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// Waves count as calm when they are lower than this share of the surface's radius, which is 10 µm
// in a tumbler. Real waves this small are stopped by the friction of the contact line.
constexpr double kCalmShare = 2.5e-4;
// A knock's waves are followed down to this share of their height.
constexpr double kRingingShare = 0.005;
// An interface's own waves may take this share of the thinner layer beside it.
constexpr double kLayerShare = 0.3;
// The middle of a spinning surface may sink by this share of the depth.
constexpr double kDeepestBowl = 0.9;
constexpr double kLeastSpinGravity = 0.01;  // m/s²
// A jump that changes the way up by more than this, in radians or so, clears the waves. They would
// mean nothing in the new pose.
constexpr double kFarOver = 0.5;

}  // namespace

Stratification Waves::freeStratification(const Layers& layers, double gravity) {
  return {.gravity = gravity,
          .tension = layers.top().medium.surfaceTension,
          .viscosity = layers.meanMedium().kinematicViscosity(),
          .lowerDensity = layers.top().medium.density};
}

void Waves::step(const VesselKinematics& kinematics, const Layers& layers, double dt) {
  const double gravity = kinematics.feltGravity;
  Forcing forcing = forcingFilter_.follow(kinematics, dt);
  for (Slosh& surface : surfaces_) surface.growOlder(dt);
  if (layers.empty() || surfaces_.empty()) {
    calm();
    return;
  }
  const Stratification stratification = freeStratification(layers, gravity);
  const double vesselSpin = glm::dot(forcing.turning, forcing.up);
  spinUp(vesselSpin, stratification, dt);
  forcing.swirl = (spin_ - vesselSpin) * dt;

  surfaces_.front().step(forcing, 1.0, stratification, dt);
  broken_ = surfaces_.front().limit(layers.bulk(), kInfinity);
  for (std::size_t i = 1; i < surfaces_.size(); ++i) {
    if (i < layers.size()) {
      stepInterface(i - 1, forcing, layers, gravity, dt);
    } else {
      surfaces_[i].calm();
    }
  }
}

void Waves::stepInterface(std::size_t layer, const Forcing& forcing, const Layers& layers,
                          double gravity, double dt) {
  Slosh& surface = surfaces_[layer + 1];
  const ModeSet* top = freeModes();
  if (top == nullptr || !surface.hasModes()) {
    surface.calm();
    return;
  }
  const Medium& lower = layers[layer].medium;
  const Medium& upper = layers[layer + 1].medium;
  const double below = layers.bulkUpTo(layer);
  const double area = surface.modes()->area;
  const double viscosity = std::max(lower.viscosity + upper.viscosity, Medium::kLeastViscosity);
  const double above = std::max(layers.bulk() - below, layers[layer + 1].volume);
  const Stratification stratification{.gravity = gravity,
                                      .tension = interfaceTension(lower, upper),
                                      .viscosity = viscosity / (lower.density + upper.density),
                                      .lowerDensity = lower.density,
                                      .upperDensity = upper.density,
                                      .upperDepth = 2.0 * above / (area + top->area)};
  surface.step(forcing, 1.0 - shareCarriedTo(layer, layers), stratification, dt);
  surface.limit(below,
                kLayerShare * std::min(layers[layer].volume, layers[layer + 1].volume) / area);
}

void Waves::spinUp(double vesselSpin, const Stratification& stratification, double dt) {
  const ModeSet* modes = freeModes();
  if (modes == nullptr || (spin_ == 0.0 && vesselSpin == 0.0)) return;
  const double faster = std::max(std::abs(spin_), std::abs(vesselSpin));
  const double rate = spinUpRate(faster, modes->depth, modes->radius, stratification.viscosity);
  spin_ += (spin_ - vesselSpin) * std::expm1(-rate * dt);
  if (vesselSpin == 0.0 && std::abs(spin_) < 1e-9) spin_ = 0.0;
  bowl_ = 0.5 * square(spin_) / std::max(stratification.gravity, kLeastSpinGravity);
}

void Waves::jump(const VesselKinematics& kinematics) {
  forcingFilter_.coast(kinematics.velocity);
  forcingFilter_.settleOn(kinematics.feltUp, kinematics.feltGravity);
  const Vec3 up = glm::conjugate(kinematics.rotation) * kinematics.feltUp;
  if (!surfaces_.empty() && glm::distance(up, surfaces_.front().pool().up) > kFarOver) calm();
}

void Waves::feel(const VesselKinematics& kinematics, const Layers& layers) {
  const Quat& rotation = kinematics.rotation;
  const Vec3 change =
      glm::conjugate(rotation) * forcingFilter_.settleOn(kinematics.feltUp, kinematics.feltGravity);
  for (std::size_t i = 0; i < std::min(surfaces_.size(), layers.size()); ++i) {
    surfaces_[i].tiltPlane(change * (i > 0 ? 1.0 - shareCarriedTo(i - 1, layers) : 1.0));
    surfaces_[i].limit(poolUnder(i, layers, rotation).volume, kInfinity);
  }
}

void Waves::heap(const Vec3& point, double volume, double speed, const Layers& layers) {
  if (surfaces_.empty()) return;
  surfaces_.front().heap(point, volume, speed);
  surfaces_.front().limit(layers.bulk(), kInfinity);
}

void Waves::damp(double share) {
  for (Slosh& surface : surfaces_) surface.damp(share);
}

void Waves::knock(const Vec3& point, double volume, const Layers& layers) {
  heap(point, volume, 0.0, layers);
  knocked_ = crestBound();
}

double Waves::assume(std::span<const Vec2> surface, double spin, double gravity) {
  calm();
  spin_ = spin;
  bowl_ = 0.5 * square(spin) / std::max(gravity, kLeastSpinGravity);
  return surfaces_.front().assume(surface, gravity);
}

void Waves::calm() {
  spin_ = bowl_ = knocked_ = broken_ = 0.0;
  for (Slosh& surface : surfaces_) surface.calm();
}

bool Waves::isCalm() const {
  const ModeSet* modes = freeModes();
  if (modes == nullptr) return true;
  double least = kCalmShare * std::sqrt(modes->area / kPi);
  if (knocked_ > 0.0) least = std::clamp(kRingingShare * knocked_, kRingingShare * least, least);
  return bowl_ * modes->mostSquareArm < least &&
         std::ranges::all_of(surfaces_, [least](const Slosh& s) { return s.swing() < least; });
}

bool Waves::isFlat() const {
  return crestBound() == 0.0 && (surfaces_.empty() || surfaces_.front().swing() == 0.0);
}

double Waves::crestBound() const {
  const ModeSet* modes = freeModes();
  if (modes == nullptr) return 0.0;
  const Slosh& surface = surfaces_.front();
  return surface.crestBound() + 2.0 * bowlOver(surface.pool().volume) * modes->mostSquareArm;
}

std::shared_ptr<const ModeSet> Waves::modesFor(const Pool& pool) const {
  const bool fits = freeModes() != nullptr && surfaces_.front().misfitTo(pool) < 1e-9;
  return fits ? surfaces_.front().modes() : nullptr;
}

Vec3 Waves::flowAt(const Vec3& point, double depth, double radius) const {
  return surfaces_.empty() ? Vec3{0.0} : surfaces_.front().flowAt(point, depth, radius);
}

double Waves::fadeRate() const {
  const ModeSet* modes = freeModes();
  return modes != nullptr ? modes->modes.front().kappa : 0.0;
}

double Waves::lag(const Layers& layers, double gravity) const {
  const ModeSet* modes = freeModes();
  if (modes == nullptr || layers.empty() || gravity <= 0.0) return 0.0;
  // An oscillator with a″ + 2γa′ + ω²a trails a steady ramp by 2γ/ω².
  const Stratification stratification = freeStratification(layers, gravity);
  const Mode& slowest = modes->modes.front();
  const double frequency = stratification.frequencyOf(slowest);
  return 2.0 * waveDamping(slowest.confinement, frequency, stratification.viscosity) /
         square(frequency);
}

double Waves::period() const {
  const double squareFrequency = fadeRate() * meanGravity();
  return squareFrequency > 0.0 ? 2.0 * kPi / std::sqrt(squareFrequency) : 0.0;
}

Relief Waves::reliefOf(std::size_t layer, const Layers& layers, const Plane& surface,
                       double seconds) const {
  Relief relief;
  const ModeSet* modes = freeModes();
  if (modes == nullptr) return relief;
  const bool isTop = layer + 1 == layers.size();
  const double below = layers.bulkUpTo(layer);
  relief.addWaves(surfaces_.front(), seconds,
                  isTop ? 1.0F : static_cast<float>(shareCarriedTo(layer, layers)), surface);
  relief.addBowl(*modes, bowlOver(below), surface.up);
  if (!isTop && layer + 1 < surfaces_.size() && surfaces_[layer + 1].hasModes()) {
    const Slosh& own = surfaces_[layer + 1];
    const Plane plane{.up = surface.up, .height = glm::dot(surface.up, own.modes()->frame.center)};
    relief.addWaves(own, seconds, 1.0F, plane);
  }
  return relief;
}

std::span<Slosh> Waves::surfacesOf(const Layers& layers) {
  const std::size_t count = std::min(layers.size(), kMostSurfaces);
  if (surfaces_.size() < count) surfaces_.resize(count);
  return surfaces().first(count);
}

Pool Waves::poolUnder(std::size_t surface, const Layers& layers, const Quat& rotation) const {
  return {.up = glm::conjugate(rotation) * forcingFilter_.meanUp(),
          .volume = surface > 0 ? layers.bulkUpTo(surface - 1) : layers.bulk()};
}

const ModeSet* Waves::freeModes() const {
  return !surfaces_.empty() && surfaces_.front().hasModes() ? surfaces_.front().modes().get()
                                                            : nullptr;
}

double Waves::shareCarriedTo(std::size_t layer, const Layers& layers) const {
  const ModeSet* modes = freeModes();
  if (modes == nullptr) return 0.0;
  // sinh kz / sinh kh for the lowest mode, in a form that cannot overflow.
  const double perVolume = modes->modes.front().confinement.wavenumber / modes->area;
  const double kz = perVolume * layers.bulkUpTo(layer);
  const double kh = perVolume * layers.bulk();
  return std::exp(kz - kh) * std::expm1(-2.0 * kz) / std::expm1(-2.0 * kh);
}

double Waves::bowlOver(double volume) const {
  const ModeSet& modes = *freeModes();
  return std::min(bowl_, kDeepestBowl * volume / (modes.area * modes.meanSquareArm));
}

}  // namespace decant
