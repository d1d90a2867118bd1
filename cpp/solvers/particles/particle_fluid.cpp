#include "solvers/particles/particle_fluid.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/split_mix.h"
#include "solvers/particles/kernels.h"

namespace decant {
namespace {

// All in spacings.
constexpr float kFarthestCenter = 256.0F;
constexpr float kFarthestParticle = 131'072.0F;
// A place is taken if a particle or a solid is nearer than this.
constexpr float kParticleRoom = 0.9F;
constexpr double kWallRoom = 0.35;
// In one step, liquid that joins finds too little room at most this often. What comes after that
// waits for the next step without looking.
constexpr int kMostFailedSearches = 3;

/// Calls `visit(site)` for the whole-numbered points from `low` to `high`.
void forEachSite(const glm::ivec3& low, const glm::ivec3& high, const auto& visit) {
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) visit(Vec3{x, y, z});
    }
  }
}

/// Which of the places that are whole spacings from a point have a particle on them.
class TakenPlaces {
 public:
  TakenPlaces(std::span<const Particle> particles, const Vec3f& middle) {
    for (const Particle& particle : particles) {
      const Vec3f arm = particle.position - middle;
      if (glm::dot(arm, arm) >= kReach * kReach) continue;
      const glm::ivec3 low = glm::floor(arm);
      for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 site = low + glm::ivec3{corner % 2, corner / 2 % 2, corner / 4};
        const Vec3f gap = arm - Vec3f{site};
        isTaken_[indexOf(site)] |= glm::dot(gap, gap) < kParticleRoom * kParticleRoom;
      }
    }
  }

  [[nodiscard]] bool has(const glm::ivec3& site) const { return isTaken_[indexOf(site)]; }

 private:
  static constexpr int kReach = ParticleFluid::kFarthestPlace + 1;
  static constexpr std::size_t kSide = 2 * kReach + 1;

  static std::size_t indexOf(const glm::ivec3& site) {
    return ((site.z + kReach) * kSide + (site.y + kReach)) * kSide + (site.x + kReach);
  }

  std::array<bool, kSide * kSide * kSide> isTaken_{};
};

/// A small offset for each new particle, in spacings. Without it the particles would form a perfect
/// lattice, which bears loads as a crystal does and a liquid does not.
Vec3 disorderOf(std::uint64_t index) {
  constexpr double kDisorder = 0.03;
  const std::uint64_t bits = SplitMix::mixOnce((index + 1) * SplitMix::kGamma);
  const Vec3 shares{bits & 0xFFFFU, (bits >> 16U) & 0xFFFFU, (bits >> 32U) & 0xFFFFU};
  return (shares / 32768.0 - 1.0) * kDisorder;
}

bool isNearSolid(const Vec3& point, double room, std::span<const Obstacle> obstacles) {
  return std::ranges::any_of(obstacles, [&](const Obstacle& obstacle) {
    return glm::distance(point, obstacle.reach.center) < obstacle.reach.radius + room &&
           obstacle.collider->proximity(obstacle.end.toLocal(point)).distance < room;
  });
}

bool isWalledOff(const Vec3& from, const Vec3& to, std::span<const Obstacle> obstacles) {
  return std::ranges::any_of(obstacles, [&](const Obstacle& obstacle) {
    return obstacle.collider->trace(obstacle.end.toLocal(from), obstacle.end.toLocal(to))
        .has_value();
  });
}

}  // namespace

Vec3 ParticleFluid::sitesIn(const Box<Vec3>& box) const {
  constexpr double kRounding = 1e-3;
  return glm::max(glm::floor((box.high - box.low) / spacing() + kRounding), 1.0);
}

bool ParticleFluid::canReach(const Box<Vec3>& box) const {
  const Vec3 origin = particles_.empty() ? box.low : frame_.origin;
  return std::max(glm::distance(box.low, origin), glm::distance(box.high, origin)) <
         0.5 * kFarthestParticle * spacing();
}

Portion ParticleFluid::fillBox(const Box<Vec3>& box, const Vec3& velocity,
                               std::span<const Obstacle> obstacles) {
  const Vec3 sites = sitesIn(box);
  const std::size_t before = particles_.size();
  const std::size_t most = before + static_cast<std::size_t>(sites.x * sites.y * sites.z);
  if (most > particles_.capacity()) particles_.reserve(most + before / 8);
  index();
  noteBirths(box);
  const Vec3 first = box.low + 0.5 * glm::min(box.high - box.low, spacing());
  forEachSite(glm::ivec3{0}, glm::ivec3{sites} - 1, [&](const Vec3& site) {
    const Vec3 point = first + site * spacing();
    if (!index_.hasNear(std::span(particles_).first(before), frame_.toLocal(point),
                        kParticleRoom) &&
        !isNearSolid(point, kWallRoom * spacing(), obstacles)) {
      add(point + disorderOf(particles_.size()) * spacing(), velocity);
    }
  });

  const Portion added = supply(particles_.size() - before);
  noteChanged();
  wake();
  return added;
}

