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
  /// How deep the liquid is along x, y and z through a point. No lane is 0.
  [[nodiscard]] Float4 at(const Float4& point) const;

 private:
  /// Calls `visit(index, share)` for the four columns round a point, with a lane for each axis.
  void forColumns(const Float4& point, const auto& visit) const;

  Float4 low_;
  Float4 scale_;  ///< Columns in a unit of length.
  std::vector<float> depths_;
};

}  // namespace decant
