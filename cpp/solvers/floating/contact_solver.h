#pragma once

#include <array>
#include <span>
#include <vector>

#include "solvers/floating/contacts.h"
#include "solvers/floating/mover.h"

namespace decant {

/// A body striking something that it was not already resting on.
struct Knock {
  const FloatingBody* body = nullptr;
  Id other = kNoId;
  Vec3 point{0.0};
  double speed = 0.0;  ///< At which the two closed, m/s.
};

/// Keeps bodies apart by sequential impulses with Coulomb friction (Catto 2005). A contact with a
/// gap lets just that gap close within the step, so nothing is too fast to be stopped.
class ContactSolver {
 public:
  /// What a body meets.
  struct Other {
    Id id = kNoId;
    Mover* mover = nullptr;  ///< A solid is one with no inverse mass.
    double friction = 0.0;
    double size = 0.0;  ///< The least extent of the two, which sets the tolerances, m.
  };

  void begin(double dt);
  /// The body and both movers must stay where they are until `solve` returns.
  void add(FloatingBody& body, Mover& mover, const Other& other, const ContactPoint& contact);
  /// Changes the movers' velocities, and replaces the cached contacts of `bodies`. The contacts
  /// that were added last hold best.
  void solve(std::span<FloatingBody* const> bodies);
  /// Those of the last solve.
  [[nodiscard]] std::span<const Knock> knocks() const { return knocks_; }

 private:
  /// One direction at a contact.
  struct Axis {
    Vec3 direction;
    std::array<Vec3, 2> levers;
    std::array<Twist, 2> responses;  ///< Of each mover to a unit of impulse.
    double mass = 0.0;
    double impulse = 0.0;
    double change = 0.0;  ///< The last one made to `impulse`.
    /// The search direction of the conjugate gradients, as a change of `impulse`.
    double heading = 0.0;

    [[nodiscard]] double speed(const Twist& a, const Twist& b) const;
    void setImpulse(double total, Twist& a, Twist& b);
  };

  struct Constraint {
    FloatingBody* body;
    Mover* mover;
    Other other;
    Vec3 point;
    double gap;
    std::array<Axis, 3> axes;  ///< The normal, and then two tangents.
    double knock = 0.0;        ///< See `knockSpeed`.

    /// How fast the two came together, if that is a knock, and otherwise 0. m/s.
    [[nodiscard]] double knockSpeed() const;
    void aim(Axis& axis, const Vec3& direction) const;
    /// Sets up its friction, which most contacts never come to need.
    void enableFriction();
    [[nodiscard]] bool hasFriction() const { return axes[1].mass > 0.0; }
    /// Takes up the impulse that it had in the last step.
    void warmStart();
  };

  /// Returns the square of the change that it made, as a speed over the size.
  [[nodiscard]] double relax(Constraint& contact) const;
  void extrapolate(double keep);
  void pushApart();

  std::vector<Constraint> contacts_;
  std::vector<Knock> knocks_;
  double dt_ = 0.0;
};

}  // namespace decant
