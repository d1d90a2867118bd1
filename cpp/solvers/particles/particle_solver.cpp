#include "solvers/particles/particle_solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/chunks.h"
#include "solvers/particles/kernels.h"

namespace decant {
namespace {

// The share of a particle's own error that one iteration removes. Neighbours correct at the same
// time, and past 0.46 the shortest pressure waves would grow.
constexpr float kRelaxation = 0.38F;
// Particles that have been put on top of each other push no harder than at this excess of density.
constexpr float kMostExcess = 0.5F;
// A particle that starts too near a wall is eased off it by this much a substep, and gains no
// speed.
constexpr float kEasing = 0.05F;
// The sum of a particle's viscous weights in the bulk.
constexpr float kViscousWeight = 4.6F;
// Viscosity beyond what this many passes a substep can carry is left out.
constexpr int kMostViscousPasses = 32;
// Neighbours are found where the particles will be, on average, when they are used.
constexpr float kLookAhead = 0.5F + 0.5F / Round::kSubsteps;
// Enough for pressure to part particles that lie on top of each other.
constexpr std::uint8_t kSettlingRounds = 48;
// Lists of neighbours are padded with one extra particle, which is this far from all the others.
constexpr float kNowhere = 1e12F;

Float4 spaceLanes() { return {1.0F, 1.0F, 1.0F, 0.0F}; }

/// Radii differ a little, so that no corner can press two particles into one point.
float radiusOf(const Particle& particle) {
  return kernels::kHardRadius + 5e-4F * static_cast<float>(particle.rank % 17);
}

}  // namespace

void ParticleSolver::forEach(ThreadPool& threads, const auto& work) {
  forEachChunk(threads, starts_.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) work(i);
  });
}

void ParticleSolver::run(const Round& round, std::span<Particle> particles, ThreadPool& threads) {
  round_ = round;
  dt_ = round.duration / Round::kSubsteps;
  load(particles, threads);

  // A thin liquid is diffused once a round, in a single pass.
  const bool isThick = round.viscosity * round.duration * kViscousWeight > 0.33F;
  for (int substep = 1; substep <= Round::kSubsteps; ++substep) {
    time_ = dt_ * static_cast<float>(substep);
    const bool isLast = substep == Round::kSubsteps;
    forEach(threads, [this](std::size_t i) { findPressure(i); });
    const bool diffuses = isThick || isLast;
    if (diffuses) {
      forEach(threads, [this](std::size_t i) {
        applyPressure(i);
        collide(i);
        undiffusedVelocities()[i] = velocities_[i];
      });
      diffuse(isThick ? dt_ : round.duration, threads);
    }
    forEach(threads, [&](std::size_t i) {
      if (!diffuses) applyPressure(i);
      collide(i);
      if (isLast) {
        store(i, particles[i]);
      } else {
        predict(i);
      }
    });
  }
  for (std::size_t i = 0; i < particles.size(); ++i) {
    if (particles[i].recovery == Recovery::kHeld) particles[i].velocity = velocityAround(i);
    if (particles[i].settling > 0) settle(i, particles);
  }
}

void ParticleSolver::load(std::span<const Particle> particles, ThreadPool& threads) {
  const std::size_t count = particles.size();
  resizeScratch(starts_, count);
  for (auto* array : {&positions_, &velocities_, &accelerations_, &ownScratch_, &sharedScratch_}) {
    resizeScratch(*array, count + 1);
    array->back() = 0.0F;
  }
  positions_.back() = kNowhere;

  const float lookAhead = kLookAhead * round_.duration;
  forEach(threads, [&](std::size_t i) {
    searchPositions()[i] = toLanes(particles[i].position + particles[i].velocity * lookAhead);
  });
  const std::span<const std::uint32_t> order = neighbors_.sort(
      std::span(searchPositions()).first(count),
      round_.tension * round_.cohesionRounds * static_cast<float>(kernels::kCohesionStrength));
  forEach(threads, [&](std::size_t i) {
    starts_[i] = particles[order[i]];
    positions_[i] = toLanes(starts_[i].position, 1.0F);
    velocities_[i] = toLanes(starts_[i].velocity);
  });
  neighbors_.find(accelerations_, threads);
  walls_.find({.frame = round_.frame,
               .positions = std::span(positions_).first(count),
               .velocities = velocities_,
               .duration = round_.duration,
               .radius = 2.0F * kernels::kRadius,
               .reach = kernels::kAdhesionReach},
              threads);

  forEach(threads, [&](std::size_t i) {
    Vec3f acceleration = round_.gravity;
    const Vec3f ahead = starts_[i].position + starts_[i].velocity * lookAhead;
    for (const Wall& wall : walls_.near(i)) {
      const float distance = std::max(wall.distanceTo(ahead, lookAhead), kernels::kRadius);
      acceleration -= wall.normal *
                      (round_.adhesion * std::max(1.0F - distance / kernels::kAdhesionReach, 0.0F));
    }
    accelerations_[i] += toLanes(acceleration);
    predict(i);
  });
}

