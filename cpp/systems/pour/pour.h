#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/id.h"
#include "solvers/vessel/hand/hand.h"
#include "systems/pour/former_hold.h"

namespace decant {

/// A volume that is being measured out of a body.
struct Pour {
  /// Snapshots know these by number.
  enum class State : std::uint8_t { kLifting, kPouring, kReturning, kDone, kCancelled };

  Id id = kNoId;  ///< Pours are counted apart from things.
  Id body = kNoId;
  Id target = kNoId;    ///< None if it only has to leave the body.
  double wanted = 0.0;  ///< m³, as are the next two.
  double emitted = 0.0;
  double delivered = 0.0;
  State state = State::kLifting;
  bool isCancelled = false;  ///< Whatever measures it out has then to wind down, and `finish` it.
  Id hole = kNoId;           ///< That it is a dose from.
  double timeLanding = 0.0;  ///< Since the last of a dose left, s.
  double flow = 0.0;         ///< As for `Order`.
  double height = 0.0;

  [[nodiscard]] bool isFinished() const { return state >= State::kDone; }
  /// Whether more of it is yet to leave for that body.
  [[nodiscard]] bool isFilling(Id vessel) const {
    return target == vessel && !isCancelled && state < State::kReturning;
  }
  [[nodiscard]] bool isDosing() const { return hole != kNoId && !isFinished(); }
  /// What has left and not been delivered, whether it is in the air or has missed. m³.
  [[nodiscard]] double undelivered() const { return std::max(emitted - delivered, 0.0); }
  void finish() { state = isCancelled ? State::kCancelled : State::kDone; }
  /// Cancels it with no winding down.
  void abandon() {
    isCancelled = true;
    finish();
  }

  static void fields(auto& self, auto& visit) {
    visit(self.id, self.body, self.target, self.wanted, self.emitted, self.delivered, self.state,
          self.isCancelled, self.hole, self.timeLanding);
    visit.added("Pour.flow", self.flow);
    visit.added("Pour.height", self.height);
  }
};

/// A body whose pose belongs to a hand.
struct Hold {
  Id body = kNoId;
  Id pour = kNoId;  ///< None unless the hand is measuring one out.
  Hand hand;
  /// Snapshots hold no visitor, so a restored world sets the vessel down.
  std::optional<Grip> grip;

  static void fields(auto& self, auto& visit) { visit(self.body, self.pour, self.hand); }
};

/// The pours under way, and finished ones until they have been collected.
struct Pours {
  IdSource ids;
  std::vector<Pour> all;
  std::vector<Hold> holds;
  std::vector<FormerHold> formerHolds;  ///< Empty, but while an old snapshot is being opened.
  std::uint32_t rearrangementsSeen = 0;

  Pour& start(Pour pour) {
    pour.id = ids.next();
    return all.emplace_back(pour);
  }

  static void fields(auto& self, auto& visit) {
    visit(self.ids, self.all, self.formerHolds);
    visit.added("Pours.holds", self.holds);
    visit.added("Pours.rearrangementsSeen", self.rearrangementsSeen);
  }
};

}  // namespace decant
