#pragma once

#include <cstdint>
#include <vector>

#include "meshing/surface/cap_plan.h"
#include "numerics/outline.h"

namespace decant {

/// Fills a waterline with rings about its centroid. That is quick and steady from frame to frame,
/// but needs one loop, all of which faces the centroid.
class RingCap {
 public:
  /// `plan` has been begun. `curl` is the meniscus's width, or 0. False if the loops do not suit.
  [[nodiscard]] bool fill(const Loops& loops, const OutlineMeasures& outline, const Vec3f& up,
                          float curl, CapPlan& plan);

 private:
  /// From the centroid to a point of the waterline.
  struct Ray {
    Vec3f arm;
    Vec3f inwards;
    float reach;          ///< To the waterline's tangent there, over the outline's radius.
    std::uint32_t point;  ///< Its point on the last ring.
  };

  /// At `share` of the way in, and `gap` metres inside the last one.
  void addRing(float share, float gap, CapPlan& plan);

  Vec3f center_{0.0F};
  Vec3f up_{0.0F};
  float radius_ = 0.0F;
  std::vector<Ray> rays_;
};

}  // namespace decant
