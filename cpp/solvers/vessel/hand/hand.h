#pragma once

#include <cstdint>
#include <functional>

#include "solvers/vessel/hand/approach.h"
#include "solvers/vessel/hand/carry.h"
#include "solvers/vessel/hand/steadier.h"
#include "solvers/vessel/hand/wrist.h"

namespace decant {

/// What a hand is asked to do, and what it can see, in one step.
struct Errand {
  const Vessel& vessel;
  const Grip* grip = nullptr;      ///< While a visitor holds the vessel.
  const Vessel* target = nullptr;  ///< Null once there is nothing more to pour.
  Pose targetPose;
  bool isTargetInHand = false;  ///< Nothing is poured into it until it stands again.
  Order order;                  ///< Its volume is what has yet to leave the vessel.
  double tolerance = 0.0;       ///< m³.
  double gentlest = kInfinity;  ///< The most flow that the target can take just now, m³/s.
  bool isStreaming = false;     ///< Some of what has left is still in the air.
  Vec3 gravity{0.0};
  bool hasSceneMoved = false;  ///< Something has that no hand holds.
  bool areOthersBusy = false;  ///< Another hand is moving, and may yet get out of the way.
  std::function<void(FreeSpace&)> addBystanders;
};

/// Carries a vessel, tips it over another, and sets it down again, for a measured pour or for a
/// visitor. It only moves the vessel, and watches what the liquid does.
class Hand {
 public:
  /// Snapshots know these by number.
  enum class Phase : std::uint8_t {
    kPausing,
    kBringing,
    kTipping,
    kRighting,
    kReturning,
    kDone,
    kCarrying
  };

  Hand() = default;
  /// For a vessel that is in `pose`, and is to be left at `home`. `velocity` is of its middle.
  Hand(const Pose& pose, const Pose& home, const Twist& velocity = {})
      : home_(home), pose_(pose), velocity_(velocity) {}
  /// For one that is tipped in a stance, and may be pouring.
  Hand(const Stance& stance, double tilt, const Pose& home);

  /// How it would make a pour from home, were no other hand in its way.
  [[nodiscard]] std::expected<Approach, Hindrance> rehearse(const Errand& errand);
  /// Sets out from home on an approach that it has rehearsed.
  void begin(const Approach& approach, const Errand& errand);
  /// Winds down what it is doing, and then looks at its errand afresh.
  void reconsider();
  /// The vessel's pose at the end of the coming step.
  [[nodiscard]] Pose step(const Errand& errand, double dt);

  [[nodiscard]] Phase phase() const { return phase_; }
  /// Where the vessel stands when no hand has it.
  [[nodiscard]] const Pose& home() const { return home_; }
  /// Whether it will pour no more, until it is asked to reconsider.
  [[nodiscard]] bool hasServed() const { return hasServed_; }
  /// Whether that is because the pour has become impossible.
  [[nodiscard]] bool hasGivenUp() const { return hasGivenUp_; }
  [[nodiscard]] const Outline& outlineOf(const Vessel& vessel);
  /// Calls `use` with the poses, other than its home, that other hands must keep clear of. Each
  /// comes with how far the vessel may be from it on its way to the next, m.
  void forEachClaim(const std::function<void(const Pose&, double)>& use) const;

  [[nodiscard]] bool suits(const Vessel& vessel) const {
    return stance_.mouth < vessel.shape().mouths().size() && route_.duration > 0.0;
  }
  static void fields(auto& self, auto& visit) {
    visit(self.phase_, self.isWindingDown_, self.hasServed_, self.hasGivenUp_, self.isGripped_,
          self.isInDoubt_, self.home_, self.pose_, self.velocity_, self.steadier_, self.steadiness_,
          self.route_, self.progress_, self.pace_, self.stance_, self.wrist_, self.carry_,
          self.gripGoal_, self.target_, self.aimedAt_, self.drift_, self.driftRate_,
          self.untilPlan_, self.untilLook_, self.untilCheck_, self.sinceFlow_, self.inPhase_,
          self.tries_, self.failures_, self.detours_);
  }

 private:
  // Choosing what to do, in hand.cpp.
  void followGrip(const Errand& errand);
  void plan(const Errand& errand);
  void noteFailure(const Errand& errand);
  bool planApproach(const Errand& errand);
  bool planReturn(const Errand& errand);
  void setOut(Phase phase, const Route& route);
  void startCarrying();
  void enter(Phase phase);
  void lookAround(const Errand& errand, const Pose& from);
  void checkWay(const Errand& errand);
  [[nodiscard]] bool wantsToPour(const Errand& errand) const;
  [[nodiscard]] bool isOnCourse(const Errand& errand) const;
  [[nodiscard]] Journey journeyTo(const Errand& errand, const Pose& to) const;

  // Doing it, in hand_moves.cpp.
  [[nodiscard]] Pose move(const Errand& errand, double dt);
  [[nodiscard]] Pose travel(const Errand& errand, double dt);
  [[nodiscard]] Pose carry(const Errand& errand, double dt);
  void pace(const Errand& errand, double dt);
  void startTipping();
  void tip(const Errand& errand, double dt);
  void tipForGrip(const Errand& errand);
  void right(const Errand& errand, double dt);
  void backAway(const Errand& errand);
  void followTarget(const Errand& errand, double dt);
  [[nodiscard]] Pose poseOnRoute(double progress, const Vec3& drift) const;

  Phase phase_ = Phase::kPausing;
  bool isWindingDown_ = false;
  bool hasServed_ = false;
  bool hasGivenUp_ = false;
  bool isGripped_ = false;
  bool isInDoubt_ = false;  ///< Things have moved since its way was last seen to be clear.
  Pose home_;
  Pose pose_;       ///< Where it means the vessel to be.
  Twist velocity_;  ///< Of the middle of that.
  Steadier steadier_;
  double steadiness_ = 0.0;  ///< The share of the steadier's offset that is used.

  Route route_;
  double progress_ = 0.0;  ///< Along the route.
  double pace_ = 1.0;      ///< A share of the route's own. Under 0, it goes back.
  Stance stance_;
  Wrist wrist_;
  Carry carry_;
  Vec3 gripGoal_{0.0};

  Id target_ = kNoId;  ///< That the stance is for, or that none could be found for.
  Vec3 aimedAt_{0.0};  ///< Where its mouth was when the stance was taken.
  Vec3 drift_{0.0};    ///< How far the hand has followed that since.
  Vec3 driftRate_{0.0};

  // Seconds.
  double untilPlan_ = 0.0;
  double untilLook_ = 0.0;
  double untilCheck_ = 0.0;
  double sinceFlow_ = 0.0;
  double inPhase_ = 0.0;
  std::uint32_t tries_ = 0;     ///< At tipping out this measure.
  std::uint32_t failures_ = 0;  ///< Of plans, in a row, with no other hand to wait for.
  std::uint32_t detours_ = 0;   ///< Out of the way, since it last found a way home.

  FreeSpace space_;  ///< Scratch.
};

}  // namespace decant
