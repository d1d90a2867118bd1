#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "base/lanes.h"
#include "base/vectors.h"

namespace decant {

/// Points spaced evenly round the unit circle, four to a group.
template <std::size_t Count>
struct UnitCircle {
  static_assert(Count % kLaneCount == 0);
  static constexpr std::size_t kGroups = Count / kLaneCount;

  std::array<Float4, kGroups> cosines;
  std::array<Float4, kGroups> sines;

  UnitCircle() {
    for (std::size_t group = 0; group < kGroups; ++group) {
      std::array<float, kLaneCount> cosine{};
      std::array<float, kLaneCount> sine{};
      for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
        const double angle = 2.0 * kPi * static_cast<double>(group * kLaneCount + lane) / Count;
        cosine[lane] = static_cast<float>(std::cos(angle));
        sine[lane] = static_cast<float>(std::sin(angle));
      }
      cosines[group] = Float4::load(cosine.data());
      sines[group] = Float4::load(sine.data());
    }
  }
};

}  // namespace decant
