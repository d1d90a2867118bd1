#pragma once

#include <array>
#include <cstddef>

#include "base/vector_lanes.h"
#include "geometry/primitives.h"
#include "solvers/vessel/waves/slosh.h"

namespace decant {

/// A surface's height over its mean plane at one instant, in the vessel's frame. It is the same all
/// along the plane's normal, and is defined beyond the wall too.
class Relief {
 public:
  struct Samples {
    Float4 heights;
    Vec3x4 slopes;
  };

  /// It holds two at most: a surface's own, and what the free surface passes down to it.
  void addWaves(const Slosh& waves, double seconds, float scale, const Plane& plane);
  /// A paraboloid, `curvature` × r², that holds no volume over the cut of `modes`.
  void addBowl(const ModeSet& modes, double curvature, const Vec3& up);

  [[nodiscard]] float heightAt(const Vec3f& point) const;
  [[nodiscard]] Float4 heightsAt(const Vec3x4& points) const;
  [[nodiscard]] Samples samplesAt(const Vec3x4& points) const;
  [[nodiscard]] Vec3f slopeAt(const Vec3f& point) const {
    return samplesAt(Vec3x4::all(point)).slopes[0];
  }
  /// It is nowhere further from the plane than this, m.
  [[nodiscard]] float bound() const { return bound_; }
  /// It is close to straight over this distance, m.
  [[nodiscard]] float grain() const { return grain_; }

 private:
  struct Field {
    /// One spare, since each row of three is loaded as four lanes.
    std::array<float, SplineGrid::kMostNodes + 1> nodes;
    Vec4f toX;  ///< From a point to its place in cells.
    Vec4f toY;
    std::size_t cellsX;
    std::size_t cellsY;
  };

  [[nodiscard]] Samples bowlAt(const Vec3x4& points) const;

  std::array<Field, 2> fields_;
  std::size_t fieldCount_ = 0;
  Vec3f axis_{0.0F};
  Vec3f center_{0.0F};
  float curvature_ = 0.0F;
  float meanSquareArm_ = 0.0F;
  float mostSquareArm_ = 0.0F;
  float bound_ = 0.0F;
  float grain_ = 1e6F;
};

}  // namespace decant
