#include "solvers/vessel/hand/wrist.h"

#include <algorithm>
#include <cmath>

#include "laws/spreading.h"
#include "solvers/vessel/rim_flow.h"

namespace decant {
namespace {

// Its top speed in rad a beat, and its accelerations in rad a beat squared as it tips a vessel and
// as it rights one.
constexpr double kFastest = 1.2;
constexpr double kTippingPush = 2.0;
constexpr double kRightingPush = 3.0;
// While it lifts the lip clear, the flow is on average this share of what it was.
constexpr double kRunOnShare = 0.52;
// It allows for this share of the waves' height at the lip, or more where care is needed.
constexpr double kCrestShare = 0.6;
// This share of their swing elsewhere is taken to be on its way there.
constexpr double kComingShare = 0.7;
constexpr double kMostYielding = 0.012;  // rad
// It waits this many beats for them to die. After that they may take this share of the head.
constexpr double kPatience = 2.5;
constexpr double kLastingShare = 0.4;
// Their height is remembered for this many beats. Tipping to each one would pump them up.
constexpr double kCrestMemory = 0.25;
constexpr double kSwellMemory = 2.0;
// How fast the lip is drawn back, 1/beat.
constexpr double kDrawingRate = 3.0;
constexpr double kDrawingLead = 0.5;
// A bottle on its side holds a long, shallow pool, whose slow waves set a longer beat.
constexpr double kPeriodsInBeat = 1.3;

/// How much higher the liquid stands at the lip than it would at rest, m.
double swellAtLip(const Vessel& vessel, const Stance& stance) {
  const VesselState& state = vessel.state();
  if (state.layers.empty()) return 0.0;
  const Relief relief =
      state.waves.reliefOf(state.layers.size() - 1, state.layers, state.surface, 0.0);
  const Vec3 arm =
      state.motion.stepEnd().directionToWorld(stance.lip - vessel.shape().bounds().center);
  const double bound = state.waves.crestBound();
  return std::clamp<double>(relief.heightAt(stance.lip), -bound, bound) +
         glm::dot(stance.up - state.feltUp, alongPlane(arm, stance.up));
}

double beatFor(const Stance& stance, const Tempo& tempo) {
  return std::clamp(kPeriodsInBeat * stance.care * stance.period, tempo.beat, 2.5 * tempo.beat);
}

}  // namespace

void Wrist::meter(const Vessel& vessel, const Stance& stance, double flow, double lasting,
                  const Tempo& tempo) {
  const Shape& shape = vessel.shape();
  const Medium medium = mediumIn(vessel);
  const double wanted = std::max(drawFor(stance, flow, lasting, tempo), 1e-15);
  if (head_ == 0.0) head_ = stance.mostHead;
  double running = 0.0;
  // Flow goes as the head to a power of 1.5 to 3.5, so this closes in from any start.
  for (int pass = 0; pass < 4; ++pass) {
    const Plane surface = stance.surfaceAt(shape, std::max(tilt_, goal_), head_);
    wet_.measure(shape, stance.mouth, surface);
    running = rimFlow(shape.mouths()[stance.mouth], wet_,
                      {.surface = surface, .gravity = tempo.gravity, .medium = medium});
    const double ratio = std::clamp(wanted / std::max(running, 1e-30), 0.01, 100.0);
    head_ = std::min(head_ * std::pow(ratio, 0.4), stance.mostHead);
  }
  // Surface tension holds a little over the lip, and the wrist has to lead by its own lag.
  const double pinned = puddleDepth(medium, tempo.gravity);
  const double rate = head_ < pinned ? wanted : std::min(wanted, running);
  const double volume = vessel.layers().bulk() - rate * kLag * beatFor(stance, tempo);
  // Liquid that lags in a far arm of the vessel leaves a lasting trough at the lip.
  const double head = std::max(head_, pinned) - std::min(meanSwell_, 0.0);
  const double still = stance.tiltFor(shape, volume, head);
  const double calmer =
      stance.tiltFor(shape, volume, head - allowance(stance, head - pinned, tempo));
  // To turn far back for waves would only raise more.
  goal_ = std::max(calmer, std::min(tilt_, still - kMostYielding));
}

double Wrist::allowance(const Stance& stance, double head, const Tempo& tempo) const {
  // Some waves take too long to die, so in the end it keeps most of the head in spite of them.
  const double patience = std::max(1.0 - age_ / (kPatience * stance.care * tempo.beat), 0.0);
  const double most = 0.5 * stance.mostHead * square(patience) + kLastingShare * head;
  return std::min(kCrestShare * stance.care * crests_, most) * std::max(1.0 - 2.0 * draw_, 0.0);
}

double Wrist::drawFor(const Stance& stance, double flow, double lasting, const Tempo& tempo) {
  const auto [near, far] = stance.flowsAt(tilt_);
  if (far <= near) return std::min(flow, near);
  // Over a round lip, a stream's speed and so its throw go as the fourth root of its flow.
  const auto throwOf = [](double rate) { return std::sqrt(std::sqrt(rate)); };
  const double span = throwOf(far) - throwOf(near);
  const auto drawAt = [&](double rate) { return (throwOf(rate) - throwOf(near)) / span; };
  // It keeps only a little ahead of what is really running.
  drawGoal_ = std::min(drawAt(std::min(flow, lasting)), drawAt(running_) + kDrawingLead);
  drawGoal_ = std::clamp(drawGoal_, 0.0, 1.0);
  // The stream takes the lip's own speed with it, and the wrist answers late.
  const double draw = draw_ + drawRate_ * (stance.flows.fallTime + kLag * tempo.beat);
  if (!isDrawnBack() && flow < near) return flow;
  return square(square(throwOf(near) + span * std::clamp(draw, 0.0, 1.0)));
}

double Wrist::runOnTime(const Vessel& vessel, const Stance& stance, const Tempo& tempo) {
  const Plane& surface = vessel.state().surface;
  const double head = surface.depthOf(vessel.shape().lowestRimPoint(stance.mouth, surface.up));
  const double angle = std::max(head, 0.0) / stance.lever;
  const double push = kRightingPush / square(stance.care * tempo.beat);
  // A surface that trails its vessel by a time τ turns at first by push t³/6τ, and not push t²/2.
  const double lag = vessel.wavesReach(stance.mouth)
                         ? vessel.state().waves.lag(vessel.layers(), tempo.gravity)
                         : 0.0;
  return kRunOnShare * std::max(std::sqrt(2.0 * angle / push), std::cbrt(6.0 * lag * angle / push));
}

Pose Wrist::poseIn(const Stance& stance) const {
  Pose pose = stance.poseAt(tilt_);
  pose.position -= stance.forward * (draw_ * stance.flows.reach);
  return pose;
}

void Wrist::step(const Vessel& vessel, const Stance& stance, const Tempo& tempo, double dt) {
  age_ += dt;
  const bool isWavy = vessel.wavesReach(stance.mouth);
  const double swell = isWavy ? swellAtLip(vessel, stance) : 0.0;
  meanSwell_ += (swell - meanSwell_) * std::min(dt / (kSwellMemory * tempo.beat), 1.0);
  const double forgetting = std::min(dt / (kCrestMemory * tempo.beat), 1.0);
  crests_ = std::max({crests_ * (1.0 - 0.5 * forgetting), std::abs(swell),
                      isWavy ? kComingShare * vessel.state().waves.swing() : 0.0});
  running_ += (vessel.state().poured / dt - running_) * forgetting;
  const double quick = std::min(kDrawingRate / tempo.beat, 0.25 / dt);
  const double pull = (drawGoal_ - draw_) * quick - 2.0 * drawRate_;
  drawRate_ += std::clamp(pull, -0.5 * quick, 0.5 * quick) * quick * dt;
  draw_ += drawRate_ * dt;

  // It follows its goal without overshoot, and no faster than it can stop from.
  const double beat = beatFor(stance, tempo);
  const double lag = std::max(kLag * (goal_ > tilt_ ? beat : tempo.beat), 4.0 * dt);
  const double gap = goal_ - tilt_;
  // It stops turning back as briskly as it began to.
  const bool isTipping = gap > 0.0 && rate_ >= 0.0;
  const double push = (isTipping ? kTippingPush : kRightingPush) /
                      square(isTipping ? beat : stance.care * tempo.beat);
  const double speed =
      std::min({std::abs(gap) / lag, std::sqrt(push * std::abs(gap)), kFastest / tempo.beat});
  rate_ += std::clamp((std::copysign(speed, gap) - rate_) * 4.0 / lag, -push, push) * dt;
  tilt_ += rate_ * dt;
}

}  // namespace decant
