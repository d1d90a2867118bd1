#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <vector>

#include "base/vector_lanes.h"
#include "geometry/primitives.h"

namespace decant {

/// Spheres, packed so that hundreds can be ruled out quickly. It errs towards naming too many, so
/// no result depends on its rounding.
class SphereSieve {
 public:
  void clear() { count_ = 0; }
  [[nodiscard]] std::size_t size() const { return count_; }

  void add(const Sphere& sphere) {
    if (count_ == 0) origin_ = sphere.center;
    if (count_ == groups_.size() * kLaneCount) groups_.resize((count_ + kInBatch) / kLaneCount);
    set(count_++, sphere);
  }

  void set(std::size_t index, const Sphere& sphere) {
    const Vec3 arm = sphere.center - origin_;
    const double size = std::abs(arm.x) + std::abs(arm.y) + std::abs(arm.z) + sphere.radius;
    Group& group = groups_[index / kLaneCount];
    for (int axis = 0; axis < 3; ++axis) {
      group[axis][index % kLaneCount] = static_cast<float>(arm[axis]);
    }
    group[3][index % kLaneCount] = static_cast<float>(sphere.radius + kRounding * size);
  }

  /// Calls `visit(index)` in order for every sphere that may be within `reach` of the point, until
  /// that returns false. `visit` may lessen `reach`.
  void visitNear(const Vec3& point, const double& reach, const auto& visit) const {
    const Vec3x4 arm = Vec3x4::all(point - origin_);
    for (std::size_t first = 0; first < count_; first += kInBatch) {
      const Float4 margin = static_cast<float>(reach * (1.0 + kRounding));
      const Group* group = &groups_[first / kLaneCount];
      unsigned near = 0;
      for (std::size_t i = 0; i < kInBatch; i += kLaneCount) {
        const auto& [xs, ys, zs, radii] = *group++;
        const Vec3x4 gap{.x = Float4::load(xs.data()) - arm.x,
                         .y = Float4::load(ys.data()) - arm.y,
                         .z = Float4::load(zs.data()) - arm.z};
        const Float4 range = Float4::load(radii.data()) + margin;
        near |= Float4::bitsOf(dot(gap, gap) <= range * range) << i;
      }
      for (; near != 0; near &= near - 1) {
        const std::size_t index = first + std::countr_zero(near);
        if (index >= count_ || !visit(index)) return;
      }
    }
  }

 private:
  static constexpr double kRounding = 1e-5;
  // Few are near, so this many are tested before any is looked at.
  static constexpr std::size_t kInBatch = 16;
  /// The x, y, z and radius of four.
  using Group = std::array<std::array<float, kLaneCount>, 4>;

  Vec3 origin_{0.0};
  std::size_t count_ = 0;
  std::vector<Group> groups_;
};

}  // namespace decant
