#pragma once

#include <optional>
#include <span>

#include "systems/free_liquid/free_liquid_system.h"
#include "systems/pour/pour.h"

namespace decant {

/// What holds back a hand's pour.
struct PourLimit {
  double flow = 0.0;      ///< The most that the mouth passes, m³/s.
  double diameter = 0.0;  ///< Of a circle with that mouth's area, m.
};

/// Measures volumes out of bodies: by a hand that lifts and tips one, or as a dose through a hole.
/// Pours are not things, and have ids of their own.
class PourSystem final : public System, public VesselListener {
 public:
  static constexpr Limit kDoses{
      .most = 10'000, .things = "doses", .cure = "wait for some to finish"};

  explicit PourSystem(const SystemSetup& setup);

  /// Has a hand pour `volume` m³ from one body into another, or as much as suits both. Returns the
  /// pour's id. Throws `Error` if it cannot be done.
  Id pourInto(Id body, Id target, std::optional<double> volume);
  /// For a pour that `pourInto` has accepted.
  [[nodiscard]] PourLimit limitOf(Id body, Id target, double volume) const;
  /// Shuts the hole, and has it let out `volume` m³ once its earlier doses are out. Returns the
  /// pour's id.
  Id dispense(Id hole, double volume);
  /// Has a pour wind down. One that has been forgotten is over, so its id is no error.
  void cancel(Id pour);
  /// Ends at once any hand's pour from this body, and leaves the body where it is.
  void letGo(Id body);

  /// Those under way, and finished ones until they are forgotten.
  [[nodiscard]] std::span<const Pour> all() const { return pours_.all; }
  void forgetFinished();

  /// Gives each held vessel its pose for the step, and each hole the most that it may let out.
  void steer(const Step& step) override;
  /// Counts what left the holes, and ends the doses that have landed.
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
  void stepHold(Hold& hold);
  void allowDoses();
  [[nodiscard]] Hole& holeOf(const Pour& dose);
  [[nodiscard]] bool isAnyInAirFrom(Id body) const;

  static void sections(auto& self, auto& visit) { visit.optionalSection("POUR", self.pours_); }

  VesselSystem& vessels_;
  const FreeLiquidSystem& freeLiquid_;

  Pours pours_;
};

}  // namespace decant
