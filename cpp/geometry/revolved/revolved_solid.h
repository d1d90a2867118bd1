#pragma once

#include <initializer_list>
#include <optional>
#include <vector>

#include "geometry/collider.h"
#include "geometry/revolved/profile.h"

namespace decant {

/// A solid of revolution about the y axis. Paths are traced against its cones exactly, so nothing
/// passes through it however thin it is.
class RevolvedSolid final : public Collider {
 public:
  /// Each outline starts and ends on the axis, and has the solid on its left.
  explicit RevolvedSolid(std::initializer_list<Profile> outlines);

  [[nodiscard]] std::optional<Hit> trace(const Vec3& from, const Vec3& to) const override;
  [[nodiscard]] Proximity proximity(const Vec3& point) const override {
    return proximityWithin(point, kInfinity);
  }
  [[nodiscard]] Proximity proximityWithin(const Vec3& point, double reach) const override;
  [[nodiscard]] Sphere bounds() const override { return bounds_; }
  [[nodiscard]] Cut cutBelow(const Plane& plane) const override;
  [[nodiscard]] bool contains(const Vec3& point) const;

 private:
  struct Cone {
    Vec2 from;
    Vec2 to;
    Vec2 normal;
    Vec2 toShare;  ///< Its dot product with an arm from `from` is the share of the way to `to`.
    Box<Vec2> box;

    [[nodiscard]] std::optional<Hit> trace(const Vec3& start, const Vec3& path) const;
  };

  /// Neighbouring cones under one box, so that a query skips most of a dense profile.
  struct Group {
    Box<Vec2> box;
    std::vector<Cone> cones;
  };

  [[nodiscard]] bool containsPlace(const Vec2& place) const;

  Profile outline_;  ///< All of them, end to end.
  std::vector<Group> groups_;
  Box<Vec2> box_;
  Sphere bounds_;
};

}  // namespace decant
