#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/lanes.h"
#include "geometry/mesh/mesh_collider.h"
#include "geometry/pose.h"
#include "geometry/solids/solid_cut.h"

namespace decant {

/// A convex polyhedron of even density. Its own frame is at its centre of mass, and along its
/// principal axes.
class ConvexSolid final : public Collider {
 public:
  static constexpr std::size_t kMostCorners = 64;

  /// At most `kMostCorners` points whose hull is close to that of `points`, and has the same
  /// volume. Throws `Error` if that has none.
  static Task<std::vector<Vec3>> fitTo(std::span<const Vec3> points);

  /// The hull of such points. Throws `Error` if it has no volume.
  explicit ConvexSolid(std::span<const Vec3> points);

  /// A path that starts and ends inside is lifted out by the shortest way.
  [[nodiscard]] std::optional<Hit> trace(const Vec3& from, const Vec3& to) const override;
  [[nodiscard]] Proximity proximity(const Vec3& point) const override;
  [[nodiscard]] Proximity roughProximity(const Vec3& point, double exactWithin) const override;
  [[nodiscard]] Sphere bounds() const override { return {.radius = radius_}; }
  [[nodiscard]] Cut cutBelow(const Plane& plane) const override;

  [[nodiscard]] SolidCut cut(const Plane& plane) const;
  [[nodiscard]] double volume() const { return volume_; }
  /// The principal moments of inertia of each kilogram of it, m².
  [[nodiscard]] const Vec3& inertia() const { return inertia_; }
  /// From its centre to its nearest face, m.
  [[nodiscard]] double leastExtent() const { return leastExtent_; }
  /// The frame that its points were given in, as a pose in its own.
  [[nodiscard]] const Pose& givenFrame() const { return givenFrame_; }
  [[nodiscard]] std::span<const Vec3> corners() const { return surface_.mesh().points; }
  /// As pairs of corners. Those that are short, or lie in a flat face, are left out.
  [[nodiscard]] std::span<const std::array<std::uint32_t, 2>> longEdges() const { return edges_; }

 private:
  /// Four planes, a lane each.
  struct PlaneLanes {
    Float4 x, y, z, height;
  };

  void findEdges();
  void packPlanes();
  /// The plane of the face that a point is furthest outside, or least far inside.
  [[nodiscard]] const Plane& planeFacing(const Vec3& point) const;

  MeshCollider surface_{{}};
  std::vector<Plane> planes_;             ///< Of each triangle.
  std::vector<PlaneLanes> packedPlanes_;  ///< The same. The last is repeated to fill its lanes.
  std::vector<std::array<std::uint32_t, 2>> edges_;
  Pose givenFrame_;
  Vec3 inertia_{0.0};
  double volume_ = 0.0;
  double radius_ = 0.0;
  double leastExtent_ = kInfinity;
};

}  // namespace decant
