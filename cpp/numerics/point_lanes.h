#pragma once

#include <array>

#include "base/vector_lanes.h"

// One point in one `Float4`, as x, y, z and a spare lane: the layout for points that are reached by
// index, since each is then a single load.

namespace decant {

[[nodiscard]] inline Float4 toLanes(const Vec3f& v, float spare = 0.0F) {
  return {v.x, v.y, v.z, spare};
}

[[nodiscard]] inline Vec3f toVector(const Float4& point) { return {point[0], point[1], point[2]}; }

/// Leaves out the spare lane.
[[nodiscard]] inline float squaredLength(const Float4& v) {
  const Float4 squares = v * v;
  return squares[0] + squares[1] + squares[2];
}

template <int Lane>
[[nodiscard]] Float4 spread(const Float4& lanes) {
  return Float4::shuffle<Lane, Lane, Lane, Lane>(lanes, lanes);
}

/// Swaps the rows and columns of a 4 × 4 matrix.
[[nodiscard]] inline std::array<Float4, kLaneCount> transpose(const Float4& a, const Float4& b,
                                                              const Float4& c, const Float4& d) {
  const Float4 lowAb = Float4::shuffle<0, 4, 1, 5>(a, b);
  const Float4 lowCd = Float4::shuffle<0, 4, 1, 5>(c, d);
  const Float4 highAb = Float4::shuffle<2, 6, 3, 7>(a, b);
  const Float4 highCd = Float4::shuffle<2, 6, 3, 7>(c, d);
  return {Float4::shuffle<0, 1, 4, 5>(lowAb, lowCd), Float4::shuffle<2, 3, 6, 7>(lowAb, lowCd),
          Float4::shuffle<0, 1, 4, 5>(highAb, highCd), Float4::shuffle<2, 3, 6, 7>(highAb, highCd)};
}

/// The sum of four vectors as one point, with the sum of `spare` in its last lane.
[[nodiscard]] inline Float4 sumOf(const Vec3x4& vectors, const Float4& spare) {
  const auto [a, b, c, d] = transpose(vectors.x, vectors.y, vectors.z, spare);
  return (a + b) + (c + d);
}

/// One point in every lane.
[[nodiscard]] inline Vec3x4 spreadPoint(const Float4& point) {
  return {.x = spread<0>(point), .y = spread<1>(point), .z = spread<2>(point)};
}

}  // namespace decant
