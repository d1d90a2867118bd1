#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/id.h"
#include "coupling/liquid_locator.h"
#include "coupling/portion.h"
#include "coupling/solids.h"
#include "numerics/sweep.h"

// What parcels of a stream and drops have in common: what they meet, and where they end.

namespace decant {

/// How far from its wall liquid that clings is still drawn back to it. m.
inline constexpr double kClingReach = 6e-3;
/// A surface within 18° of level neither sheds liquid from its top nor holds it underneath.
inline constexpr double kLevelCosine = 0.95;
/// Liquid that runs over a wall at all does so at least this fast, so that it gets somewhere. m/s.
inline constexpr double kCreepSpeed = 0.03;

/// Until this age liquid is still leaving its own vessel, and cannot land in it. s.
inline constexpr double kTimeToLeave = 0.05;
/// Liquid that has found nowhere to rest by now, weightless or trapped on a wall, has escaped. s.
inline constexpr double kLongestFlight = 20.0;

/// A splash of less than this, a droplet of 0.3 mm, stays with what would shed it. m³.
inline constexpr double kLeastSplash = 1.4e-11;

/// Some liquid on its way, as a point. Vectors are in world space.
struct Flight {
  Vec3 position{0.0};
  Vec3 velocity{0.0};
  Vec3 wallNormal{0.0};     ///< Of what it is running along or landed on; zero in free flight.
  double age = 0.0;         ///< s.
  double timeOnWall = 0.0;  ///< s.
  Id wall = kNoId;          ///< The owner of the obstacle that it is running along.

  [[nodiscard]] bool isOnWall() const { return wallNormal != Vec3{0.0}; }
  /// Ends a step of `dt` seconds in which it touched this, or nothing.
  void noteContact(const std::optional<Contact>& contact, double dt);

  static void fields(auto& self, auto& visit) {
    visit(self.position, self.velocity, self.wallNormal, self.age, self.timeOnWall, self.wall);
  }
};

/// The edge of a vessel's open mouth, at the end of a step and in world space.
struct PlacedRim {
  const Obstacle* wall = nullptr;
  Vec3 center{0.0};
  Vec3 normal = kUnitY;    ///< Out of the vessel.
  double reach = 0.0;      ///< No part of it is farther from its centre, m.
  double radius = 0.0;     ///< Of a circle with the mouth's area, m.
  double thickness = 0.0;  ///< m.
};

/// What liquid on its way can meet in one step.
struct Surroundings {
  Vec3 gravity;
  Vec3 up = upAgainst(gravity);
  std::span<const Obstacle> obstacles;
  std::span<const PlacedRim> rims;
  const LiquidLocator& liquid;
  bool hasBulkLiquid = false;  ///< Some of that liquid is outside the vessels.
  /// Along up; nothing is left to land on below it.
  double escapeHeight;
  bool pinsCreep = false;    ///< What is still creeping over a wall stops where it is.
  Solids* solids = nullptr;  ///< Takes the pushes on floating bodies, if there are any.
};

/// Where a flight has got to.
struct Fate {
  enum class Kind : std::uint8_t { kFlying, kInLiquid, kInPuddle, kEscaped, kDrop, kSplash };

  Kind kind = Kind::kFlying;
  Id body = kNoId;  ///< The body of liquid, or the collider under the puddle; none for a floor.
};

/// How something struck a solid, or a liquid.
struct Impact {
  Vec3 velocity{0.0};      ///< Relative to the solid.
  Vec3 wallVelocity{0.0};  ///< The solid's own.
  Vec3 normal{0.0};
  double diameter = 0.0;  ///< Of the drop or stream, m.
  double beading = 1.0;   ///< The share of it that strikes as drops would.
  bool isOnLiquid = false;

  [[nodiscard]] double normalSpeed() const { return -glm::dot(velocity, normal); }
};

/// What one step did to a flight.
struct Outcome {
  Fate fate;
  double splashed = 0.0;  ///< The share of it that `impact` throws off.
  Impact impact;
  const Obstacle* afloat = nullptr;  ///< The floating body that it touched.
  Vec3 slowing{0.0};                 ///< The velocity that it lost by that.

  /// Notes the touch, if `contact` is with a floating body. `unhindered` is what its velocity would
  /// have been without it.
  void noteTouch(const std::optional<Contact>& contact, const Vec3& unhindered,
                 const Vec3& velocity) {
    if (!contact || contact->obstacle->kind != SolidKind::kFloating) return;
    afloat = contact->obstacle;
    slowing = unhindered - velocity;
  }
  /// Notes how it struck the liquid that it has fallen into.
  void notePlunge(const Flight& flight, double diameter, double beading) {
    impact = {.velocity = flight.velocity,
              .normal = flight.wallNormal,
              .diameter = diameter,
              .beading = beading,
              .isOnLiquid = true};
  }
  /// Gives the floating body the momentum that `mass` kg has lost at a point. Not for workers.
  void pushBack(double mass, const Vec3& point, const Surroundings& surroundings) const {
    if (afloat == nullptr) return;
    surroundings.solids->push(*afloat, {.momentum = slowing * mass, .point = point, .mass = mass});
  }
};

/// Liquid that a stream, a drop or a puddle hands on.
struct Arrival {
  Fate fate;
  Portion liquid;
  Id source = kNoId;  ///< What poured it.
  Vec3 position{0.0};
  Vec3 velocity{0.0};
  Vec3 normal{0.0};     ///< Of the surface that it landed on.
  Vec3 shift{0.0};      ///< For `kDrop`: from `position` to where the drop's middle is.
  Impact impact;        ///< For `kSplash`, and for `kInLiquid` after a free fall.
  bool isDrop = false;  ///< It came as a lone drop.
  double gas = 0.0;     ///< See `Outlet`.
  double flow = 0.0;    ///< Of the stream that it came in, m³/s.
};

/// Whether puddles can form on a solid at all. None does on a vessel, or on what floats.
[[nodiscard]] inline bool isGround(const Obstacle& solid) {
  return solid.kind == SolidKind::kCollider || solid.kind == SolidKind::kFloor;
}

/// The floating body that a point is inside, as the step ends, or null.
[[nodiscard]] const Obstacle* floatAt(const Vec3& point, std::span<const Obstacle> obstacles);

/// A wall, and how far off it a point is.
struct NearWall {
  Contact contact;
  double distance = 0.0;

  /// Where liquid at that point lies once it is drawn back to the wall.
  [[nodiscard]] Vec3 clinging(const Vec3& point, std::span<const Obstacle> obstacles) const {
    const Vec3 onWall = point - contact.normal * (distance - kContactGap);
    return floatAt(onWall, obstacles) == nullptr ? onWall : point;
  }
};

/// The wall that a flight was on, if it is still within `kClingReach`.
[[nodiscard]] std::optional<NearWall> findWall(const Flight& flight,
                                               std::span<const Obstacle> obstacles);

/// A flight `diameter` metres across has just made this contact.
[[nodiscard]] Impact impactOn(const Contact& contact, const Flight& flight, double diameter);

/// The share of the liquid that an impact at `point` throws off. Inside a vessel, or on what floats
/// in one, that is nothing, since the walls would catch it again.
[[nodiscard]] double splashOf(const Impact& impact, const Contact& contact, const Medium& medium,
                              const Vec3& point, const Surroundings& surroundings);

/// Whether a step that began at `start` has ended a flight from the body `source`. One that has
/// landed is left on the surface that it landed on.
[[nodiscard]] Fate findFate(Flight& flight, const Vec3& start,
                            const std::optional<Contact>& contact, Id source,
                            const Surroundings& surroundings);

}  // namespace decant
