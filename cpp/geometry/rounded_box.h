#pragma once

#include "geometry/collider.h"

namespace decant {

/// All points within `radius` of a box about the origin. With no box it is a sphere, with a line
/// for a box it is a capsule, and with no radius it is the box.
class RoundedBox final : public Collider {
 public:
  RoundedBox(const Vec3& halfSize, double radius) : halfSize_(halfSize), radius_(radius) {}

  /// A path that starts and ends inside is lifted out by the shortest way.
  [[nodiscard]] std::optional<Hit> trace(const Vec3& from, const Vec3& to) const override;
  [[nodiscard]] Proximity proximity(const Vec3& point) const override;
  [[nodiscard]] Sphere bounds() const override {
    return {.radius = glm::length(halfSize_) + radius_};
  }

 private:
  Vec3 halfSize_;
  double radius_;
};

}  // namespace decant
