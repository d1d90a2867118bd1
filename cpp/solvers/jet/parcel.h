#pragma once

#include <cstdint>
#include <span>

#include "base/id.h"
#include "numerics/sweep.h"
#include "solvers/common/liquid_query.h"
#include "solvers/common/portion.h"

namespace decant {

/// How far from its wall a parcel that clings is still drawn back to it. m.
inline constexpr double kClingReach = 6e-3;

/// One step's flow, on its way. Vectors are in world space.
struct Parcel {
  Portion liquid;
  Vec3 position{0.0};
  Vec3 velocity{0.0};
  Vec3 across{0.0};           ///< The way in which it is widest.
  double halfWidth = 0.0;     ///< Of the sheet that it left as, m; the sheet draws in to a thread.
  double section = 0.0;       ///< As it left, m².
  double flow = 0.0;          ///< As it left, m³/s.
  double age = 0.0;           ///< s.
  Id wall = kNoId;            ///< The body that it is running along.
  Vec3 wallNormal{0.0};       ///< Of what it is running along or landed on; zero in free flight.
  double timeOnWall = 0.0;    ///< s.
  bool clings = false;        ///< It stays on `wall` under an overhang too.
  bool followsOlder = false;  ///< The stream is unbroken from here to the parcel before.
  /// Its liquid has been handed on. It stays while the next parcel falls, to show where to.
  bool landed = false;

  [[nodiscard]] bool isOnWall() const { return wallNormal != Vec3{0.0}; }

  static void fields(auto& self, auto& visit) {
    visit(self.liquid, self.position, self.velocity, self.across, self.halfWidth, self.section,
          self.flow, self.age, self.wall, self.wallNormal, self.timeOnWall, self.clings,
          self.followsOlder, self.landed);
  }
};

/// What a stream can meet in one step.
struct Surroundings {
  Vec3 gravity;
  std::span<const Obstacle> obstacles;
  const LiquidQuery& liquid;
  /// Along up; nothing is left to land on below it.
  double escapeHeight;
};

/// Where a parcel's flight has got to.
struct Fate {
  enum class Kind : std::uint8_t { kFlying, kInVessel, kOnFloor, kEscaped };

  Kind kind = Kind::kFlying;
  Id body = kNoId;  ///< For `kInVessel`.
};

/// Whether a floor with this normal is level enough, within 5°, for a puddle to stay on it.
[[nodiscard]] inline bool holdsPuddles(const Vec3& normal, const Vec3& up) {
  return glm::dot(normal, up) > 0.996;
}

/// Carries a parcel from the body `source` through one step. One that lands is left on the surface
/// that it landed on.
Fate stepParcel(Parcel& parcel, Id source, const Surroundings& surroundings, double dt);

}  // namespace decant
