#include "solvers/common/particle_liquid.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace decant {

std::size_t ParticleLiquid::particlesDue(std::size_t room) const {
  const double due = std::floor(liquid_.volume() / particleVolume() + 1e-9);
  return static_cast<std::size_t>(std::min(due, static_cast<double>(particles_.size() + room)));
}

void ParticleLiquid::add(const Vec3& point, const Vec3& velocity) {
  particles_.push_back({.position = frame_.toLocal(point),
                        .velocity = velocity / spacing(),
                        .rank = static_cast<std::uint32_t>(particles_.size())});
}

Portion ParticleLiquid::supply(std::size_t count) {
  const Portion added = recipe_.scaledTo(static_cast<double>(count) * particleVolume());
  liquid_.add(added);
  return added;
}

void ParticleLiquid::removeGone() {
  newRanks_.assign(particles_.size(), 0);
  std::erase_if(particles_, [](const Particle& particle) { return particle.rank == kGone; });
  for (const Particle& particle : particles_) newRanks_[particle.rank] = 1;
  std::exclusive_scan(newRanks_.begin(), newRanks_.end(), newRanks_.begin(), 0U);
  for (Particle& particle : particles_) particle.rank = newRanks_[particle.rank];
}

bool ParticleLiquid::isWellFormed() const {
  std::vector<bool> isRanked(particles_.size());
  for (const Particle& particle : particles_) {
    if (particle.rank >= isRanked.size() || isRanked[particle.rank]) return false;
    isRanked[particle.rank] = true;
  }
  return spacing() > 0.0 && particles_.empty() == liquid_.empty() &&
         (asleep_ || !particles_.empty());
}

}  // namespace decant
