#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "numerics/cell_grid.h"
#include "numerics/particle.h"

namespace decant {

/// Tells whether a place is taken. Particles appended since it was built are searched one by one.
class ParticleIndex {
 public:
  static constexpr float kReach = 1.0F;

  void clear() { points_.clear(); }
  void build(std::span<const Particle> particles) {
    if (particles.size() == points_.size()) return;
    points_.clear();
    for (const Particle& particle : particles) points_.push_back(toLanes(particle.position));
    grid_.sort(points_, kReach);
  }

  /// Whether one of the particles is within `distance`, which is at most `kReach`.
  [[nodiscard]] bool hasNear(std::span<const Particle> particles, const Vec3f& point,
                             float distance) const {
    const auto isNear = [&](const Particle& particle) {
      return glm::dot(particle.position - point, particle.position - point) < distance * distance;
    };
    if (std::ranges::any_of(particles.subspan(points_.size()), isNear)) return true;
    if (points_.empty()) return false;
    return std::ranges::any_of(grid_.runsNear(toLanes(point)), [&](const CellGrid::Run& run) {
      return std::ranges::any_of(grid_.order().subspan(run.first, run.end - run.first),
                                 [&](std::uint32_t i) { return isNear(particles[i]); });
    });
  }

 private:
  std::vector<Float4> points_;
  CellGrid grid_;
};

}  // namespace decant
