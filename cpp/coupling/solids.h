#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "geometry/obstacle.h"
#include "geometry/solids/plane_collider.h"

namespace decant {

/// A push on a solid, in world space.
struct Impulse {
  Vec3 momentum{0.0};  ///< N·s.
  Vec3 point{0.0};
  /// Of the liquid that gives it, kg. It was reckoned as if the solid did not give way.
  double mass = 0.0;
};

/// Whatever keeps the solids of one kind.
class SolidOwner {
 public:
  virtual ~SolidOwner() = default;

  /// Appends each, in id order, as it moved through its last step.
  virtual void listSolids(std::vector<Obstacle>& solids) const = 0;
  /// A solid that the application moves takes no notice, as if its mass were infinite.
  virtual void takeImpulse(Id solid, const Impulse& impulse) = 0;
  /// See `Solids::displacedAt`.
  [[nodiscard]] virtual double displacedAt(Id body, const Plane& level, double density) const = 0;
};

/// Everything solid in a world, as it moves through the present step. Vessels, colliders and floors
/// are kinematic: they go where they are put. Floating bodies go where they are pushed.
class Solids {
 public:
  /// There is one owner for each kind but floors, and it must outlive this.
  void add(SolidKind kind, SolidOwner& owner) { owners_[std::to_underlying(kind)] = &owner; }
  void setFloors(std::span<const Plane> floors);

  /// Vessels' walls, then colliders, then floors, each in order. Valid until they move.
  [[nodiscard]] std::span<const Obstacle> kinematic();
  /// A list of floating bodies is valid only until they are next asked for.
  [[nodiscard]] std::span<const Obstacle> ofKind(SolidKind kind);
  /// Replaces `near` with the kinematic solids that may touch the box.
  void gatherKinematic(const Box<Vec3>& box, std::vector<Obstacle>& near);
  /// The same, followed by the floating bodies that may.
  void gatherAll(const Box<Vec3>& box, std::vector<Obstacle>& near);

  /// The volume that the solids in a vessel would displace, m³, were it filled to a plane of the
  /// world with liquid of this density.
  [[nodiscard]] double displacedAt(Id body, const Plane& level, double density) const;
  /// How far down, along `up`, kinematic solids could stop something that falls, m. It is minus
  /// infinity if one is a level plane, and infinity if there is none.
  [[nodiscard]] double lowestStop(const Vec3& up);

  /// Keeps an impulse for `applyImpulses`, so that no solid changes while others are meeting it.
  /// Not for workers to call.
  void push(const Obstacle& solid, const Impulse& impulse);
  /// In the order of the solids' ids, and for each in the order of the pushes.
  void applyImpulses();

  /// Ends the lists handed out so far. They are made again only if something asks.
  void noteMoved() { isListed_ = false; }
  /// For when a solid may have appeared, gone or jumped, which no velocity shows.
  void noteRearranged() {
    ++rearrangements_;
    noteMoved();
  }
  /// Counts those. Whatever sleeps against a solid, or keeps a picture of the solids, watches it.
  [[nodiscard]] std::uint32_t rearrangements() const { return rearrangements_; }
  /// Brings a watcher's count up to date, and returns whether it was behind.
  bool catchUp(std::uint32_t& seen) const {
    return std::exchange(seen, rearrangements_) != rearrangements_;
  }

  static void fields(auto& self, auto& visit) { visit(self.rearrangements_); }

 private:
  struct Push {
    Id solid = kNoId;
    SolidOwner* owner = nullptr;
    Impulse impulse;
  };

  void list(SolidKind kind, std::vector<Obstacle>& solids) const;

  std::array<SolidOwner*, kSolidKindCount> owners_{};
  std::vector<PlaneCollider> floors_;
  std::uint32_t rearrangements_ = 0;
  std::vector<Push> pushes_;  ///< In the order in which to apply them. Empty between steps.

  // Scratch, kept so that a steady step allocates nothing.
  std::vector<Obstacle> kinematic_;
  std::vector<Obstacle> floating_;
  bool isListed_ = false;  ///< `kinematic_` is up to date.
};

}  // namespace decant
