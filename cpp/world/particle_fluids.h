#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solvers/common/flight.h"
#include "solvers/particles/particle_fluid.h"

namespace decant {

/// A world's particle fluids: the application's, and those that spills have made.
struct ParticleFluids {
  std::vector<ParticleFluid> all;
  std::uint32_t rearrangementsSeen = 0;

  /// How many more particles the world can hold.
  [[nodiscard]] std::size_t room() const {
    std::size_t left = ParticleFluid::kMostParticles;
    for (const ParticleFluid& fluid : all) left -= std::min(left, fluid.particles().size());
    return left;
  }

  [[nodiscard]] Amount total() const {
    Amount sum;
    for (const ParticleFluid& fluid : all) sum += fluid.liquid().total();
    return sum;
  }

  /// The fluid that a point touches, as if it were a vessel's liquid with its surface there.
  [[nodiscard]] std::optional<LiquidSample> sample(const Vec3& point, const Vec3& up) const {
    for (const ParticleFluid& fluid : all) {
      if (fluid.contains(point)) return LiquidSample{.body = fluid.id(), .up = up};
    }
    return std::nullopt;
  }

  /// Takes in liquid whose fate names one of the fluids.
  void receive(const Arrival& arrival, std::span<const Obstacle> obstacles) {
    findById(all, arrival.fate.body)
        ->receive(arrival.liquid, arrival.position, arrival.velocity, obstacles, room());
  }

  static void fields(auto& self, auto& visit) { visit(self.all, self.rearrangementsSeen); }
};

}  // namespace decant
