#include "solvers/vessel/waves/slosh.h"

#include <algorithm>
#include <cmath>

#include "laws/oscillator.h"

namespace decant {
namespace {

// The least restoring acceleration. With none, a surface would never level, and its vessel would
// never sleep.
constexpr double kLeastRestoring = 0.01;  // m/s²
constexpr double kLeastDensityShare = 1e-3;
// Modes coupled more weakly than this by turning are not a pair.
constexpr float kLeastSwirl = 0.05F;
// Between steps, amplitudes are extrapolated by at most this share of the tallest wave.
constexpr double kMostForecast = 0.2;
// The skirt's κ over the finest mode's, its least damping ratio, its greatest slope, and its height
// over that of its plane.
constexpr double kSkirtKappa = 1.5;
constexpr double kSkirtDamping = 0.3;
constexpr double kSteepestSkirt = 0.5;
constexpr double kSkirtShare = 0.15;

PerMode toFloats(const std::array<double, kModeCount>& numbers, std::size_t count) {
  PerMode floats{};
  for (std::size_t n = 0; n < count; ++n) floats[n] = static_cast<float>(numbers[n]);
  return floats;
}

}  // namespace

double Stratification::densityJump() const {
  return std::max(lowerDensity - upperDensity, kLeastDensityShare * lowerDensity);
}

double Stratification::kappaOf(const Mode& mode) const {
  if (upperDensity == 0.0) return mode.kappa;
  const double k = mode.confinement.wavenumber;
  return densityJump() /
         (lowerDensity / mode.kappa + upperDensity / (k * std::tanh(k * upperDepth)));
}

double Stratification::frequencyOf(const Mode& mode) const {
  return std::sqrt(kappaOf(mode) * restoringAcceleration(gravity, tension, densityJump(),
                                                         mode.confinement.wavenumber));
}

std::span<const Mode> Slosh::activeModes() const {
  return modes_ ? std::span(modes_->modes).first(modes_->count) : std::span<const Mode>{};
}

void Slosh::step(const Forcing& forcing, double share, const Stratification& stratification,
                 double dt) {
  swing_ = 0.0;
  if (!hasModes()) return;
  const Vec3 arm = modes_->frame.center - forcing.pivot;
  const Vec3 gained = glm::cross(forcing.turningChange, arm) +
                      glm::cross(forcing.turning, glm::cross(forcing.turning, arm)) * dt;
  const Vec3 push = alongPlane(forcing.push - gained, forcing.up);
  tilting_ = forcing.tilting * share;

  double squareSwing = 0.0;
  for (std::size_t n = 0; n < modes_->count; ++n) {
    const Mode& mode = modes_->modes[n];
    const double kappa = stratification.kappaOf(mode);
    const double frequency =
        std::max(stratification.frequencyOf(mode), std::sqrt(kappa * kLeastRestoring));
    const double damping = waveDamping(mode.confinement, frequency, stratification.viscosity);
    double& amplitude = amplitudes_[n];
    double& rate = rates_[n];
    rate += share * kappa *
            (glm::dot(push, mode.tilt) - glm::dot(forcing.turningChange, mode.turn) / mode.kappa);
    // The plane tilts half before the swing and half after, so that neither leads the other.
    const double halfTilt = 0.5 * dt * glm::dot(tilting_, mode.tilt);
    amplitude += halfTilt;
    OscillatorStep(frequency, damping, dt).apply(amplitude, rate);
    amplitude += halfTilt;
    squareSwing += square(mode.peak) * (square(amplitude) + square(rate / frequency));
  }
  swing_ = std::sqrt(squareSwing);
  swirl(forcing.swirl);
  stepSkirt(push * share, stratification, dt);
}

void Slosh::stepSkirt(const Vec3& push, const Stratification& stratification, double dt) {
  const Mode& finest = activeModes().back();
  const double kappa = kSkirtKappa * stratification.kappaOf(finest);
  const double frequency = std::sqrt(
      std::max(kSkirtKappa * square(stratification.frequencyOf(finest)), kappa * kLeastRestoring));
  const double damping =
      std::max(waveDamping(finest.confinement, frequency, stratification.viscosity),
               kSkirtDamping * frequency);
  skirtRate_ += kappa * push;
  skirt_ += 0.5 * dt * tilting_;
  OscillatorStep(frequency, damping, dt).apply(skirt_, skirtRate_);
  skirt_ += 0.5 * dt * tilting_;

  // In a shallow pool it must not reach the floor.
  const double steepest = kSteepestSkirt * std::min(1.0, modes_->depth / modes_->frame.scale);
  const double size = glm::length(skirt_) + glm::length(skirtRate_) / frequency;
  const double scale = size > 1e-12 ? std::min(1.0, steepest / size) : 0.0;
  skirt_ *= scale;
  skirtRate_ *= scale;
}

void Slosh::swirl(double angle) {
  if (std::abs(angle) < 1e-9) return;
  for (std::size_t n = 1; n < modes_->count; ++n) {
    for (std::size_t m = 0; m < n; ++m) {
      const float coupling = 0.5F * (modes_->swirl[n][m] - modes_->swirl[m][n]);
      if (std::abs(coupling) < kLeastSwirl) continue;
      // Cayley's form of a rotation keeps the energy at any angle.
      const double half = 0.5 * angle * coupling;
      const Vec2 turn = Vec2{1.0 - square(half), 2.0 * half} / (1.0 + square(half));
      for (Amplitudes* values : {&amplitudes_, &rates_}) {
        const Vec2 pair{(*values)[m], (*values)[n]};
        (*values)[m] = turn.x * pair.x - turn.y * pair.y;
        (*values)[n] = turn.y * pair.x + turn.x * pair.y;
      }
    }
  }
}

void Slosh::tiltPlane(const Vec3& change) {
  auto* amplitude = amplitudes_.data();
  for (const Mode& mode : activeModes()) *amplitude++ += glm::dot(change, mode.tilt);
}

void Slosh::heap(const Vec3& point, double volume, double speed) {
  if (!hasModes()) return;
  const PerMode values = modes_->shapes.valuesAt(modes_->frame.flatten(point));
  // A Gaussian heap, as wide as a ball of that volume.
  const double squareRadius = square(std::cbrt(0.75 * std::abs(volume) / kPi));
  for (std::size_t n = 0; n < modes_->count; ++n) {
    const Mode& mode = modes_->modes[n];
    const double height = volume / modes_->area *
                          std::clamp<double>(values[n], -mode.peak, mode.peak) *
                          std::exp(-0.25 * square(mode.confinement.wavenumber) * squareRadius);
    amplitudes_[n] += height;
    rates_[n] -= height * mode.kappa * speed;
  }
}

double Slosh::limit(double volume, double tallest) {
  if (!hasModes()) return 0.0;
  // The liquid may have become shallower since its modes were found.
  const double depthShare = std::min(1.0, volume / pool_.volume);
  double squareExcess = 0.0;
  for (std::size_t n = 0; n < modes_->count; ++n) {
    const Mode& mode = modes_->modes[n];
    squareExcess += square(amplitudes_[n] * mode.peak /
                           std::min(mode.confinement.tallest * depthShare, tallest));
  }
  if (squareExcess <= 1.0) return 0.0;
  if (!std::isfinite(squareExcess)) {
    calm();
    return 1.0;
  }
  const double scale = 1.0 / std::sqrt(squareExcess);
  for (double& amplitude : amplitudes_) amplitude *= scale;
  for (double& rate : rates_) rate *= scale;
  return 1.0 - scale;
}

double Slosh::assume(std::span<const Vec2> surface, double gravity) {
  calm();
  Vec2 mean{0.0};
  for (std::size_t i = 0; i < surface.size(); ++i)
    mean += surface[i] * double{modes_->samples[i].weight};
  double unfitted = 0.0;
  for (std::size_t i = 0; i < surface.size(); ++i) {
    const auto& [at, weight] = modes_->samples[i];
    const PerMode values = modes_->shapes.valuesAt(at);
    const Vec2 own = surface[i] - mean;
    unfitted += weight * square(own.x);
    for (std::size_t n = 0; n < modes_->count; ++n) {
      amplitudes_[n] += weight * values[n] * own.x;
      rates_[n] += weight * values[n] * own.y;
    }
  }
  double squareSwing = 0.0;
  for (std::size_t n = 0; n < modes_->count; ++n) {
    const Mode& mode = modes_->modes[n];
    unfitted -= square(amplitudes_[n]);
    squareSwing +=
        square(mode.peak) * (square(amplitudes_[n]) + square(rates_[n]) / (mode.kappa * gravity));
  }
  swing_ = std::sqrt(squareSwing);
  return std::sqrt(std::max(unfitted, 0.0));
}

void Slosh::calm() {
  amplitudes_ = rates_ = {};
  swing_ = 0.0;
  tilting_ = skirt_ = skirtRate_ = Vec3{0.0};
}

void Slosh::adopt(const Pool& pool, std::shared_ptr<const ModeSet> modes) {
  Amplitudes amplitudes{};
  Amplitudes rates{};
  if (hasModes() && crestBound() > 0.0) {
    const PerMode oldAmplitudes = toFloats(amplitudes_, modes_->count);
    const PerMode oldRates = toFloats(rates_, modes_->count);
    // The modes are orthonormal only to a percent, so a second pass fits what the first left over.
    for (int pass = 0; pass < 2 && modes->count > 0; ++pass) {
      const PerMode fittedAmplitudes = toFloats(amplitudes, modes->count);
      const PerMode fittedRates = toFloats(rates, modes->count);
      for (const auto& [at, weight] : modes->samples) {
        const PerMode from =
            modes_->shapes.valuesAt(modes_->frame.flatten(modes->frame.pointAt(at)));
        const PerMode to = modes->shapes.valuesAt(at);
        const double height = dotProduct(from, oldAmplitudes) - dotProduct(to, fittedAmplitudes);
        const double speed = dotProduct(from, oldRates) - dotProduct(to, fittedRates);
        for (std::size_t n = 0; n < modes->count; ++n) {
          amplitudes[n] += weight * to[n] * height;
          rates[n] += weight * to[n] * speed;
        }
      }
    }
  }
  pool_ = pool;
  modes_ = std::move(modes);
  age_ = 0.0;
  amplitudes_ = amplitudes;
  rates_ = rates;
}

double Slosh::misfitTo(const Pool& pool) const {
  const double gained = std::abs(pool.volume - pool_.volume);
  const double filled = hasModes()
                            ? gained / (modes_->area * std::min(modes_->depth, modes_->radius))
                            : gained / pool_.volume;
  return filled + glm::distance(pool.up, pool_.up);
}

double Slosh::crestBound() const {
  double sum = hasModes() ? kSkirtShare * glm::length(skirt_) * modes_->frame.scale : 0.0;
  const auto* amplitude = amplitudes_.data();
  for (const Mode& mode : activeModes()) sum += std::abs(*amplitude++) * mode.peak;
  return sum;
}

Vec3 Slosh::flowAt(const Vec3& point, double depth, double radius) const {
  if (!hasModes() || swing_ == 0.0) return Vec3{0.0};
  const CutFrame& frame = modes_->frame;
  const ModeShapes::Sample shape = modes_->shapes.sampleAt(frame.flatten(point));
  Vec3 flow{0.0};
  for (std::size_t n = 0; n < modes_->count; ++n) {
    const Mode& mode = modes_->modes[n];
    const double rate = rates_[n] * std::exp(-mode.kappa * depth -
                                             square(mode.confinement.wavenumber * radius) / 8.0);
    const double across = rate / (mode.kappa * frame.scale);
    flow += Vec3{across * shape.slopesX[n], across * shape.slopesY[n], rate * shape.values[n]};
  }
  return frame.u * flow.x + frame.v * flow.y + frame.up() * flow.z;
}

Vec3 Slosh::calmingVelocity(const Vec3& lean, double gravity, const Range& band) const {
  if (!hasModes()) return Vec3{0.0};
  // A mode obeys a″ + ω²a = -κ tilt · x″, so x′ = 2g a tilt / (ω |tilt|²) damps it critically.
  Vec3 velocity{0.0};
  for (std::size_t n = 0; n < modes_->count; ++n) {
    const Mode& mode = modes_->modes[n];
    const double frequency = std::sqrt(mode.kappa * gravity);
    // A mode that is too quick would be pushed out of step, and one that hardly tilts too hard.
    const double share = std::max(1.0 - square(frequency / band.high), 0.0);
    const double squareTilt =
        std::max(glm::dot(mode.tilt, mode.tilt), 0.25 * modes_->meanSquareArm);
    const double amplitude = amplitudes_[n] + glm::dot(lean, mode.tilt);
    const double gain = share * 2.0 * gravity / (std::max(frequency, band.low) * squareTilt);
    velocity += mode.tilt * (gain * amplitude);
  }
  return velocity;
}

PerMode Slosh::amplitudesAfter(double seconds) const {
  PerMode amplitudes{};
  for (std::size_t n = 0; n < activeModes().size(); ++n) {
    const Mode& mode = modes_->modes[n];
    const double most = kMostForecast * mode.confinement.tallest / mode.peak;
    const double change = (rates_[n] + glm::dot(tilting_, mode.tilt)) * seconds;
    amplitudes[n] = static_cast<float>(amplitudes_[n] + std::clamp(change, -most, most) -
                                       glm::dot(skirt_, mode.tilt));
  }
  return amplitudes;
}

}  // namespace decant
