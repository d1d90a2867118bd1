#include "solvers/vessel/surface_probe.h"

#include <cmath>

#include "solvers/vessel/hydrostatics.h"

namespace decant {
namespace {

// Waves are heights along the felt way up. Where that leans, finding the one over a given place
// takes a few tries.
constexpr int kTries = 4;
// Churning liquid is looked for at this many heights in its cavity.
constexpr int kSoundings = 128;

/// The highest that there is over a place.
std::optional<double> churnedHeightAt(const Vessel& vessel, double x, double z) {
  const Pose& pose = vessel.pose();
  const Range heights = vessel.shape().heightsAlong(pose.directionToLocal(kUnitY));
  const double stride = heights.size() / kSoundings;
  double above = 0.0;
  for (int i = kSoundings; i > 0; --i) {
    const double y = pose.position.y + heights.low + (i - 0.5) * stride;
    const Vec3 point = pose.toLocal({x, y, z});
    const double depth =
        std::min(vessel.churn()->depthAt(point), -vessel.shape().distanceTo(point));
    if (depth > 0.0) return y + (above < 0.0 ? depth / (depth - above) : 0.5) * stride;
    above = depth;
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> SurfaceProbe::heightAt(const Vessel& vessel, double x, double z,
                                             double sinceStep) {
  const Pose& pose = vessel.pose();
  const Vec3 up = vessel.state().feltUp;
  const Layers& layers = vessel.layers();
  if (!layers.empty() && vessel.churn() != nullptr) return churnedHeightAt(vessel, x, z);
  if (layers.empty() || std::abs(up.y) < 1e-9) return std::nullopt;
  refresh(vessel);
  const Relief relief = vessel.state().waves.reliefOf(layers.size() - 1, layers, plane_, sinceStep);

  const Vec3 across{x - pose.position.x, 0.0, z - pose.position.z};
  const auto armAt = [&](double lift) {
    return across + kUnitY * ((plane_.height + lift - glm::dot(up, across)) / up.y);
  };
  double lift = 0.0;
  for (int i = 0; i < (up == kUnitY ? 1 : kTries); ++i) {
    const Vec3f point = pose.directionToLocal(armAt(lift));
    lift = relief.heightAt(point);
    if (meniscus_.isFlat()) continue;
    lift += meniscus_.heightAt(glm::length(shoreline_.wayTo(point)));
  }
  const auto isWet = [&](double at) {
    return isInLiquidSpace(vessel.shape(), plane_.up, pose.directionToLocal(armAt(at)), 0.0);
  };
  if (!isWet(lift) && !isWet(0.0)) return std::nullopt;
  return pose.position.y + armAt(lift).y;
}

void SurfaceProbe::refresh(const Vessel& vessel) {
  const Portion& top = vessel.layers().top();
  const Setting setting{.body = vessel.id(),
                        .up = vessel.pose().directionToLocal(vessel.state().feltUp),
                        .volume = vessel.layers().bulk(),
                        .topVolume = top.volume,
                        .gravity = vessel.state().waves.meanGravity(),
                        .surfaceTension = top.medium.surfaceTension,
                        .density = top.medium.density,
                        .contactAngle = top.medium.contactAngle};
  if (setting == setting_) return;
  setting_ = {};
  // From a fixed guess, so that a reading does not depend on when the last one was taken.
  plane_ = vessel.shape().surfaceFor(setting.volume, setting.up, 0.0);
  meniscus_ = {};
  if (top.medium.surfaceTension > 0.0) {
    slicer_.orient(vessel.shape().mesh(), plane_.up);
    meniscus_ = fitter_.fit(vessel, slicer_, plane_);
    slicer_.findLoops(static_cast<float>(plane_.height) + meniscus_.heights.front(), waterline_);
    shoreline_.assign(waterline_, plane_.up);
  }
  setting_ = setting;
}

}  // namespace decant
