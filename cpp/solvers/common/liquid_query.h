#pragma once

#include <optional>

#include "base/id.h"
#include "base/vectors.h"

namespace decant {

/// The liquid of the vessel that a point is in.
struct LiquidSample {
  Id body = kNoId;
  double depth = 0.0;  ///< Under its surface, or under its lowest point if it is empty. m.
  Vec3 up = kUnitY;    ///< The surface's normal, in world space.
};

/// How a solver reads liquid that belongs to another.
class LiquidQuery {
 public:
  virtual ~LiquidQuery() = default;

  /// Nothing if the point is in no vessel's cavity. Of nested vessels, the innermost answers.
  [[nodiscard]] virtual std::optional<LiquidSample> sample(const Vec3& point) const = 0;
};

}  // namespace decant
