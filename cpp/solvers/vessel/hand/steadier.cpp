#include "solvers/vessel/hand/steadier.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// The damping ratio that it gives the slowest waves.
constexpr double kDamping = 0.35;
// The liquid feels a move this long after the step in which it is made, s.
constexpr double kDelay = 0.014;
// Slower waves than this, rad/s, would need so much give that the hand would shake.
constexpr double kSlowestWave = 14.0;
// The offset returns to nothing at this rate, in 1/beat, and the faster as it nears this share of
// the vessel's radius.
constexpr double kReturnRate = 3.5;
constexpr double kMostOffset = 0.055;
constexpr double kEaseTime = 0.3;  // s

}  // namespace

void Steadier::step(const Vessel& vessel, const Vec3& acceleration, const Vec3& gravity,
                    bool isWanted, double dt) {
  const VesselState& state = vessel.state();
  const Pose& pose = state.motion.stepEnd();
  const Tempo tempo = Tempo::of(vessel.shape(), gravity);
  const Vec3 meantUp = directionOr(acceleration - gravity, state.feltUp);
  const Vec3 giving =
      state.waves.calmingVelocity(pose.directionToLocal(meantUp - state.feltUp), tempo.gravity,
                                  {.low = kSlowestWave, .high = 1.0 / (kDelay + dt)});
  const double reach = glm::length(offset_) / (kMostOffset * vessel.shape().bounds().radius);
  const double returning = kReturnRate * (1.0 + square(square(reach))) / tempo.beat;
  ease_ += std::clamp((isWanted ? 1.0 : 0.0) - ease_, -dt / kEaseTime, dt / kEaseTime);
  const double time = easeBetween(0.0, 1.0, ease_) * dt;
  offset_ += alongPlane(pose.directionToWorld(giving), upAgainst(gravity)) * (kDamping * time);
  // It returns even when it is not wanted, or it would hold the lip off its aim.
  offset_ /= 1.0 + returning * dt;
}

}  // namespace decant
