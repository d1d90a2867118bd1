#pragma once

#include <optional>

#include "geometry/obstacle.h"
#include "geometry/solids/rounded_box.h"

namespace decant {

/// Lays a film on a floating body, round whatever edges it reaches over.
class Drape {
 public:
  /// The solid must outlive it.
  explicit Drape(const Obstacle& solid) : solid_(solid) {
    const auto* box = dynamic_cast<const RoundedBox*>(solid.collider);
    if (box == nullptr || box->radius() > 0.0) return;
    const double radius = kEdgeShare * box->leastExtent();
    rounded_.emplace(box->halfSize() - radius, radius);
  }

  /// The nearest point of the surface and its normal there, in world space.
  [[nodiscard]] Hit under(const Vec3& point) const {
    const Vec3 local = solid_.end.toLocal(point);
    const Proximity near = rounded_ ? rounded_->proximity(local) : solid_.collider->proximity(local);
    const Vec3 normal = solid_.end.directionToWorld(near.normal);
    return {.point = point - normal * near.distance, .normal = normal};
  }

 private:
  // A film is thinnest over an edge, and ice is drawn with round ones. So it cuts a box's corners,
  // on a radius that is this share of the box's least half size.
  static constexpr double kEdgeShare = 0.25;

  const Obstacle& solid_;
  std::optional<RoundedBox> rounded_;
};

}  // namespace decant
