#pragma once

#include <optional>
#include <span>

#include "systems/free_liquid/free_liquid_system.h"
#include "systems/pour/measure.h"
#include "systems/pour/pour.h"

namespace decant {

/// How fast a pour that has been accepted can go.
struct PourPace {
  double flow = 0.0;      ///< m³/s.
  double freeFlow = 0.0;  ///< What it would be into a mouth of any size.
  double diameter = 0.0;  ///< Of a circle with the area of the mouth that it leaves by, m.
};

/// A body as a visitor takes hold of it.
struct Grasp {
  Vec3 goal{0.0};  ///< The goal of a `Grip` that would keep it where it is.
  Vec3 homePosition{0.0};
  Quat homeRotation{1.0, 0.0, 0.0, 0.0};
  Vec3 low{0.0};  ///< The corners of the box round it, in its own frame.
  Vec3 high{0.0};
};

/// Measures volumes out of bodies: by a hand that lifts and tips one, or as a dose through a hole.
/// Pours are not things, and have ids of their own.
class PourSystem final : public System, public VesselListener {
 public:
  static constexpr Limit kDoses{
      .most = 10'000, .things = "doses", .cure = "wait for some to finish"};

  explicit PourSystem(const SystemSetup& setup);

  /// Has a hand pour from one body into another. The pour is the last of `all`. Throws `Error` if
  /// it cannot be done cleanly.
  PourPace pourInto(Id body, Id target, const PourRequest& request);
  /// Gives a body to a visitor, and so cancels any pour from it. `side` is to their right.
  Grasp grab(Id body, const Vec3& side);
  /// Moves the grip on a body, if it has one. `tilt` is to the right, rad.
  void carry(Id body, const Vec3& goal, double tilt);
  /// Ends the grip on a body, if it has one. Its hand then sets it down.
  void release(Id body);
  /// Shuts the hole, and has it let out `volume` m³ once its earlier doses are out. Returns the
  /// pour's id.
  Id dispense(Id hole, double volume);
  /// Has a pour wind down. One that has been forgotten is over, so its id is no error.
  void cancel(Id pour);
  /// Takes a body out of any hand at once, and leaves it where it is.
  void letGo(Id body);

  /// Those under way, and finished ones until they are forgotten.
  [[nodiscard]] std::span<const Pour> all() const { return pours_.all; }
  void forgetFinished();
  [[nodiscard]] std::span<const Hold> holds() const { return pours_.holds; }

  /// Gives each held vessel its pose for the step, and each hole the most that it may let out.
  void steer(const Step& step) override;
  /// Counts what left the holes and what ran over the targets, and ends the doses that have landed.
  void measure(const Step& step) override;
  [[nodiscard]] bool isIdle() const override { return pours_.holds.empty(); }
  /// Carries the pose that each held vessel shows on from the last step to the end of the frame.
  void endFrame(const FrameEnd& frame) override;
  void beforeRemove(Id id, Kind kind) override;
  void beforeTeleport(Id id, const Motion& /*from*/, const Motion& /*to*/) override { letGo(id); }
  void save(SnapshotWriter& out) const override;
  void load(SnapshotReader& in) override;

  void noteInflow(Id body, Id source, double volume) override;
  void notePlaced(Id body) override { letGo(body); }

 private:
  void stepHands();
  void stepHold(Hold& hold, bool isRearranged);
  [[nodiscard]] Errand errandOf(const Vessel& vessel, const Vessel* target);
  void addBystanders(Id body, FreeSpace& space);
  [[nodiscard]] bool isAnythingMovingNear(const Vessel& vessel);
  [[nodiscard]] Hold* holdOn(Id body);
  /// Where a body stands, or will once it is set down.
  [[nodiscard]] const Pose& standingPoseOf(const Vessel& vessel);
  /// Cancels at once the pour that a hand is making, if it is.
  void endPourOf(Hold& hold);
  void countOverflows();
  void countDoses();
  void allowDoses();
  [[nodiscard]] Hole& holeOf(const Pour& dose);
  [[nodiscard]] bool isAnyInAirFrom(Id body) const;

  static void sections(auto& self, auto& visit) { visit.optionalSection("POUR", self.pours_); }

  VesselSystem& vessels_;
  const FreeLiquidSystem& freeLiquid_;

  Pours pours_;
};

}  // namespace decant
