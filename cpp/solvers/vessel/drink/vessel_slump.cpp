// The part of Vessel that holds a thick liquid back, and leaves it on the wall.

#include <algorithm>
#include <cmath>

#include "laws/thick_flow.h"
#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

// A surface that levels faster than this is followed well enough by its damped waves. s.
constexpr double kQuickestSlump = 0.15;
// The last smear would take hours, but an upturned vessel has to end empty. s.
constexpr double kSlowestSlump = 8.0;
constexpr double kLevelEnough = 2e-3;  // rad

}  // namespace

double Vessel::slumpTime() const {
  const Layers& layers = state_.layers;
  const auto flowsSlowly = [](const Portion& layer) { return isThick(layer.medium); };
  if (layers.empty() || !std::ranges::all_of(layers, flowsSlowly) || isBrimming()) return 0.0;
  const double area = surfaceArea();
  if (state_.feltGravity <= 0.0 || !(area > 0.0)) return kSlowestSlump;
  const double time = levelingTime(layers.meanMedium().kinematicViscosity(), area,
                                   layers.bulk() / area, state_.feltGravity);
  return time > kQuickestSlump || state_.drink.slump.isBehind() ? std::min(time, kSlowestSlump)
                                                                : 0.0;
}

void Vessel::slump(double dt) {
  Slump& slump = state_.drink.slump;
  const Pose& pose = state_.motion.stepEnd();
  slump.time = slump.up == Vec3{0.0} ? 0.0 : slumpTime();
  slump.level = pose.directionToLocal(state_.feltUp);
  const Vec3 aside = alongPlane(slump.level, slump.up);
  const double gap =
      slump.time > 0.0 ? std::atan2(glm::length(aside), glm::dot(slump.level, slump.up)) : 0.0;
  if (gap < kLevelEnough) {
    slump.up = slump.level;
    return;
  }
  // The pull along the surface goes as the gap, until all of gravity is pulling.
  const double turn = -std::min(gap, 1.0) * std::expm1(-dt / slump.time);
  slump.up = glm::normalize(slump.up * std::cos(turn) +
                            directionOr(aside, basisAcross(slump.up).u) * std::sin(turn));
  state_.feltUp = pose.directionToWorld(slump.up);
}

void Vessel::coatWall(double dt) {
  WallFilm& film = state_.drink.film;
  const Portion& top = state_.layers.top();
  if (!isThick(top.medium) && !film.isFollowing) return;
  const double area = surfaceArea();
  if ((isThick(top.medium) || film.volume > 0.0) && area > 0.0 && state_.feltGravity > 0.0) {
    film.follow(shape_->mesh(),
                {.now = state_.surface,
                 .medium = top.medium,
                 .volume = top.volume,
                 .area = area,
                 .gravity = state_.feltGravity},
                dt);
  } else {
    film.clear();
  }
  holdAloft();
}

}  // namespace decant
