#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/id.h"
#include "solvers/puddle/creep.h"
#include "solvers/puddle/discs.h"
#include "solvers/puddle/ledge.h"
#include "solvers/puddle/puddle.h"

namespace decant {

/// Where liquid has landed on level ground.
struct Landing {
  Vec3 point{0.0};
  Vec3 normal = kUnitY;
  Id ledge = kNoId;  ///< The collider there; none for a floor.
  Pose ledgePose;
};

/// The liquid on a world's floors and level colliders. Puddles spread until surface tension stops
/// them, and where two touch the smaller runs into the larger.
class Puddles {
 public:
  /// Past this many, liquid joins the nearest puddle on its floor instead of starting one.
  static constexpr std::size_t kMostPuddles = 512;

  /// A new puddle takes its id from `ids`.
  void receive(const Portion& liquid, const Landing& landing, IdSource& ids);
  /// Moves puddles with their ledges, and appends the drops of those that have lost their footing.
  /// `colliders` are all of the world's, in id order.
  void ride(std::span<const Obstacle> colliders, const Vec3& gravity, std::vector<Arrival>& drops);
  /// Spreads and merges them, and appends what runs over edges.
  void step(std::span<const Obstacle> colliders, double gravity, double dt,
            std::vector<Runoff>& runoffs, const Creep& creep = {});
  void remove(Id id);
  void wakeAll();

  [[nodiscard]] std::span<const Puddle> all() const { return puddles_; }
  /// The one that covers a point of its floor, or null.
  [[nodiscard]] const Puddle* under(const Vec3& point) { return puddleToJoin(point, 0.0); }
  [[nodiscard]] bool isAsleep() const;
  [[nodiscard]] bool isAnyOnLedge() const;

  static void fields(auto& self, auto& visit) { visit(self.puddles_); }

 private:
  [[nodiscard]] Puddle* puddleToJoin(const Vec3& point, double radius);
  void findContacts(Puddle& puddle);
  void drain(Puddle& puddle, double dt);
  void removeEmpty();
  void noteChanged(const Puddle& puddle) { discs_.update(&puddle - puddles_.data(), puddle); }

  std::vector<Puddle> puddles_;
  std::vector<Puddle> recycled_;  ///< Empty ones, kept for their storage.
  PuddleDiscs discs_;
  double lastRevision_ = 0.0;  ///< A double, since a long run counts past 32 bits.
};

}  // namespace decant
