#pragma once

#include <optional>
#include <span>

#include "geometry/obstacle.h"

namespace decant {

/// How far off a surface a point that slides on it is kept. m.
inline constexpr double kContactGap = 5e-5;

struct Contact {
  const Obstacle* obstacle = nullptr;
  Vec3 normal{0.0};  ///< In world space.
};

/// Moves `position` towards `target` over one step, sliding along whatever it meets, and returns
/// the last contact. The path is traced in each obstacle's own frame, so a moving wall cannot
/// jump over the point.
std::optional<Contact> sweepPoint(std::span<const Obstacle> obstacles, Vec3& position, Vec3 target);

}  // namespace decant