void ParticleSolver::predict(std::size_t i) {
  velocities_[i] += accelerations_[i] * dt_;
  positions_[i] += velocities_[i] * dt_;
}

// Finds a particle's density, and from that its pressure.
void ParticleSolver::findPressure(std::size_t i) {
  const Float4* positions = positions_.data();
  const Float4 position = positions[i];
  const Vec3x4 center = spreadPoint(position);
  const std::span<const std::int32_t> list = neighbors_.of(i);
  float* weights = neighbors_.weightsOf(i);
  Vec3x4 slopes;
  Float4 densities;
  Float4 squaredSlopes;
  for (const std::int32_t* j = list.data(); j != list.data() + list.size(); j += kLaneCount) {
    const auto [x, y, z, spare] =
        transpose(positions[j[0]], positions[j[1]], positions[j[2]], positions[j[3]]);
    const Vec3x4 gap = center - Vec3x4{.x = x, .y = y, .z = z};
    const Float4 squared = dot(gap, gap);
    const Float4 u = max(kernels::kDensityReach - sqrt(squared), 0.0F);
    const Float4 weight = u * u * u;
    weight.store(weights);
    weights += kLaneCount;
    densities += weight * u * (1.25F * kernels::kDensityReach - u);
    slopes = slopes + gap * weight;
    squaredSlopes += weight * weight * squared;
  }
  const Float4 sums = sumOf(slopes, densities);
  float density = sums[3] * kernels::kDensityScale;
  Float4 outward = sums * (spaceLanes() * kernels::kWeightScale);

  float walled = 0.0F;
  for (const Wall& wall : walls_.near(i)) {
    const auto [share, slope] = kernels::wallDensity(wall.distanceTo(toVector(position), time_));
    walled += share * (1.0F - walled);  // Where two walls meet, their images overlap.
    outward += toLanes(wall.normal) * slope;
  }
  density += walled;

  // At rest density the pressure equals the squeeze of cohesion, so that cohesion does not compress
  // the bulk. It is never negative, since that would pull a surface inwards.
  const float stiffness = squaredSlopes.sum() * (kernels::kWeightScale * kernels::kWeightScale) +
                          squaredLength(outward) + 1e-3F;
  const float resting = static_cast<float>(kernels::kInnerPressure) * round_.tension * dt_ * dt_;
  const float pressure =
      std::max(resting + kRelaxation * std::min(density - 1.0F, kMostExcess) / stiffness, 0.0F);
  ownShifts()[i] = outward * pressure;
  weightedPositions()[i] = position * pressure;
}

void ParticleSolver::applyPressure(std::size_t i) {
  // Σ w p (xᵢ - xⱼ) = xᵢ Σ w p - Σ w p xⱼ, and one weighted sum gives both.
  const Float4 sum = neighbors_.weightedSum(i, weightedPositions().data());
  const Float4 shift =
      ownShifts()[i] + (positions_[i] * spread<3>(sum) - sum) * kernels::kWeightScale;
  const Float4 before = velocities_[i];
  Float4 after = before + shift * (1.0F / dt_);
  if (squaredLength(after) > round_.speedLimit * round_.speedLimit) {
    const float limit = std::max(round_.speedLimit, std::sqrt(squaredLength(before)));
    after *= std::min(limit / std::sqrt(squaredLength(after)), 1.0F);
  }
  positions_[i] += shift;
  velocities_[i] = after;
}

// An implicit step with the Laplacian of Brookshaw (1985), by Jacobi's method.
void ParticleSolver::diffuse(float duration, ThreadPool& threads) {
  const float rate = round_.viscosity * duration;
  // Each pass leaves x / (1 + x) of the error, so 3x of them leave a twentieth.
  const float passes =
      std::clamp(std::ceil(3.0F * rate * kViscousWeight), 1.0F, float{kMostViscousPasses});
  for (int pass = 0; pass < static_cast<int>(passes); ++pass) {
    forEach(threads, [&](std::size_t i) { relaxViscosity(i, rate); });
    velocities_.swap(nextVelocities());
  }
}

