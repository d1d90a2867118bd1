#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "geometry/cavity/rim.h"
#include "geometry/cavity/vessel_model.h"
#include "geometry/mesh/mesh_cutter.h"
#include "geometry/shape.h"

namespace decant {

/// A cavity made of triangles, with any number of mouths.
class MeshShape final : public Shape {
 public:
  /// Throws `Error` if the model's parts do not fit together.
  static Task<std::shared_ptr<const MeshShape>> of(VesselModel model);

  /// A copy of what it was made from.
  [[nodiscard]] VesselModel model() const;

  [[nodiscard]] double volume() const override { return volume_; }
  [[nodiscard]] Cut cutBelow(const Plane& plane) const override { return cutter_.cutBelow(plane); }
  [[nodiscard]] Range heightsAlong(const Vec3& up) const override;
  [[nodiscard]] Sphere bounds() const override { return cavity_.bounds(); }
  [[nodiscard]] bool contains(const Vec3& point) const override { return cavity_.contains(point); }
  [[nodiscard]] double distanceTo(const Vec3& point) const override {
    return cavity_.proximity(point).distance;
  }

  [[nodiscard]] std::span<const Mouth> mouths() const override { return mouths_; }
  [[nodiscard]] Vec3 lowestRimPoint(std::size_t mouth, const Vec3& up) const override;
  void rimBelow(std::size_t mouth, const Plane& plane, std::vector<RimEdge>& edges) const override;
  [[nodiscard]] std::size_t mostRimEdges() const override;

  [[nodiscard]] const ClosedMesh& mesh() const override { return mesh_; }
  /// The wall is the model's own, whatever the thickness, and lasts only as long as the shape.
  [[nodiscard]] std::unique_ptr<Collider> makeWall(double thickness, bool shut) const override;

 private:
  MeshShape(VesselModel model, MeshCollider wall, MeshCollider lid);

  VesselModel model_;  ///< Less its wall and lid, which the colliders keep.
  std::vector<Rim> rims_;
  std::vector<Mouth> mouths_;
  MeshCollider wall_;
  MeshCollider lid_;
  MeshCollider cavity_;
  MeshCutter cutter_;
  double volume_;
  ClosedMesh mesh_;
};

}  // namespace decant
