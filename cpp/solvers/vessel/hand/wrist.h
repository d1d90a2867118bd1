#pragma once

#include "geometry/wet_mouth.h"
#include "solvers/vessel/hand/stance.h"
#include "solvers/vessel/hand/tempo.h"

namespace decant {

/// Tips a vessel in its stance, to a tilt or for a flow.
class Wrist {
 public:
  /// The time that it takes to follow its goal, in beats.
  static constexpr double kLag = 0.11;

  Wrist() = default;
  /// At rest at a tilt, rad.
  explicit Wrist(double tilt) : tilt_(tilt), goal_(tilt) {}

  void aimAt(double tilt) {
    goal_ = tilt;
    drawGoal_ = 0.0;
  }
  /// Aims at the tilt at which `flow` would run, m³/s, or as much as the stance allows. It draws
  /// the lip back for no more than `lasting`, since that takes time to undo.
  void meter(const Vessel& vessel, const Stance& stance, double flow, double lasting,
             const Tempo& tempo);
  /// Waits for waves to die as it did at first.
  void renewPatience() { age_ = 0.0; }
  void step(const Vessel& vessel, const Stance& stance, const Tempo& tempo, double dt);

  /// What would still run out if it turned back now, as a time at the present flow, s.
  [[nodiscard]] static double runOnTime(const Vessel& vessel, const Stance& stance,
                                        const Tempo& tempo);
  [[nodiscard]] Pose poseIn(const Stance& stance) const;
  [[nodiscard]] double tilt() const { return tilt_; }
  [[nodiscard]] double goal() const { return goal_; }
  /// Whether the lip is so far back that a slower stream would fall short.
  [[nodiscard]] bool isDrawnBack() const { return draw_ > 0.05; }

  static void fields(auto& self, auto& visit) {
    visit(self.tilt_, self.rate_, self.goal_, self.head_, self.crests_, self.meanSwell_, self.age_,
          self.running_, self.draw_, self.drawRate_, self.drawGoal_);
  }

 private:
  /// How much of a head to leave for waves, which would otherwise come over the lip in gushes. m.
  [[nodiscard]] double allowance(const Stance& stance, double head, const Tempo& tempo) const;
  /// Aims the draw, and returns the flow that suits where it is.
  [[nodiscard]] double drawFor(const Stance& stance, double flow, double lasting,
                               const Tempo& tempo);

  double tilt_ = 0.0;
  double rate_ = 0.0;
  double goal_ = 0.0;
  double head_ = 0.0;       ///< Over the lip, for the flow that was last asked for, m.
  double crests_ = 0.0;     ///< How tall the waves have lately been, m.
  double meanSwell_ = 0.0;  ///< Their mean height at the lip, m.
  double age_ = 0.0;        ///< s.
  double running_ = 0.0;    ///< What has lately been flowing, m³/s.
  double draw_ = 0.0;       ///< How far back the lip is, as a share of the stance's reach.
  double drawRate_ = 0.0;
  double drawGoal_ = 0.0;
  WetMouth wet_;  ///< Scratch.
};

}  // namespace decant
