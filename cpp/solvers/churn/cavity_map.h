#pragma once

#include <span>
#include <vector>

#include "geometry/shape.h"
#include "numerics/voxels.h"

namespace decant {

/// The side of the cubes of which `count` fill a box of this size.
[[nodiscard]] double spacingToFill(const Vec3& size, double count);

/// A cavity as distances on a lattice, which are as quick to read for a mesh as for a lathe. It is
/// made once for a shape, so that a grid of any size can be laid in it within a frame.
class CavityMap {
 public:
  /// A piece of the cavity's surface.
  struct Patch {
    Vec3f point;
    Vec3f area;  ///< Times its outward normal, m².
  };

  explicit CavityMap(const Shape& shape);

  /// To the cavity's surface, m; negative inside.
  [[nodiscard]] const Voxels& cavity() const { return cavity_; }
  /// To what holds liquid in. That is the same, but that a chimney stands on each open mouth.
  [[nodiscard]] const Voxels& walls(bool isShut) const {
    const Voxels& walls = isShut ? shut_ : open_;
    return walls.values.empty() ? cavity_ : walls;
  }
  [[nodiscard]] bool isSealed(bool isShut) const { return &walls(isShut) == &cavity_; }
  [[nodiscard]] std::span<const Patch> patches() const { return patches_; }
  [[nodiscard]] const Box<Vec3f>& box() const { return box_; }
  /// Of a cylinder that is as long and holds as much, m.
  [[nodiscard]] double radius() const { return radius_; }
  /// Twice its volume over its area: the gap of a slot, or the radius of a tube. m.
  [[nodiscard]] double thickness() const { return thickness_; }

 private:
  void findPatches(const ClosedMesh& mesh);
  /// Empty if no mouth is open.
  [[nodiscard]] Voxels withChimneys(const Shape& shape, bool isShut) const;

  Box<Vec3f> box_;
  double radius_;
  double thickness_ = 0.0;
  Voxels cavity_;
  Voxels open_;
  Voxels shut_;
  std::vector<Patch> patches_;
};

}  // namespace decant
