#pragma once

#include <cstdint>

#include "geometry/mesh_slicer.h"

namespace decant {

/// Calls `use(from, to)` with the indices of the ends of every edge.
void forEachEdge(const Loops& loops, const auto& use) {
  std::uint32_t begin = 0;
  for (const std::uint32_t end : loops.ends) {
    for (std::uint32_t from = end - 1, to = begin; to < end; from = to++) use(from, to);
    begin = end;
  }
}

/// Of loops as they are seen from above.
struct OutlineMeasures {
  double area = 0.0;
  double perimeter = 0.0;
  Vec3 centroid{0.0};

  /// Of the round tube that has as much wall for its area.
  [[nodiscard]] double radius() const { return 2.0 * area / perimeter; }
};

[[nodiscard]] OutlineMeasures measureOutline(const Loops& loops, const Vec3& up);

/// The edges of loops as they are seen from above, laid out to be searched four at a time.
class Shoreline {
 public:
  void assign(const Loops& loops, const Vec3f& up);
  /// The way to `point` from the nearest point of the loops, or zero if there are none.
  [[nodiscard]] Vec3f wayTo(const Vec3f& point) const;

 private:
  Vec3f up_{0.0F};
  Vec3Array starts_;
  Vec3Array edges_;
};

}  // namespace decant
