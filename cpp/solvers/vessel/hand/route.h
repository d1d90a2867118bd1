#pragma once

#include <optional>

#include "solvers/vessel/hand/free_space.h"
#include "solvers/vessel/hand/tempo.h"

namespace decant {

/// What is left of the speed that a vessel had when it set out on a route. It dies away, and leaves
/// the vessel on the route.
struct Coast {
  Twist velocity;  ///< Of the route's pivot.
  double duration = 0.0;

  [[nodiscard]] static Coast from(const Twist& velocity, const Tempo& tempo);
  [[nodiscard]] Pose addedTo(const Pose& pose, const Vec3& pivot, double time) const;

  static void fields(auto& self, auto& visit) { visit(self.velocity, self.duration); }
};

/// A way to carry a vessel from one pose to rest in another. It rises, crosses, turns and
/// comes down, with as much of that at once as leaves it clear.
struct Route {
  Pose from;
  Pose to;
  Vec3 pivot{0.0};  ///< What it turns about, in the vessel's frame.
  Vec3 up = kUnitY;
  double rise = 0.0;  ///< Of the pivot, m. What is more than it needs, it comes down again.
  Vec3 swerve{0.0};   ///< How far it is from the straight line, halfway across.
  // When each part of the move begins and ends, as shares of the duration.
  Vec2 rising{0.0, 1.0};
  Vec2 crossing{0.0, 1.0};
  Vec2 tilting{0.0, 1.0};
  Vec2 falling{0.0, 1.0};
  double duration = 1.0;  ///< s.
  Coast coast;

  /// `progress` is the share of the duration that has passed.
  [[nodiscard]] Pose at(double progress) const;
  /// Takes longer, if need be, so that the liquid leans to no open rim on the way.
  void slowFor(const Vessel& vessel, double gravity);

  static void fields(auto& self, auto& visit) {
    visit(self.from, self.to, self.pivot, self.up, self.rise, self.swerve, self.rising,
          self.crossing, self.tilting, self.falling, self.duration, self.coast);
  }
};

/// Where a route is to lead.
struct Journey {
  const Vessel& vessel;
  Pose from;
  Pose to;
  Coast coast;
  Tempo tempo;
  double leastTiltTime = 0.0;  ///< s.
  double leastCrossTime = 0.0;
};

/// A crossing that takes this long leaves little rocking behind, even with no hand to calm it. s.
[[nodiscard]] double timeToLandCalmly(const Journey& journey, const Vec3& up);
/// The quickest and plainest route that is clear.
[[nodiscard]] std::optional<Route> findRoute(const Journey& journey, FreeSpace& space);
/// A route that ends to one side of the journey, in the air, so that others can pass.
[[nodiscard]] std::optional<Route> findSiding(const Journey& journey, FreeSpace& space);
/// Straight up, over and straight down, whatever is in the way.
[[nodiscard]] Route forcedRoute(const Journey& journey, const FreeSpace& space);

}  // namespace decant
