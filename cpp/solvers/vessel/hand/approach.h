#pragma once

#include <cstdint>
#include <expected>
#include <optional>

#include "solvers/vessel/hand/route.h"
#include "solvers/vessel/hand/stance.h"

namespace decant {

/// What is asked of a pour.
struct Order {
  double volume = 0.0;  ///< m³.
  double flow = 0.0;    ///< At most, m³/s; 0 for any.
  double height = 0.0;  ///< Of the lip over the mouth, m; 0 for whatever is best.
  /// A visitor is pouring, who may spill and may stop at any time. The hand does what it can.
  bool isCasual = false;
};

/// How a vessel is to be held over another, and the way there.
struct Approach {
  Stance stance;
  Route route;
  double tilt = 0.0;      ///< Of the stance, where the route ends.
  double flow = 0.0;      ///< That can be expected, m³/s.
  double freeFlow = 0.0;  ///< That it would have into a mouth of any size.
};

/// Why a pour cannot be made cleanly. Each gets further than the one before.
enum class Hindrance : std::uint8_t { kTooFull, kTooNarrow, kNoRoom, kCovered, kNoWay };

struct ApproachQuery {
  const Vessel& vessel;
  Pose from;
  Coast coast;
  Vec3 side;  ///< A point on the side of the target that it should pour from, if it can.
  const Vessel& target;
  Pose targetPose;
  Order order;
  Tempo tempo;
};

[[nodiscard]] std::expected<Approach, Hindrance> findApproach(const ApproachQuery& query,
                                                              FreeSpace& space);

}  // namespace decant
