#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "base/lanes.h"
#include "solvers/puddle/puddle.h"

namespace decant {

/// Each puddle's centre and radius, packed so that hundreds can be ruled out quickly. It errs
/// towards naming too many, so no result depends on its rounding.
class PuddleDiscs {
 public:
  /// For when puddles have moved or gone.
  void forget() { count_ = 0; }

  /// Follows a puddle that has changed.
  void update(std::size_t index, const Puddle& puddle) {
    if (index >= count_) return;
    const Vec3 arm = puddle.center - origin_;
    const double slack = kRounding * (std::abs(arm.x) + std::abs(arm.y) + std::abs(arm.z));
    Group& group = groups_[index / kLaneCount];
    for (int axis = 0; axis < 3; ++axis) {
      group[axis][index % kLaneCount] = static_cast<float>(arm[axis]);
    }
    group[3][index % kLaneCount] = static_cast<float>(puddle.radius + slack);
  }

  /// Calls `visit(index)` in order for every puddle whose edge may be within `reach` of the point,
  /// until that returns false. `visit` may lessen `reach`.
  void visitNear(std::span<const Puddle> puddles, const Vec3& point, const double& reach,
                 const auto& visit) {
    if (count_ == 0 && !puddles.empty()) origin_ = puddles.front().center;
    groups_.resize(padToLanes(puddles.size()) / kLaneCount);
    while (count_ < puddles.size()) {
      const std::size_t index = count_++;
      update(index, puddles[index]);
    }
    const Vec3f arm = point - origin_;
    for (std::size_t first = 0; first < count_; first += kLaneCount) {
      const auto& [xs, ys, zs, radii] = groups_[first / kLaneCount];
      const Float4 x = Float4::load(xs.data()) - arm.x;
      const Float4 y = Float4::load(ys.data()) - arm.y;
      const Float4 z = Float4::load(zs.data()) - arm.z;
      const Float4 range =
          (Float4::load(radii.data()) + static_cast<float>(reach)) * float{1.0 + kRounding};
      unsigned near = Float4::bitsOf(x * x + y * y + z * z <= range * range);
      for (; near != 0; near &= near - 1) {
        const std::size_t index = first + std::countr_zero(near);
        if (index >= count_ || !visit(index)) return;
      }
    }
  }

 private:
  static constexpr double kRounding = 1e-5;
  /// The x, y, z and radius of four.
  using Group = std::array<std::array<float, kLaneCount>, 4>;

  Vec3 origin_{0.0};
  std::size_t count_ = 0;
  std::vector<Group> groups_;
};

}  // namespace decant
