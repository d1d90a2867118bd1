#pragma once

#include "geometry/collider.h"

namespace decant {

/// All points within `radius` of a box about the origin. With no box it is a sphere, with a line
/// for a box it is a capsule, and with no radius it is the box.
class RoundedBox final : public Collider {
 public:
  RoundedBox() = default;
  RoundedBox(const Vec3& halfSize, double radius) : halfSize_(halfSize), radius_(radius) {}

  /// A path that starts and ends inside is lifted out by the shortest way.
  [[nodiscard]] std::optional<Hit> trace(const Vec3& from, const Vec3& to) const override;
  [[nodiscard]] Proximity proximity(const Vec3& point) const override;
  [[nodiscard]] Sphere bounds() const override {
    return {.radius = glm::length(halfSize_) + radius_};
  }
  /// It must be a sphere, a box or a capsule along y.
  [[nodiscard]] Cut cutBelow(const Plane& plane) const override;

  [[nodiscard]] const Vec3& halfSize() const { return halfSize_; }
  [[nodiscard]] double radius() const { return radius_; }
  /// Half its length along each axis.
  [[nodiscard]] Vec3 extents() const { return halfSize_ + radius_; }
  [[nodiscard]] double leastExtent() const {
    return std::min({halfSize_.x, halfSize_.y, halfSize_.z}) + radius_;
  }

  static void fields(auto& self, auto& visit) { visit(self.halfSize_, self.radius_); }

 private:
  Vec3 halfSize_{0.0};
  double radius_ = 0.0;
};

}  // namespace decant
