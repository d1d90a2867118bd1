#pragma once

#include <array>
#include <cstddef>

#include "numerics/modes/spline_grid.h"

namespace decant {

/// In a round vessel, these are the modes up to and including the second ring.
inline constexpr std::size_t kModeCount = 16;

/// A number for each mode.
using PerMode = std::array<float, kModeCount>;

inline void addScaled(PerMode& sum, float scale, const PerMode& term) {
  for (std::size_t i = 0; i < kModeCount; i += kLaneCount) {
    (Float4::load(&sum[i]) + Float4::load(&term[i]) * scale).store(&sum[i]);
  }
}

[[nodiscard]] inline float dotProduct(const PerMode& a, const PerMode& b) {
  Float4 sum = 0.0F;
  for (std::size_t i = 0; i < kModeCount; i += kLaneCount) {
    sum += Float4::load(&a[i]) * Float4::load(&b[i]);
  }
  return sum.sum();
}

/// The shape of each mode over a cut, on one grid.
struct ModeShapes {
  struct Sample {
    PerMode values{};
    PerMode slopesX{};
    PerMode slopesY{};
  };

  SplineGrid grid;
  std::array<PerMode, SplineGrid::kMostNodes> nodes{};

  [[nodiscard]] PerMode valuesAt(const Vec2& point) const;
  [[nodiscard]] Sample sampleAt(const Vec2& point) const;
};

}  // namespace decant
