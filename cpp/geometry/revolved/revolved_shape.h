#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "geometry/revolved/frustum_cut.h"
#include "geometry/revolved/profile.h"
#include "geometry/revolved/revolved_solid.h"
#include "geometry/shape.h"

namespace decant {

/// The cavity that a profile sweeps out about the y axis, with one round mouth.
class RevolvedShape final : public Shape {
 public:
  static constexpr std::size_t kMostPoints = 8192;

  /// The profile starts on the axis, leaves it for good, and neither repeats a point nor crosses
  /// itself. Throws `Error` if it is not that, though crossings are left for the caller to find.
  /// The `outside`, if there is one, goes on from the rim over the lip and down to the axis.
  explicit RevolvedShape(Profile profile, Profile outside = {});

  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] const Profile& outside() const { return outside_; }

  [[nodiscard]] double volume() const override { return volume_; }
  [[nodiscard]] Cut cutBelow(const Plane& plane) const override {
    return cutFrustums(profile_, plane);
  }
  [[nodiscard]] Range heightsAlong(const Vec3& up) const override;
  [[nodiscard]] Sphere bounds() const override { return cavity_.bounds(); }
  [[nodiscard]] bool contains(const Vec3& point) const override { return cavity_.contains(point); }
  [[nodiscard]] double distanceTo(const Vec3& point) const override {
    return cavity_.proximity(point).distance;
  }

  [[nodiscard]] std::span<const Mouth> mouths() const override { return {&mouth_, 1}; }
  [[nodiscard]] Vec3 lowestRimPoint(std::size_t mouth, const Vec3& up) const override;
  void rimBelow(std::size_t mouth, const Plane& plane, std::vector<RimEdge>& edges) const override;
  [[nodiscard]] std::size_t mostRimEdges() const override;

  [[nodiscard]] const ClosedMesh& mesh() const override { return mesh_; }
  /// With an outside, the thickness is only that of the lid.
  [[nodiscard]] std::unique_ptr<Collider> makeWall(double thickness, bool shut) const override;

 private:
  Profile profile_;
  Profile outside_;
  double volume_;
  Mouth mouth_;
  RevolvedSolid cavity_;
  ClosedMesh mesh_;
};

}  // namespace decant
