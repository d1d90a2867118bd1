#pragma once

#include <span>
#include <vector>

#include "numerics/point_lanes.h"

namespace decant {

/// How much liquid a cloud of particles puts in the way along each axis: a cheap stand-in for
/// tracing light through it.
class ColumnDepths {
 public:
  /// A point's last lane is how many cubes of side `spacing` it stands for. There must be some.
  void measure(std::span<const Float4> points, float spacing);
  /// Roughly how far it is through the liquid from a point of its surface, against the normal.
  [[nodiscard]] float across(const Vec3f& point, const Vec3f& normal) const;

 private:
  /// Calls `visit(index, share)` for the four columns round a point, with a lane for each axis.
  void forColumns(const Float4& point, const auto& visit) const;

  Float4 low_;
  Float4 scale_;  ///< Columns in a unit of length.
  std::vector<float> depths_;
};

}  // namespace decant
