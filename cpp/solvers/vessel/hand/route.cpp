#include "solvers/vessel/hand/route.h"

#include <algorithm>
#include <cmath>

#include "geometry/motion.h"

namespace decant {
namespace {

constexpr int kRouteSamples = 32;
// The greatest acceleration of `easeBetween`, over a unit of distance and of time.
constexpr double kEasePeak = 5.7735;
// Of gravity, upwards and downwards.
constexpr double kLiftShare = 0.25;

}  // namespace

double easeBetween(double from, double to, double at) {
  const double t = std::clamp((at - from) / (to - from), 0.0, 1.0);
  return cube(t) * (10.0 + t * (6.0 * t - 15.0));
}

double Route::pause() const { return glm::mix(0.28, 0.06, overlap); }
double Route::climb() const { return glm::mix(0.28, 0.64, overlap); }

void Route::plan(const Leeway& leeway, double sway, double gravity, double beat) {
  const double turn =
      2.0 * std::acos(std::min(std::abs(glm::dot(from.rotation, to.rotation)), 1.0));
  const double across = glm::length(alongPlane(travel(), up));
  const auto timeFor = [](double distance, double acceleration) {
    return std::sqrt(kEasePeak * distance / acceleration);
  };

  Route best = *this;
  best.duration = kInfinity;
  for (const double together : {1.0, 0.7, 0.35, 0.0}) {
    overlap = together;
    raiseOver(leeway);
    const double lift = std::max(peak, peak - glm::dot(travel(), up));
    const double moving = std::max(timeFor(across, sway), beat * (1.0 + 0.6 * turn));
    duration =
        std::max(moving / (1.0 - 2.0 * pause()), timeFor(lift, kLiftShare * gravity) / climb());
    // A hand takes a little longer sooner than swing high.
    const auto cost = [&](const Route& route) {
      return route.duration + beat * route.peak / glm::max(across, 1e-3) * 3.0;
    };
    if (cost(*this) < cost(best)) best = *this;
  }
  *this = best;
}

void Route::raiseOver(const Leeway& leeway) {
  peak = std::max(glm::dot(travel(), up), 0.0);
  double extra = 0.0;
  for (int sample = 0; sample <= kRouteSamples; ++sample) {
    // Until it moves across it only leaves its place, which may be in a rack.
    const double progress = glm::mix(pause(), 1.0 - pause(), (sample + 0.5) / (kRouteSamples + 1));
    const double share =
        easeBetween(0.0, climb(), progress) - easeBetween(1.0 - climb(), 1.0, progress);
    extra = std::max(extra, leeway.riseFrom(at(progress)) / share);
  }
  peak += extra;
}

Pose Route::at(double progress) const {
  if (progress >= 1.0) return to;
  const double along = easeBetween(pause(), 1.0 - pause(), progress);
  const double height = peak * easeBetween(0.0, climb(), progress) +
                        (glm::dot(travel(), up) - peak) * easeBetween(1.0 - climb(), 1.0, progress);
  const Quat rotation = interpolate(from, to, along).rotation;
  const Vec3 place = from.toWorld(pivot) + alongPlane(travel(), up) * along + up * height;
  return {.position = place - rotation * pivot, .rotation = rotation};
}

}  // namespace decant
