// The part of Hand that does what it has chosen to.

#include <algorithm>
#include <cmath>

#include "solvers/vessel/hand/hand.h"

namespace decant {
namespace {

// Times are in beats.
constexpr double kLookInterval = 1.0 / 40.0;
// The wrist starts this long before the route ends, unless more care is needed.
constexpr double kHeadStart = 0.3;
// Near the end, the flow is the volume still owed divided by this time.
constexpr double kTaper = 0.4;
// The same, for as long as the lip is drawn back.
constexpr double kLongTaper = 1.6;
// The last of a pour runs at this many tolerances a beat.
constexpr double kLastFlow = 5.5;
// It leaves once the lip has been dry for the first of these, or for the second if the stream
// lingers.
constexpr double kDryWait = 0.12;
constexpr double kLongestWait = 0.3;
constexpr double kDryGiveUp = 3.0;
constexpr double kLongestPatience = 10.0;
constexpr std::uint32_t kMostTries = 4;
// Waves make the flow vary, so it is aimed at this share of the most that was asked for.
constexpr double kFlowMargin = 0.92;
// It takes this share of a route's duration to stop on it.
constexpr double kBraking = 0.3;
// A visitor's vessel is over its target at this nearness. The rest sets the flow.
constexpr double kAimedNearness = 0.55;
constexpr double kLeavingNearness = 0.48;
// It follows a target that moves at up to this share of gravity, and at this rate in 1/beat.
constexpr double kFollowingShare = 0.07;
constexpr double kFollowingRate = 3.0;

Tempo tempoOf(const Errand& errand) { return Tempo::of(errand.vessel.shape(), errand.gravity); }

}  // namespace

Pose Hand::move(const Errand& errand, double dt) {
  if (phase_ == Phase::kTipping) tip(errand, dt);
  if (phase_ == Phase::kRighting) right(errand, dt);
  switch (phase_) {
    case Phase::kBringing:
    case Phase::kReturning:
      return travel(errand, dt);
    case Phase::kCarrying:
      return carry(errand, dt);
    case Phase::kTipping:
    case Phase::kRighting:
      break;
    default:
      return pose_;
  }
  wrist_.step(errand.vessel, stance_, tempoOf(errand), dt);
  followTarget(errand, dt);
  // The wrist starts before the route has quite ended, so that the vessel never stops.
  progress_ = std::min(progress_ + dt / route_.duration, 1.0);
  const Pose held = wrist_.poseIn(stance_);
  const Pose arriving = poseOnRoute(progress_, drift_);
  return {.position = arriving.toWorld(route_.to.toLocal(held.position)),
          .rotation = arriving.rotation * glm::conjugate(route_.to.rotation) * held.rotation};
}

Pose Hand::travel(const Errand& errand, double dt) {
  pace(errand, dt);
  progress_ = std::clamp(progress_ + pace_ * dt / route_.duration, 0.0, 1.0);
  if (phase_ == Phase::kBringing) followTarget(errand, dt);
  const double early =
      pace_ == 1.0 ? kHeadStart * tempoOf(errand).beat / square(stance_.care) : 0.0;
  const bool isNear = (1.0 - progress_) * route_.duration <= early;
  if (isNear && phase_ == Phase::kBringing && isOnCourse(errand)) {
    startTipping();
  } else if (progress_ >= 1.0 || (isWindingDown_ && pace_ == 0.0) ||
             (isGripped_ && progress_ <= 0.0)) {
    enter(Phase::kPausing);
  }
  return poseOnRoute(progress_, drift_);
}

void Hand::pace(const Errand& errand, double dt) {
  const bool isBringing = phase_ == Phase::kBringing;
  if (isBringing && !isGripped_ && !(isOnCourse(errand) && wantsToPour(errand))) {
    // A target that is found full stays served. It may be the vessel's own lip that fills it.
    hasServed_ = hasServed_ || isOnCourse(errand);
    isWindingDown_ = true;
  }
  double wanted = isWindingDown_ ? 0.0 : 1.0;
  if (isBringing && isGripped_ && !isWindingDown_) {
    // The visitor moves it to and fro along the route, and on past either end so that it gets
    // there.
    const double share = isOnCourse(errand) ? errand.grip->nearness / kAimedNearness : 0.0;
    double goal = share >= 1.0 ? 2.0 : share;
    if (share <= 0.0) goal = -1.0;
    wanted = std::clamp((goal - progress_) / kBraking, -1.0, 1.0);
  }
  const double most = dt / (kBraking * route_.duration);
  pace_ = std::clamp(wanted, pace_ - most, pace_ + most);
}

Pose Hand::carry(const Errand& errand, double dt) {
  const Tempo tempo = tempoOf(errand);
  if (isGripped_ && untilLook_ <= 0.0) {
    untilLook_ = std::min(kLookInterval * tempo.beat, 0.05);
    lookAround(errand, pose_);
    carry_.look(errand.vessel, pose_, home_, *errand.grip, space_);
  }
  return carry_.step(errand.vessel, pose_, upAgainst(errand.gravity), tempo, dt);
}

void Hand::startTipping() {
  enter(Phase::kTipping);
  if (tries_++ > 0) wrist_.renewPatience();
}

void Hand::tip(const Errand& errand, double dt) {
  const Vessel& vessel = errand.vessel;
  const Tempo tempo = tempoOf(errand);
  const double flow = vessel.state().poured / dt;
  const double owed = errand.order.volume;
  const double asked = errand.order.flow > 0.0 ? kFlowMargin * errand.order.flow : kInfinity;
  const double trickle = 0.05 * std::min(errand.tolerance / tempo.beat, asked);
  const bool isStuck = std::abs(wrist_.goal() - wrist_.tilt()) < 0.01 && flow < trickle;
  sinceFlow_ = isStuck ? sinceFlow_ + dt : 0.0;
  const double patience = wrist_.goal() >= stance_.mostTilt ? kDryGiveUp : kLongestPatience;
  const bool isSpent = sinceFlow_ > patience * tempo.beat || vessel.layers().empty();
  if (isSpent) tries_ = kMostTries;
  // Once it has fallen short more than once, it counts on less running on.
  const double runOn =
      flow * Wrist::runOnTime(vessel, stance_, tempo) / std::max(tries_ - 1.0, 1.0);
  const bool hasEnough = isGripped_ ? errand.grip->nearness < kLeavingNearness
                                    : isSpent || owed <= std::max(runOn, 0.3 * errand.tolerance);
  if (hasEnough || !isOnCourse(errand)) {
    enter(Phase::kRighting);
    return;
  }
  if (untilLook_ > 0.0) return;
  untilLook_ = kLookInterval * tempo.beat;

  // It holds off while the target is not under the lip.
  const double miss =
      glm::distance(aimedAt_ + drift_, inletCenterOf(*errand.target, errand.targetPose));
  if (square(miss) > 0.01 * errand.target->shape().mouths().front().area) {
    wrist_.aimAt(stance_.safeTilt(vessel));
  } else if (isGripped_) {
    tipForGrip(errand);
  } else {
    // Each top-up is gentler than the last.
    const double last = kLastFlow * errand.tolerance / (stance_.care * std::max(tries_, 1U));
    const double tapered = (owed / kTaper + last) / tempo.beat;
    wrist_.meter(vessel, stance_, std::min({tapered, asked, errand.gentlest}),
                 owed / (kLongTaper * tempo.beat), tempo);
  }
}

void Hand::tipForGrip(const Errand& errand) {
  const Vessel& vessel = errand.vessel;
  const double share = (errand.grip->nearness - kAimedNearness) / (1.0 - kAimedNearness);
  const bool isDry = vessel.layers().volume() < 1e-3 * vessel.shape().volume();
  if (share <= 0.0) {
    wrist_.aimAt(stance_.safeTilt(vessel));
  } else if (isDry) {
    wrist_.aimAt(glm::mix(stance_.mostTilt, stance_.lastTilt, share));
  } else {
    const double most = std::min(stance_.flowsAt(wrist_.tilt()).high, errand.gentlest);
    const Tempo tempo = tempoOf(errand);
    wrist_.meter(vessel, stance_, share * share * most,
                 vessel.layers().volume() / (kLongTaper * tempo.beat), tempo);
  }
  const double own = glm::dot(errand.grip->tilt, glm::cross(stance_.up, stance_.forward));
  if (own == 0.0) return;
  wrist_.aimAt(std::clamp(wrist_.goal() + own, stance_.leastTilt, stance_.lastTilt));
}

void Hand::right(const Errand& errand, double dt) {
  const Vessel& vessel = errand.vessel;
  const double beat = tempoOf(errand).beat;
  if (inPhase_ <= dt) {
    wrist_.aimAt(std::max(std::min(wrist_.tilt(), stance_.safeTilt(vessel)) - Stance::kSnap,
                          stance_.leastTilt));
  }
  sinceFlow_ = vessel.state().poured > 0.0 ? 0.0 : sinceFlow_ + dt;
  const bool isDry = sinceFlow_ > (errand.isStreaming ? kLongestWait : kDryWait) * beat;
  const bool isBack =
      wrist_.tilt() - wrist_.goal() < 0.7 * Stance::kSnap || vessel.layers().empty();
  const bool topsUp =
      !isGripped_ && isOnCourse(errand) && tries_ < kMostTries && wantsToPour(errand);
  // It waits for the flow to stop, but not for ever, since a tap may be filling the vessel.
  if (!(isDry && (topsUp || (isBack && progress_ >= 1.0))) && inPhase_ < kLongestPatience * beat)
    return;

  if (topsUp) {
    startTipping();
  } else if (isGripped_ && !isWindingDown_) {
    if (std::abs(wrist_.tilt() - wrist_.goal()) < 0.01) backAway(errand);
  } else {
    hasServed_ = hasServed_ || isOnCourse(errand);
    enter(Phase::kPausing);
    plan(errand);
  }
}

/// Lets a visitor take the vessel back the way that it came, though it is now tipped further.
void Hand::backAway(const Errand& errand) {
  lookAround(errand, route_.from);
  Journey journey = journeyTo(errand, wrist_.poseIn(stance_));
  journey.from = route_.from;
  journey.coast = {};
  const std::optional<Route> route = findRoute(journey, space_);
  if (!route || glm::length(drift_) > space_.gap()) {
    enter(Phase::kPausing);
    return;
  }
  enter(Phase::kBringing);
  route_ = *route;
  wrist_ = Wrist(wrist_.tilt());
  progress_ = 1.0 - 1e-9;
  pace_ = -1.0;
}

void Hand::followTarget(const Errand& errand, double dt) {
  const Tempo tempo = tempoOf(errand);
  const Vec3 goal =
      isOnCourse(errand) ? inletCenterOf(*errand.target, errand.targetPose) - aimedAt_ : drift_;
  const double rate = std::min(kFollowingRate / tempo.beat, 0.25 / dt);
  const Vec3 push = ((goal - drift_) * rate - 2.0 * driftRate_) * rate;
  const double most = kFollowingShare * tempo.gravity;
  driftRate_ += push * (dt * most / std::max(glm::length(push), most));
  drift_ += driftRate_ * dt;
}

Pose Hand::poseOnRoute(double progress, const Vec3& drift) const {
  Pose pose = route_.at(progress);
  pose.position += drift * easeBetween(0.0, 1.0, progress);
  return pose;
}

}  // namespace decant