void ParticleSolver::relaxViscosity(std::size_t i, float rate) {
  const Float4 velocity = velocities_[i];
  const float* weights = neighbors_.weightsOf(i);
  Float4 allWeights;
  for (std::size_t j = 0; j < neighbors_.of(i).size(); j += kLaneCount) {
    allWeights += Float4::load(weights + j);
  }
  const float scale = 2.0F * kernels::kWeightScale * rate;
  const Float4 around = neighbors_.weightedSum(i, velocities_.data());
  Float4 error =
      undiffusedVelocities()[i] - velocity + (around - velocity * allWeights.sum()) * scale;
  float coupling = (allWeights.sum() - kernels::kOwnWeight) * scale;

  for (const Wall& wall : walls_.near(i)) {
    // No slip: the stress is the viscosity times the speed over the radius.
    const float nearness =
        2.0F - wall.distanceTo(toVector(positions_[i]), time_) / kernels::kRadius;
    const float grip = rate * round_.grip / kernels::kRadius * std::clamp(nearness, 0.0F, 1.0F);
    error += (toLanes(wall.velocity) - velocity) * grip;
    coupling += grip;
  }
  const Float4 change = error * (1.0F / (1.0F + coupling));
  nextVelocities()[i] = velocity + change;
  positions_[i] += change * dt_;
}

void ParticleSolver::collide(std::size_t i) {
  const std::span<const Wall> walls = walls_.near(i);
  if (walls.empty()) return;
  Vec3f position = toVector(positions_[i]);
  Vec3f velocity = toVector(velocities_[i]);
  const float radius = radiusOf(starts_[i]);
  const float squaredSpeed = glm::dot(velocity, velocity);
  float squaredWallSpeed = 0.0F;
  for (const Wall& wall : walls) {
    const float depth = radius - wall.distanceTo(position, time_);
    if (depth <= 0.0F) continue;
    const float stopped =
        std::clamp(glm::dot(wall.velocity - velocity, wall.normal) * dt_, 0.0F, depth);
    velocity += wall.normal * (stopped / dt_);
    position += wall.normal * std::min(depth, stopped + kEasing);
    squaredWallSpeed = std::max(squaredWallSpeed, glm::dot(wall.velocity, wall.velocity));
  }
  // Two walls that close on a particle at a narrow angle would otherwise shoot it out at any speed.
  const float most = std::max(squaredSpeed, 4.0F * squaredWallSpeed);
  if (glm::dot(velocity, velocity) > most) {
    velocity *= std::sqrt(most / glm::dot(velocity, velocity));
  }
  positions_[i] = toLanes(position, 1.0F);
  velocities_[i] = toLanes(velocity);
}

void ParticleSolver::store(std::size_t i, Particle& particle) const {
  particle = starts_[i];
  particle.isAlone = std::cmp_equal(neighbors_.of(i)[1], starts_.size());
  particle.position = toVector(positions_[i]);
  particle.velocity = toVector(velocities_[i]);
  const Recovery recovery =
      walls_.finishMove(i, starts_[i].position, particle.position, particle.velocity);
  particle.recovery = std::max(particle.recovery, recovery);
  if (recovery != Recovery::kSlid) particle.settling = kSettlingRounds;
}

// Pressure parts particles that a recovery has heaped together, but gives them no speed.
void ParticleSolver::settle(std::size_t i, std::span<Particle> particles) const {
  --particles[i].settling;
  for (const std::size_t j : neighbors_.of(i)) {
    if (j == particles.size()) return;
    const Vec3f unpushed = starts_[j].velocity + round_.gravity * round_.duration;
    const float most = std::max(glm::length(unpushed), round_.settlingSpeed);
    const float speed = glm::length(particles[j].velocity);
    if (speed > most) particles[j].velocity *= most / speed;
  }
}

Vec3f ParticleSolver::velocityAround(std::size_t i) const {
  Float4 sum;
  float count = 0.0F;
  for (const std::size_t j : neighbors_.of(i)) {
    if (j == i || j == starts_.size()) continue;
    sum += velocities_[j];
    ++count;
  }
  return toVector(sum) / std::max(count, 1.0F);
}

}  // namespace decant
