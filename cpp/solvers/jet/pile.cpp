#include "solvers/jet/pile.h"

#include <algorithm>
#include <cmath>

#include "laws/thick_flow.h"

namespace decant {
namespace {

// Over this Reynolds number a thread spreads smoothly where it lands (Cruickshank and Munson 1981).
constexpr double kCoilingReynolds = 1.2;
// A heap of radius R loses a factor of e of its height in about this many times ν/gR, which is what
// Huppert's law (1982) gives. The longest, in seconds, lets a world come to rest.
constexpr double kSlumpFactor = 9.0;
constexpr double kLongestSlump = 2.0;
constexpr double kFlatHeap = 1e-4;  // m
// Parcels land one by one, so the coil follows their mean over about this many.
constexpr double kParcelsInMean = 8.0;

}  // namespace

bool Pile::isMadeBy(const Arrival& arrival) {
  const Medium& medium = arrival.liquid.medium;
  const Impact& impact = arrival.impact;
  return arrival.flow > 0.0 && isThick(medium) && impact.diameter > 0.0 &&
         impact.normalSpeed() * impact.diameter < kCoilingReynolds * medium.kinematicViscosity();
}

void Pile::feed(const Arrival& arrival, Id onto, const Vec3& point, double gravity) {
  const double thread = 0.5 * arrival.impact.diameter;
  const double rate = coilingRate(arrival.liquid.medium, arrival.flow, thread, gravity);
  const double coil = arrival.flow / (kPi * square(thread) * rate);
  const bool isNew = !exists() || onto != carrier;
  if (isNew) *this = {.carrier = onto, .foot = point};
  // A thread that moves on leaves its heap behind, and starts another.
  const double moved = glm::distance(point, foot);
  if (moved > 0.0) volume *= radius / (radius + moved);
  const double share = isNew ? 1.0 : 1.0 / kParcelsInMean;
  turning = std::lerp(turning, rate, share);
  coilRadius = std::lerp(coilRadius, coil, share);
  foot = point;
  liquid = arrival.liquid;
  volume += liquid.volume;
  radius = std::max(1.1 * std::cbrt(volume), coilRadius + thread);
  sinceFed = 0.0;
}

void Pile::slump(double gravity, double dt) {
  if (!exists()) return;
  const double rate = gravity * radius / (kSlumpFactor * liquid.medium.kinematicViscosity());
  volume *= std::exp(-dt * std::max(rate, 1.0 / kLongestSlump));
  turn = std::fmod(turn + turning * dt, 2.0 * kPi);
  sinceFed += dt;
  if (height() < kFlatHeap && sinceFed > 0.1) *this = {};
}

double Pile::height() const { return volume / (0.4 * kPi * square(radius)); }

}  // namespace decant
