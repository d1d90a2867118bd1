// What a world does in every frame.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "world/world.h"

namespace decant {
namespace {

// Frames that add up to a whole step but for rounding do take that step. In steps.
constexpr double kStepSlack = 1e-6;
constexpr double kSlowStep = 1.0 / 30.0;  // s

}  // namespace

void World::place(Id id, const Pose& pose) { things_.ownerOf(id).place(id, pose); }

void World::advance(double dt) {
  if (dt <= kLongestFrame) {
    simulate(dt, 1.0);
  } else {
    simulate(kLongestFrame, kLongestFrame / dt);
  }
}

void World::simulate(double duration, double speedScale) {
  if (duration == 0.0) {
    endFrame({.isInstant = true});
    return;
  }

  for (const auto& system : systems_) system->beginFrame();
  const Id reservedIds = state_.ids.reserved();
  state_.ids.reserve(kNoId);
  Clock& clock = state_.clock;
  const double step = state_.settings.step;
  const double due = std::floor((clock.sinceStep + duration) / step + kStepSlack);
  const auto stepCount = static_cast<std::int64_t>(due);
  for (std::int64_t i = 1; i <= stepCount && needsStep(); ++i) {
    const double elapsed =
        std::clamp(static_cast<double>(i) * step - clock.sinceStep, 0.0, duration);
    clock.sinceSlowStep += step;
    const bool isSlow = clock.sinceSlowStep > kSlowStep - kStepSlack * step;
    takeStep({.point = {.fraction = elapsed / duration, .speedScale = speedScale},
              .time = clock.time + elapsed,
              .slowTime = isSlow ? std::exchange(clock.sinceSlowStep, 0.0) : 0.0});
  }
  state_.ids.reserve(reservedIds);
  clock.time += duration;
  clock.sinceStep += duration - due * step;
  endFrame({.speedScale = speedScale});
}

void World::takeStep(const Step& step) {
  for (const auto& system : systems_) system->steer(step);
  for (const auto& system : systems_) system->moveSolids(step);
  solids_.noteMoved();
  for (const auto& system : systems_) system->moveImmersed(step);
  for (const auto& system : systems_) system->prepareTransfer(step);
  for (const auto& system : systems_) system->transfer(step);
  for (const auto& system : systems_) system->measure(step);
  for (const auto& system : systems_) system->moveBulk(step);
  solids_.applyImpulses();
}

void World::endFrame(const FrameEnd& frame) {
  for (const auto& system : systems_) system->endFrame(frame);
}

bool World::needsStep() const {
  return std::ranges::any_of(
      systems_, [](const auto& system) { return !system->isIdle() || system->isAging(); });
}

bool World::isAsleep() const {
  return std::ranges::all_of(systems_, [](const auto& system) { return system->isIdle(); });
}

}  // namespace decant
