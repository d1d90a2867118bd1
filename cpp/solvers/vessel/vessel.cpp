#include "solvers/vessel/vessel.h"

#include <algorithm>
#include <utility>

namespace decant {
namespace {

// Under this share of the world's gravity a vessel is falling freely. What little it feels then is
// the error in its poses, and points anywhere.
constexpr double kFreeFallShare = 0.05;
constexpr double kLeastGravity = 1e-6;  // m/s²
// Estimates of the share of falling liquid's momentum that goes into waves. A drop digs a crater,
// but a stream plunges, and mostly stirs the liquid below.
constexpr double kDropImpact = 0.4;
constexpr double kStreamImpact = 0.05;
// A drop under this, 2 mm across, is spray, and does not show where a pour is landing. m³.
constexpr double kSprayVolume = 4e-9;
// A vessel comes to count as swung as its acceleration rises through this share of that and gravity
// together, and as that acceleration turns at this share of the vessel's own rate.
constexpr Range kSwingPull{.low = 0.25, .high = 0.45};
constexpr Range kSwingFollows{.low = 0.3, .high = 0.7};
constexpr double kLeastTurning = 1e-3;  // rad/s
// A head that has been measured is never of no height, whatever the rounding. m.
constexpr double kLeastFoamHeight = 1e-12;

}  // namespace

Vessel::Form::Form(std::shared_ptr<const Shape> of, double wallThickness, bool isClosed)
    : shape(std::move(of)),
      wall(shape->makeWall(wallThickness, isClosed)),
      uprightCapacity(shape->capacity(kUnitY)),
      throats(shape->mouths().size()) {
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 way{0.0};
    way[axis] = 1.0;
    const Range heights = shape->heightsAlong(way);
    cavityBox.low[axis] = heights.low;
    cavityBox.high[axis] = heights.high;
  }
}

Vessel::Vessel(std::shared_ptr<const Shape> shape, const VesselState& state)
    : Vessel(std::make_shared<Form>(std::move(shape), state.wallThickness, state.closed), state) {}

Vessel::Vessel(std::shared_ptr<Form> form, VesselState state)
    : form_(std::move(form)), shape_(form_->shape.get()), state_(std::move(state)) {
  // A step may run on a worker, where a failed allocation could not be reported.
  outflow_.reserve(mostOutlets());
  wetMouth_.rim.reserve(shape_->mostRimEdges());
  state_.lastContents.reserve(1);
}

const std::shared_ptr<Outline>& Vessel::outline() const {
  if (!form_->outline) form_->outline = std::make_shared<Outline>(wall());
  return form_->outline;
}

void Vessel::place(const Pose& pose) {
  if (pose == state_.motion.destination()) return;
  state_.motion.aimAt(pose);
  state_.activity.wake();
}

void Vessel::teleport(const Motion& to, const Vec3& gravity) {
  state_.motion = to;
  state_.inertia.settleOn(to.velocity().at(to.stepEnd().directionToWorld(shape_->bounds().center)));
  feel(gravity);
  state_.drink.slump = {};
  state_.drink.film.isFollowing = false;
  state_.waves.jump(kinematics(gravity));
  state_.activity.wake();
}

void Vessel::setClosed(bool closed) {
  if (closed == state_.closed) return;
  form_ = std::make_shared<Form>(form_->shape, state_.wallThickness, closed);
  state_.closed = closed;
  ++state_.outlineRevision;
  state_.activity.wake();
}

void Vessel::noteGravityChanged(const Vec3& gravity) {
  feel(gravity);
  state_.waves.feel(kinematics(gravity), state_.layers);
  state_.activity.wake();
}

void Vessel::receive(const Portion& portion, const Inflow& inflow, double dt) {
  const Motion& motion = state_.motion;
  const Vec3& point = inflow.position;
  const bool isDrop = inflow.isDrop;
  const Vec3 local = motion.stepEnd().toLocal(point);
  const bool isSpray =
      isDrop && portion.volume < kSprayVolume && state_.activity.inflowFreshness() > 0.0;
  if (!isSpray) state_.inflowPoint = local;
  const Vec3 closing = motion.velocity().at(point - motion.stepEnd().position) - inflow.velocity;
  if (!isSpray) state_.inflowVelocity = motion.stepEnd().directionToLocal(-closing);
  plunge(portion, inflow, glm::length(closing), dt);
  froth(portion, inflow, glm::length(closing));
  const double speed =
      (isDrop ? kDropImpact : kStreamImpact) * std::max(glm::dot(closing, state_.feltUp), 0.0);
  if (!isBrimming()) state_.waves.heap(local, portion.volume, speed, state_.layers);
  state_.activity.noteInflow();
}

void Vessel::knock(const Vec3& point, double volume) {
  if (state_.layers.empty() || isBrimming()) return;
  const double heaped = std::min(volume, state_.layers.volume());
  state_.waves.knock(pose().toLocal(point), heaped, state_.layers);
  state_.activity.wake();
}

