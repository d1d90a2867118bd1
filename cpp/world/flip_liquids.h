#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solvers/flip/flip_liquid.h"

namespace decant {

/// A world's FLIP liquids, in id order.
struct FlipLiquids {
  std::vector<FlipLiquid> all;
  std::uint32_t rearrangementsSeen = 0;

  [[nodiscard]] Amount total() const {
    Amount sum;
    for (const FlipLiquid& flip : all) sum += flip.liquid().total();
    return sum;
  }

  /// The grid that a point is in, as if it were a vessel. `dt` is the world's step.
  [[nodiscard]] std::optional<LiquidSample> sample(const Vec3& point, const Vec3& up,
                                                   double dt) const {
    // No stream or drop falls faster than this. m/s.
    constexpr double kFastestFall = 12.0;
    for (const FlipLiquid& flip : all) {
      if (const auto found = flip.sample(point, up, kFastestFall * dt)) return found;
    }
    return std::nullopt;
  }

  static void fields(auto& self, auto& visit) { visit(self.all, self.rearrangementsSeen); }
};

}  // namespace decant
