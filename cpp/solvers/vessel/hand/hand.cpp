// The part of Hand that chooses what to do.

#include "solvers/vessel/hand/hand.h"

#include <algorithm>
#include <cmath>

#include "geometry/motion.h"
#include "solvers/vessel/hand/turns.h"

namespace decant {
namespace {

// In beats: the wait after a plan has failed, and between checks of a way that things have moved
// by.
constexpr double kRetryInterval = 0.5;
constexpr double kCheckInterval = 0.2;
// After this many failures with nothing to wait for, it gives up a pour or forces its way home.
constexpr std::uint32_t kMostFailures = 3;
constexpr std::uint32_t kMostDetours = 2;
// A way that was clear stays so until things have come this share of the gap nearer.
constexpr double kLeeway = 0.4;
// A pour is topped up only if it is short by this many tolerances, since that may overshoot.
constexpr double kShortfall = 1.2;
constexpr int kClaimsOnRoute = 20;
// The steadier fades in and out at this rate, 1/beat, and is off for this last share of the way
// home.
constexpr double kFadeRate = 3.0;
constexpr double kLandingShare = 0.4;

}  // namespace

Hand::Hand(const Stance& stance, double tilt, const Pose& home)
    : phase_(Phase::kRighting),
      isWindingDown_(true),
      home_(home),
      pose_(stance.poseAt(tilt)),
      route_{.from = pose_, .to = pose_},
      progress_(1.0),
      stance_(stance),
      wrist_(tilt) {}

std::expected<Approach, Hindrance> Hand::rehearse(const Errand& errand) {
  lookAround(errand, home_);
  space_.heedsClaims = space_.mayWait = false;
  return findApproach({.vessel = errand.vessel,
                       .from = home_,
                       .side = home_.toWorld(errand.vessel.shape().bounds().center),
                       .target = *errand.target,
                       .targetPose = errand.targetPose,
                       .order = errand.order,
                       .tempo = Tempo::of(errand.vessel.shape(), errand.gravity)},
                      space_);
}

void Hand::begin(const Approach& approach, const Errand& errand) {
  setOut(Phase::kBringing, approach.route);
  stance_ = approach.stance;
  wrist_ = Wrist(approach.tilt);
  target_ = errand.target->id();
  aimedAt_ = inletCenterOf(*errand.target, errand.targetPose);
}

void Hand::reconsider() {
  isWindingDown_ = true;
  hasServed_ = hasGivenUp_ = false;
  tries_ = failures_ = 0;
  untilPlan_ = 0.0;
}

Pose Hand::step(const Errand& errand, double dt) {
  for (double* until : {&untilPlan_, &untilLook_, &untilCheck_})
    *until = std::max(*until - dt, 0.0);
  inPhase_ += dt;
  followGrip(errand);
  checkWay(errand);
  if (phase_ == Phase::kPausing || phase_ == Phase::kCarrying) plan(errand);

  const Vec3 middle = errand.vessel.shape().bounds().center;
  const Pose last = std::exchange(pose_, move(errand, dt));
  const Vec3 lastVelocity = velocity_.linear;
  velocity_ = {.linear = (pose_.toWorld(middle) - last.toWorld(middle)) / dt,
               .angular = turnBetween(last.rotation, pose_.rotation) / dt};
  // Where waves cannot get to the lip, giving way to them would only unsteady the stream.
  const bool isPouring = phase_ == Phase::kTipping || phase_ == Phase::kRighting;
  const bool isStiff = isPouring && !errand.vessel.wavesReach(stance_.mouth);
  steadier_.step(errand.vessel, (velocity_.linear - lastVelocity) / dt, errand.gravity, !isStiff,
                 dt);

  // On the table there may be no room to give way in.
  const double beat = Tempo::of(errand.vessel.shape(), errand.gravity).beat;
  double mostSteadiness = pose_ == home_ ? 0.0 : 1.0;
  if (phase_ == Phase::kReturning) mostSteadiness = (1.0 - progress_) / kLandingShare;
  steadiness_ = std::min({steadiness_ + kFadeRate * dt / beat, mostSteadiness, 1.0});
  if (steadiness_ <= 0.0) return pose_;
  return {.position = pose_.position + steadier_.offset() * easeBetween(0.0, 1.0, steadiness_),
          .rotation = pose_.rotation};
}

const Outline& Hand::outlineOf(const Vessel& vessel) {
  space_.reset(vessel, home_, kUnitY, {});
  return space_.outline();
}

void Hand::forEachClaim(const std::function<void(const Pose&, double)>& use) const {
  if (pose_ != home_) use(pose_, 0.0);
  if (phase_ == Phase::kCarrying) use(carry_.aim(), 0.0);
  if (phase_ == Phase::kPausing || phase_ == Phase::kCarrying) return;
  // The way that it came is kept for its way back.
  const double first = phase_ == Phase::kReturning ? progress_ : 0.0;
  Pose last = poseOnRoute(first, drift_);
  for (int i = 1; i <= kClaimsOnRoute; ++i) {
    const Pose next = poseOnRoute(glm::mix(first, 1.0, 1.0 * i / kClaimsOnRoute), drift_);
    use(next, 0.5 * glm::distance(next.toWorld(route_.pivot), last.toWorld(route_.pivot)));
    last = next;
  }
  for (int i = 1; i <= 3 && phase_ != Phase::kReturning; ++i) {
    Pose tipped = stance_.poseAt(glm::mix(stance_.firstTilt, stance_.lastTilt, i / 3.0));
    tipped.position += drift_;
    use(tipped, 0.0);
  }
}

void Hand::followGrip(const Errand& errand) {
  const bool isGripped = errand.grip != nullptr;
  if (isGripped) gripGoal_ = errand.grip->goal;
  if (isGripped == std::exchange(isGripped_, isGripped)) return;
  // A vessel that is let go in the open is set down there. One that was pouring goes back.
  if (!isGripped && phase_ == Phase::kCarrying && errand.target == nullptr) {
    lookAround(errand, pose_);
    const Pose place = placeToStand(gripGoal_, home_, space_);
    if (findRoute(journeyTo(errand, place), space_)) home_ = place;
  }
  reconsider();
  target_ = kNoId;
}

void Hand::plan(const Errand& errand) {
  if (isGripped_ && phase_ != Phase::kCarrying) startCarrying();
  const bool pours = wantsToPour(errand);
  if (isGripped_ && (errand.target == nullptr || errand.target->id() != target_)) target_ = kNoId;
  const bool isRefused = isGripped_ && target_ != kNoId;
  if (untilPlan_ > 0.0 || (isGripped_ && (!pours || isRefused))) return;
  if (pours && planApproach(errand)) return;

  if (pours && !isGripped_ && failures_ >= kMostFailures) {
    hasServed_ = hasGivenUp_ = true;
    failures_ = 0;
  }
  if (!isGripped_ && pose_ != home_ && planReturn(errand)) return;
  const bool isWaiting =
      errand.target != nullptr && !hasServed_ && (pours || errand.isTargetInHand);
  if (!isGripped_ && pose_ == home_ && !isWaiting) enter(Phase::kDone);
  if (phase_ != Phase::kDone && (pours || pose_ != home_)) noteFailure(errand);
}

/// Waits to plan again. In the end, a visitor's vessel stops trying for that target.
void Hand::noteFailure(const Errand& errand) {
  untilPlan_ = kRetryInterval * Tempo::of(errand.vessel.shape(), errand.gravity).beat;
  failures_ = errand.areOthersBusy ? 0 : failures_ + 1;
  if (isGripped_ && errand.target != nullptr && failures_ >= kMostFailures) {
    target_ = errand.target->id();
    failures_ = 0;
  }
}

bool Hand::planApproach(const Errand& errand) {
  lookAround(errand, pose_);
  const Journey journey = journeyTo(errand, pose_);
  const Vec3 middle = errand.vessel.shape().bounds().center;
  // A visitor pours from the side that they have come from.
  Vec3 side = home_.toWorld(middle);
  if (isGripped_) {
    const Vec3 off = pose_.toWorld(middle) - inletCenterOf(*errand.target, errand.targetPose);
    const bool isBeside = std::abs(glm::dot(off, errand.grip->side)) > 2.0 * space_.gap();
    side = isBeside ? pose_.toWorld(middle) : errand.grip->start + home_.directionToWorld(middle);
  }
  const auto approach = findApproach({.vessel = errand.vessel,
                                      .from = pose_,
                                      .coast = journey.coast,
                                      .side = side,
                                      .target = *errand.target,
                                      .targetPose = errand.targetPose,
                                      .order = errand.order,
                                      .tempo = journey.tempo},
                                     space_);
  if (approach) begin(*approach, errand);
  return approach.has_value();
}

bool Hand::planReturn(const Errand& errand) {
  lookAround(errand, pose_);
  Journey journey = journeyTo(errand, home_);
  journey.leastCrossTime = timeToLandCalmly(journey, space_.up());
  std::optional<Route> route = findRoute(journey, space_);
  if (route) detours_ = 0;
  // Two hands may each be over the other's place.
  if (!route && failures_ > 0 && detours_ < kMostDetours) {
    route = findSiding(journey, space_);
    ++detours_;
  }
  // It is never left hanging, even if something has been put in its place.
  if (!route && failures_ >= kMostFailures) route = forcedRoute(journey, space_);
  if (route) setOut(Phase::kReturning, *route);
  return route.has_value();
}

void Hand::setOut(Phase phase, const Route& route) {
  enter(phase);
  route_ = route;
  progress_ = 0.0;
  pace_ = 1.0;
  drift_ = driftRate_ = Vec3{0.0};
  isWindingDown_ = isInDoubt_ = false;
  failures_ = 0;
}

void Hand::startCarrying() {
  enter(Phase::kCarrying);
  carry_ = Carry(pose_, velocity_);
  target_ = kNoId;
  isWindingDown_ = false;
}

void Hand::enter(Phase phase) {
  phase_ = phase;
  inPhase_ = sinceFlow_ = untilLook_ = 0.0;
}

void Hand::lookAround(const Errand& errand, const Pose& from) {
  const Vec3 middle = errand.vessel.shape().bounds().center;
  Box<Vec3> places;
  places.include(from.toWorld(middle));
  places.include(home_.toWorld(middle));
  if (isGripped_) places.include(gripGoal_ + home_.directionToWorld(middle));
  if (errand.target != nullptr) places.include(inletCenterOf(*errand.target, errand.targetPose));
  const Vec3 up = upAgainst(errand.gravity);
  space_.reset(errand.vessel, home_, up, places);
  space_.lowerGroundTo(space_.outline().leastAlong(up, from));
  space_.mayWait = errand.areOthersBusy;
  errand.addBystanders(space_);
}

/// Winds down if something has moved into its way.
void Hand::checkWay(const Errand& errand) {
  const bool isTravelling = phase_ == Phase::kBringing || phase_ == Phase::kReturning;
  isInDoubt_ = (isInDoubt_ || errand.hasSceneMoved) && (isTravelling || phase_ == Phase::kTipping);
  if (!isInDoubt_ || isWindingDown_ || untilCheck_ > 0.0) return;
  isInDoubt_ = false;
  untilCheck_ = kCheckInterval * Tempo::of(errand.vessel.shape(), errand.gravity).beat;
  const bool follows = phase_ != Phase::kReturning && isOnCourse(errand);
  const Vec3 drift = follows ? inletCenterOf(*errand.target, errand.targetPose) - aimedAt_ : drift_;
  const Pose end = poseOnRoute(1.0, drift);
  lookAround(errand, end);
  space_.lowerGroundTo(space_.outline().leastAlong(space_.up(), route_.from));
  space_.heedsClaims = false;
  const Path rest = [&](double share) {
    if (isTravelling) return poseOnRoute(glm::mix(progress_, 1.0, share), drift);
    Pose pose = stance_.poseAt(glm::mix(wrist_.tilt(), stance_.mostTilt, share));
    pose.position += glm::mix(drift_, drift, std::min(4.0 * share, 1.0));
    return pose;
  };
  isWindingDown_ = space_.clearShareOf(rest, kLeeway) < 1.0;
}

bool Hand::wantsToPour(const Errand& errand) const {
  if (errand.target == nullptr || errand.isTargetInHand) return false;
  if (isGripped_) return phase_ != Phase::kCarrying || glm::length(errand.grip->tilt) < 0.05;
  const double enough = (tries_ > 0 ? kShortfall : 1.0) * errand.tolerance;
  return !hasServed_ && errand.order.volume > enough && !errand.vessel.layers().empty();
}

/// Whether the stance that it has is still of use.
bool Hand::isOnCourse(const Errand& errand) const {
  return !isWindingDown_ && errand.target != nullptr && errand.target->id() == target_ &&
         !errand.isTargetInHand;
}

Journey Hand::journeyTo(const Errand& errand, const Pose& to) const {
  const Tempo tempo = Tempo::of(errand.vessel.shape(), errand.gravity);
  return {.vessel = errand.vessel,
          .from = pose_,
          .to = to,
          .coast = Coast::from(velocity_, tempo),
          .tempo = tempo};
}

}  // namespace decant
