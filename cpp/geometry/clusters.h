#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/vector_lanes.h"
#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// Four runs of a mesh's triangles, one in each lane. A plane that misses a run's box can deal with
/// the run as a whole.
struct FourClusters {
  static constexpr std::size_t kTriangles = 16;  ///< In each run but the last.

  Vec3x4 center;
  Vec3x4 halfSize;  ///< With room for rounding.
  Vec3x4 area;      ///< The sum of the triangles' outward normals times their areas.
  /// The sum of each of those times its centroid, taken from `center`, is a matrix. These are its
  /// diagonal, and its other entries added in pairs: yz + zy, zx + xz and xy + yx.
  Vec3x4 moments;
  Vec3x4 crossMoments;
};

/// Spare lanes have no area, and lie where the last run does.
void findClusters(const Vec3Array& points, std::span<const Triangle> triangles,
                  const Vec3Array& areaVectors, std::vector<FourClusters>& clusters);

}  // namespace decant