void ParticleFluid::receive(const Portion& liquid, const Vec3& point, const Vec3& velocity,
                            std::span<const Obstacle> obstacles, std::size_t room) {
  liquid_.add(liquid);
  ++revision_;
  const std::size_t before = particles_.size();
  const std::size_t wanted = particlesDue(room);
  if (before > 0 && (wanted <= before || failedSearches_ >= kMostFailedSearches)) return;

  noteBirths({.low = point, .high = point});
  // Places are tried in a mirrored order each time, or liquid would always join on one side.
  const std::uint64_t bits =
      SplitMix::mixOnce(static_cast<std::uint64_t>(revision_) * SplitMix::kGamma);
  const Vec3 mirror = 1.0 - 2.0 * Vec3{bits & 1U, (bits >> 1U) & 1U, (bits >> 2U) & 1U};
  const bool isTransposed = (bits & 8U) != 0;
  const TakenPlaces taken(particles_, frame_.toLocal(point));
  for (int shell = 0; shell <= kFarthestPlace && particles_.size() < wanted; ++shell) {
    forEachSite(glm::ivec3{-shell}, glm::ivec3{shell}, [&](const Vec3& site) {
      if (particles_.size() >= wanted || std::ceil(glm::length(site)) != shell) return;
      const Vec3 arm = (isTransposed ? Vec3{site.z, site.y, site.x} : site) * mirror;
      const Vec3 place = point + arm * spacing();
      if (!taken.has(arm) && !isNearSolid(place, kWallRoom * spacing(), obstacles) &&
          !isWalledOff(point, place, obstacles)) {
        add(place, velocity);
      }
    });
  }
  if (particles_.size() < wanted) ++failedSearches_;
  if (particles_.empty()) add(point, velocity);
  stats_ = ParticleStats::of(particles_);
  wake();
}

void ParticleFluid::coarsen(std::size_t surplus) {
  // Storage is in the order of cells, so even steps through it thin the liquid evenly.
  const std::size_t before = particles_.size();
  for (std::size_t i = 0; i < surplus; ++i) {
    particles_[(2 * i + 1) * before / (2 * surplus)].rank = kGone;
  }
  const double growth =
      std::cbrt(liquid_.volume() / static_cast<double>(before - surplus)) / spacing();
  frame_.unit *= growth;
  for (Particle& particle : particles_) {
    particle.position = Vec3{particle.position} / growth;
    particle.velocity = Vec3{particle.velocity} / growth;
  }
  finishRemoval();
}

void ParticleFluid::step(const ParticleStep& step, ParticleSolver& solver, ThreadPool& threads) {
  const Box<Vec3> box = reach(step.gravity, step.dt);
  double wallTravel = 0.0;
  for (const Obstacle& obstacle : step.obstacles) {
    wallTravel = std::max(wallTravel, travelWithin(obstacle, box));
  }
  if (wallTravel > 0.0) wake();
  if (asleep_) return;

  recenter();
  for (Particle& particle : particles_) {
    particle.wasStuck = std::exchange(particle.recovery, Recovery::kSlid) != Recovery::kSlid;
  }
  const TimeScales scales(liquid_.meanMedium(), spacing(), step.gravity);
  const int rounds = std::min(scales.roundsFor(step.dt, stats_, wallTravel), step.mostRounds);
  for (int round = 0; round < rounds; ++round) {
    solver.walls().setObstacles(step.obstacles, 1.0 * round / rounds, (round + 1.0) / rounds, box);
    solver.run(scales.round(frame_, step.dt / rounds, stats_, cohesionOwed_), particles_, threads);
    noteChanged();
  }
  for (const Particle& particle : particles_)
    collisions_.note(particle.recovery, particle.wasStuck);

  const double quietness = scales.quietness(stats_);
  quietTime_ = quietness > 0.0 ? quietTime_ + quietness * step.dt : 0.0;
  if (quietTime_ <= std::max(scales.timeToSleep(), step.dt)) return;
  sleep();
}

void ParticleFluid::sleep() {
  asleep_ = true;
  for (Particle& particle : particles_) particle.velocity = Vec3f{0.0F};
  noteChanged();
}

bool ParticleFluid::contains(const Vec3& point) const {
  const Vec3f local = frame_.toLocal(point);
  return stats_.box.squaredDistanceTo(local) < 1.0F &&
         index_.hasNear(particles_, local, ParticleIndex::kReach);
}

bool ParticleFluid::isAstray(const Particle& particle) {
  return glm::dot(particle.position, particle.position) > kFarthestParticle * kFarthestParticle;
}

Box<Vec3> ParticleFluid::reach(const Vec3& gravity, double dt) const {
  // Pressure can speed a particle up, but only so far.
  const double size = glm::distance(stats_.box.low, stats_.box.high) + 1.0;
  const double weight = glm::length(gravity) / spacing();
  const double speed = 2.0 * stats_.topSpeed + 3.0 * std::sqrt(weight * size) + weight * dt;
  const auto margin = static_cast<float>(kernels::kCohesionReach + (asleep_ ? 0.0 : speed * dt));
  return {.low = frame_.toWorld(stats_.box.low - margin),
          .high = frame_.toWorld(stats_.box.high + margin)};
}

bool ParticleFluid::finishLoading() {
  stats_ = ParticleStats::of(particles_);
  return isWellFormed() && std::ranges::none_of(particles_, isAstray) &&
         std::isfinite(stats_.topSpeed) && particles_.size() <= kMostParticles;
}

void ParticleFluid::noteBirths(const Box<Vec3>& box) {
  if (particles_.empty()) {
    frame_.origin = box.low;
    birthplace_ = box;
  }
  birthplace_.include(box.low);
  birthplace_.include(box.high);
}

void ParticleFluid::finishRemoval() {
  removeGone();
  noteChanged();
  wake();
}

void ParticleFluid::recenter() {
  if (glm::length(stats_.center) < kFarthestCenter) return;
  const Vec3f shift = glm::round(stats_.center);
  frame_.origin = frame_.toWorld(shift);
  for (Particle& particle : particles_) particle.position -= shift;
  noteChanged();
}

void ParticleFluid::noteChanged() {
  stats_ = ParticleStats::of(particles_);
  index_.clear();
  ++revision_;
}

}  // namespace decant
