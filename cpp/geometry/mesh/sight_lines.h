#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "geometry/mesh/mesh_collider.h"

namespace decant {

/// The triangles of a mesh that lie on a few parallel lines. One pass finds them, which is far
/// quicker than making a collider of a whole dense model for the sake of a dozen rays.
class SightLines {
 public:
  /// The lines run through `points` along the unit vector `direction`.
  static Task<SightLines> through(const TriangleMesh& mesh, std::span<const Vec3> points,
                                  Vec3 direction);

  /// The mesh's first triangle on a path along one of the lines, or `kNoIndex`.
  [[nodiscard]] std::uint32_t firstOn(const Vec3& from, const Vec3& to) const {
    const MeshCollider::Crossing first = collider_.cast(from, to);
    return first.exists() ? triangles_[first.triangle] : kNoIndex;
  }

 private:
  SightLines(MeshCollider collider, std::vector<std::uint32_t> triangles)
      : collider_(std::move(collider)), triangles_(std::move(triangles)) {}

  MeshCollider collider_;
  std::vector<std::uint32_t> triangles_;  ///< The mesh's index for each of the collider's.
};

}  // namespace decant
