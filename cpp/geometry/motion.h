#pragma once

#include "geometry/pose.h"

namespace decant {

/// The pose `fraction` of the way from one to the other, moving and turning evenly.
[[nodiscard]] Pose interpolate(const Pose& from, const Pose& to, double fraction);

/// Where a thing at `pose` ends up if it is fixed to a frame that moves.
[[nodiscard]] Pose carried(const Pose& pose, const Pose& from, const Pose& to);

/// Axis times angle of the shorter turn between two rotations.
[[nodiscard]] Vec3 turnBetween(const Quat& from, const Quat& to);

/// How far through a frame a fixed step ends.
struct FramePoint {
  double fraction = 1.0;
  /// The time simulated, divided by the time that passed. It is under 1 when a long frame was cut
  /// short. Speeds are scaled by it, so that a thing arrives at the speed that the whole frame
  /// implies.
  double speedScale = 1.0;
};

/// Turns poses given once a frame into poses and velocities for each fixed step.
///
/// A thing moves evenly from one given pose to the next. A step's velocity is its mean over the
/// step, whether the step is part of one frame or spans several.
class Motion {
 public:
  /// At rest in a pose.
  [[nodiscard]] static Motion at(const Pose& pose);

  /// The pose at the end of the coming frame.
  void aimAt(const Pose& pose) { destination_ = pose; }
  /// Puts it there at once, at rest.
  void jumpTo(const Pose& pose);
  /// After a jump, takes it to be moving already at the speed that reaches `pose` in a frame of
  /// `dt` seconds. That frame begins `sinceStep` seconds after the last step ended.
  void setUnderWay(const Pose& pose, double dt, double sinceStep);
  /// The pose at the end of the coming step, for what the world moves itself.
  void driveTo(const Pose& pose);
  /// Extrapolates the shown pose of a driven thing to `time` seconds after its last step.
  void lead(double time);

  void endStep(const FramePoint& point, double dt);
  void endFrame(double speedScale);
  /// Ends a frame of no duration: the pose shows now, and its travel counts in the next frame.
  void endInstant() { present_ = destination_; }

  [[nodiscard]] const Pose& destination() const { return destination_; }
  /// At the end of the last frame, which is up to one step later than `stepEnd`.
  [[nodiscard]] const Pose& present() const { return present_; }
  [[nodiscard]] const Pose& stepStart() const { return stepStart_; }
  [[nodiscard]] const Pose& stepEnd() const { return stepEnd_; }
  [[nodiscard]] const Twist& velocity() const { return velocity_; }
  [[nodiscard]] bool isStill() const {
    return stepStart_ == destination_ && stepEnd_ == destination_ && departure_ == destination_;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.departure_, self.destination_, self.present_, self.reached_, self.stepStart_,
          self.stepEnd_, self.travel_, self.velocity_);
  }

 private:
  void moveTo(const Pose& pose, double speedScale);

  Pose departure_;
  Pose destination_;
  Pose present_;
  Pose reached_;  ///< How far along the path `travel_` has been summed.
  Pose stepStart_;
  Pose stepEnd_;
  Twist travel_;  ///< Since the last step ended, in m and rad.
  Twist velocity_;
};

/// The change in velocity of what is at a point of the world, and goes along when a thing jumps
/// from one motion to another.
[[nodiscard]] Vec3 velocityGained(const Vec3& point, const Motion& from, const Motion& to);

}  // namespace decant
