#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>

#include "numerics/flip/substep.h"
#include "numerics/particle.h"
#include "numerics/point_lanes.h"

namespace decant {

/// Four particles on a grid, one in each lane. Lengths are in cells.
struct ParticleLanes {
  Vec3x4 place;
  Vec3x4 velocity;

  /// The particle `at(lane)` in each lane.
  [[nodiscard, gnu::always_inline]] static ParticleLanes of(const auto& at) {
    const std::array<const Particle*, kLaneCount> four{&at(0), &at(1), &at(2), &at(3)};
    const auto columns = [&](std::size_t offset) {
      return transpose(read(*four[0], offset), read(*four[1], offset), read(*four[2], offset),
                       read(*four[3], offset));
    };
    const auto [x, y, z, u] = columns(0);
    const auto [zAgain, uAgain, v, w] = columns(kSecondHalf);
    const Float4 scale = 1.0F / kSpacingsInCell;
    return {.place = Vec3x4{.x = x, .y = y, .z = z} * scale,
            .velocity = Vec3x4{.x = u, .y = v, .z = w} * scale};
  }

  /// The first four. If there are fewer, the last is repeated.
  [[nodiscard, gnu::always_inline]] static ParticleLanes load(std::span<const Particle> from) {
    return of([&](std::size_t lane) -> auto& { return from[std::min(lane, from.size() - 1)]; });
  }

  /// Writes the first four, or as many as there are.
  [[gnu::always_inline]] void store(std::span<Particle> to) const {
    const Vec3x4 position = place * kSpacingsInCell;
    const Vec3x4 speed = velocity * kSpacingsInCell;
    const auto firsts = transpose(position.x, position.y, position.z, speed.x);
    const auto seconds = transpose(position.z, speed.x, speed.y, speed.z);
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
      if (lane == to.size()) return;
      auto* bytes = reinterpret_cast<std::byte*>(&to[lane]);
      std::memcpy(bytes, &firsts[lane], sizeof(Float4));
      std::memcpy(bytes + kSecondHalf, &seconds[lane], sizeof(Float4));
    }
  }

 private:
  // A particle starts with six floats, which two loads that overlap can read.
  static_assert(offsetof(Particle, position) == 0 && offsetof(Particle, velocity) == sizeof(Vec3f));
  static constexpr std::size_t kSecondHalf = 2 * sizeof(float);

  static Float4 read(const Particle& particle, std::size_t offset) {
    Float4 four;
    std::memcpy(&four, reinterpret_cast<const std::byte*>(&particle) + offset, sizeof(Float4));
    return four;
  }
};

/// `work` on each coordinate of some vectors.
[[nodiscard, gnu::always_inline]] Vec3x4 alongEachAxis(const auto& work, const auto&... vectors) {
  return {.x = work(vectors.x...), .y = work(vectors.y...), .z = work(vectors.z...)};
}

}  // namespace decant