void Vessel::step(const FramePoint& point, const Vec3& gravity, double dt) {
  ++stepsTaken_;
  Motion& motion = state_.motion;
  motion.endStep(point, dt);
  const Pose& pose = motion.stepEnd();
  state_.inertia.step(motion.velocity().at(pose.directionToWorld(shape_->bounds().center)), dt);
  feel(gravity);
  // A surface that has jumped with its vessel has not been thrown there.
  Drink& drink = state_.drink;
  const Vec3 lastUp = drink.slump.up;
  slump(dt);

  const double volume = state_.layers.bulk();
  findSurface();
  drink.restingLevel = state_.surface.height;
  const bool slumps = drink.slump.time > 0.0;
  if (slumps) {
    state_.waves.jump(kinematics(gravity));
  } else {
    state_.waves.step(kinematics(gravity), state_.layers, dt);
  }
  if (isBrimming() || slumps) state_.waves.calm();
  feelAgitation(lastUp == Vec3{0.0} ? state_.surface.up : lastUp, gravity, dt);
  outflow_.clear();
  isLapping_ = false;
  state_.poured = 0.0;
  const std::uint32_t glugs = state_.glugs.count;
  const bool hasThrown = std::exchange(state_.hasThrown, false);
  if (churn_ != nullptr) nextTurn();
  for (std::size_t mouth = 0; churn_ == nullptr && mouth < shape_->mouths().size(); ++mouth) {
    const std::size_t firstOutlet = outflow_.size();
    flowOverRim(mouth, dt);
    if (drink.foam.volume > 0.0) slideFoam(mouth, firstOutlet, dt);
  }
  for (Hole& hole : state_.holes) drain(hole, dt);

  const bool isAtRest = motion.isStill() && state_.inertia.isAtRest() && state_.waves.isCalm() &&
                        !drink.slump.isBehind();
  events_ = state_.activity.record(
      {.moved = !isAtRest,
       .flowedOut = !outflow_.empty() || hasThrown,
       .overRim = state_.poured > 0.0 || hasThrown,
       .overfull = volume + drink.foam.volume > uprightCapacity(),
       .empty = state_.layers.empty(),
       .lapping = isLapping_ || churn_ != nullptr ? state_.waves.period() : 0.0},
      dt);
  events_.filled = noteBulk(volume);
  if (state_.glugs.count != glugs) events_.glugged = state_.glugs.volume;
  if (isAsleep()) {
    state_.waves.jump(kinematics(gravity));
    state_.waves.calm();
    drink.agitation = 0.0;
  }
}

void Vessel::findSurface() {
  const Plane last = state_.surface;
  const Vec3 up = state_.motion.stepEnd().directionToLocal(state_.feltUp);
  state_.surface = shape_->surfaceFor(state_.layers.bulk(), up, last.height + state_.surfaceRise);
  state_.surfaceRise = state_.surface.height - last.height;
  if (Foam& foam = state_.drink.foam; foam.volume > 0.0) {
    const double top = shape_
                           ->surfaceFor(state_.layers.bulk() + foam.volume, up,
                                        state_.surface.height + foam.height)
                           .height;
    foam.height = std::max(top - state_.surface.height, kLeastFoamHeight);
  }
  const bool hasTilted = up != last.up && !state_.layers.empty();
  if (hasTilted || state_.surfaceRise != 0.0) ++state_.outlineRevision;
}

Obstacle Vessel::obstacle() const {
  return obstacleOf(wall(), state_.id, SolidKind::kVessel, state_.motion);
}

VesselKinematics Vessel::kinematics(const Vec3& gravity) const {
  const Motion& motion = state_.motion;
  const Pose& pose = motion.stepEnd();
  const Vec3 pivot = shape_->bounds().center;
  // At the middle of the step, which is when its mean velocity holds.
  const Vec3 arm =
      0.5 * (motion.stepStart().directionToWorld(pivot) + pose.directionToWorld(pivot));
  return {.rotation = pose.rotation,
          .pivot = pivot,
          .velocity = {.linear = motion.velocity().at(arm), .angular = motion.velocity().angular},
          .gravity = gravity,
          .feltUp = state_.feltUp,
          .feltGravity = state_.feltGravity,
          .swinging = swinging(gravity)};
}

Vec3 Vessel::swinging(const Vec3& gravity) const {
  const Vec3& turning = state_.motion.velocity().angular;
  const double size = glm::length(state_.inertia.acceleration());
  const double pull = size / (size + glm::length(gravity) + kLeastGravity);
  if (pull <= kSwingPull.low || glm::length(turning) < kLeastTurning) return Vec3{0.0};
  // Poses jitter, so the vessel's own turning is trusted only as far as the acceleration follows.
  const double follows = glm::dot(state_.inertia.turning(), turning) / glm::dot(turning, turning);
  return turning * (glm::smoothstep(kSwingPull.low, kSwingPull.high, pull) *
                    glm::smoothstep(kSwingFollows.low, kSwingFollows.high, follows));
}

void Vessel::feel(const Vec3& gravity) {
  const Vec3 felt = gravity - state_.inertia.acceleration(swinging(gravity));
  const double size = glm::length(felt);
  const bool weightless = size < std::max(kFreeFallShare * glm::length(gravity), kLeastGravity);
  state_.feltGravity = weightless ? 0.0 : size;
  if (!weightless) state_.feltUp = -felt / size;
}

}  // namespace decant
