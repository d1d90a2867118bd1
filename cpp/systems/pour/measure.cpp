#include "systems/pour/measure.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "geometry/pouring_lip.h"

namespace decant {
namespace {

// Asked for no measure, a hand fills the target this far.
constexpr double kUsualFill = 0.85;
// A target is as full as was asked once it lacks no more than this share of its capacity.
constexpr double kFullEnough = 1e-3;
constexpr double kRounding = 1.0 + 1e-9;

std::string toTenths(double value, const char* unit) {
  const auto tenths = static_cast<long long>(std::round(std::clamp(value, 0.0, 1e15) * 10.0));
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + unit;
}

std::string inMilliliters(double volume) { return toTenths(1e6 * volume, " ml"); }

/// How much liquid from `source` would bring a target's level to a share of its capacity, m³.
double roomUpTo(double share, const Vessel& source, const Receiver& target, const Solids& solids) {
  const Layers& layers = target.vessel.layers();
  const double bulk = share * target.capacity();
  const Plane local =
      target.vessel.shape().surfaceFor(bulk, target.pose.directionToLocal(target.up), 0.0);
  // Ice is where the target is now, which may be in a hand.
  const Plane level = target.vessel.state().motion.stepEnd().planeToWorld(local);
  double density = source.layers().meanMedium().density;
  if (!layers.empty()) {
    density = glm::mix(density, layers.meanMedium().density, std::min(layers.volume() / bulk, 1.0));
  }
  return bulk - solids.displacedAt(target.vessel.id(), level, density) - layers.volume();
}

}  // namespace

bool Receiver::canReceive() const {
  const Mouth& inlet = vessel.shape().mouths()[inletOf(vessel.shape(), vessel.state().closed)];
  return hasOpenMouth(vessel) && glm::dot(pose.directionToWorld(inlet.normal), up) > 0.3;
}

double Receiver::capacity() const {
  const Shape& shape = vessel.shape();
  if (!vessel.holdsUpright()) return shape.volume();
  const Vec3 local = pose.directionToLocal(up);
  return local.y > 1.0 - 1e-12 ? vessel.uprightCapacity() : shape.capacity(local);
}

bool hasOpenMouth(const Vessel& vessel) {
  return std::ranges::any_of(vessel.shape().mouths(), [&](const Mouth& mouth) {
    return !(vessel.state().closed && mouth.hasLid);
  });
}

void requirePossible(bool holds, const std::string& otherwise) {
  if (!holds) throw Error(ErrorCode::kImpossiblePour, otherwise);
}

double settleVolume(const Vessel& source, const Receiver& target, double promised,
                    const PourRequest& request, const Solids& solids) {
  requirePossible(!source.layers().empty(), "The body is empty; add some liquid to pour.");
  requirePossible(hasOpenMouth(source), "The body is closed; set body.closed = false first.");
  requirePossible(hasOpenMouth(target.vessel),
                  "target is closed; set target.closed = false first.");
  requirePossible(target.canReceive(),
                  "target has no open mouth that faces up; stand it upright first.");
  const bool isFunnel = !target.vessel.holdsUpright();
  requirePossible(!isFunnel || !request.fill, "target holds nothing, so pass volume and not fill.");
  const auto roomAt = [&](double share) {
    return isFunnel ? kInfinity : roomUpTo(share, source, target, solids) - promised;
  };
  const std::string counting = promised > 0.0 ? ", with what is being poured into it" : "";

  const double spare =
      Stance::facing(source, Pose{}.rotation, kUnitY, {1.0, 0.0, 0.0}).mostToPour(source);
  double volume = request.volume.value_or(0.0);
  if (!request.volume) {
    volume = roomAt(request.fill.value_or(kUsualFill));
    requirePossible(volume > kFullEnough * target.capacity(),
                    std::string("target is ") + (request.fill ? "as full as fill asks" : "full") +
                        counting + "; take some out of it first.");
    if (!request.fill) volume = std::min(volume, spare);
  }
  const std::string asked = (request.fill ? "fill needs " : "volume is ") + inMilliliters(volume);
  requirePossible(
      volume > 0.0 && volume <= spare * kRounding,
      asked + ", and the body has only " + inMilliliters(spare) + " to pour; ask for less.");
  const double room = roomAt(1.0);
  requirePossible(volume <= room * kRounding, asked + ", and target has room for only " +
                                                  inMilliliters(room) + counting +
                                                  "; ask for less.");
  return volume;
}

std::string explain(Hindrance hindrance, const Receiver& target, const PourRequest& request) {
  const std::string atHeight = request.height ? " from that height" : "";
  switch (hindrance) {
    case Hindrance::kTooFull:
      return "The body is so full that its liquid would run down its outside; take some out first.";
    case Hindrance::kTooNarrow:
      return "target's mouth is " +
             toTenths(2e3 * inletIn(target.vessel, target.pose, target.up).radius, " mm") +
             " across, and too narrow for the body's stream" + atHeight +
             (request.height ? "; pass a lower height." : "; use a funnel or a smaller body.");
    case Hindrance::kNoRoom:
      return request.height
                 ? "There is no room to tip the body over target at that height; pass another."
                 : "There is no room to tip the body over target; move what is round or above it.";
    case Hindrance::kCovered:
      return "Something lies over target's mouth; move it first.";
    case Hindrance::kNoWay:
      break;
  }
  return "The body has no clear way to target; move what is round or between them.";
}

}  // namespace decant
