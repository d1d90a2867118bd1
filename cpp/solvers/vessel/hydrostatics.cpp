#include "solvers/vessel/hydrostatics.h"

#include <algorithm>

namespace decant {
namespace {

// A point on the wall or the rim counts as inside. m.
constexpr double kOnWall = 1e-9;

Plane planeHolding(const Vessel& vessel, double volume, const Vec3& worldUp) {
  return vessel.shape().surfaceFor(volume, vessel.pose().directionToLocal(worldUp),
                                   vessel.state().surface.height);
}

double heightHolding(const Vessel& vessel, double volume, const Vec3& up) {
  return glm::dot(up, vessel.pose().position) + planeHolding(vessel, volume, up).height;
}

}  // namespace

bool isInLiquidSpace(const Shape& shape, const Vec3& up, const Vec3& point, double margin) {
  const double overTop = std::max(0.0, glm::dot(up, point) - shape.heightsAlong(up).high);
  return shape.distanceTo(point - up * overTop) <= margin + kOnWall;
}

double massOver(const Shape& shape, const Layers& layers, const Plane& surface, const Vec3& point) {
  double mass = 0.0;
  double depthUnderLower = 0.0;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const Plane top = shape.surfaceFor(layers.bulkUpTo(layer), surface.up, surface.height);
    const double depth = std::max(top.depthOf(point), depthUnderLower);
    mass += layers[layer].medium.density * (depth - depthUnderLower);
    depthUnderLower = depth;
  }
  return mass;
}

double pressureUnder(const Vessel& vessel, const Plane& surface, const Vec3& point) {
  if (!isInLiquidSpace(vessel.shape(), surface.up, point, vessel.state().wallThickness)) return 0.0;
  if (vessel.churn() != nullptr && !vessel.layers().empty()) {
    const std::optional<double> churned = vessel.churn()->meanPressureAt(point);
    if (churned) return *churned * liquidMass(vessel) / vessel.layers().volume();
  }
  return vessel.state().feltGravity * massOver(vessel.shape(), vessel.layers(), surface, point);
}

double liquidMass(const Vessel& vessel) {
  double mass = 0.0;
  for (const Portion& layer : vessel.layers()) mass += layer.volume * layer.medium.density;
  return mass;
}

double bulkUpToStratum(const Vessel& vessel, std::size_t stratum) {
  const Layers& layers = vessel.layers();
  const std::span<const Portion> strata = vessel.strata();
  const std::uint32_t phase = strata[stratum].medium.phase;
  std::size_t layer = 0;
  while (layers[layer].medium.phase != phase) ++layer;
  double over = 0.0;
  for (const Portion& other : strata.subspan(stratum + 1)) {
    if (other.medium.phase == phase) over += other.volume;
  }
  // The solids in a layer are taken to be spread through it.
  const double top = layers.bulkUpTo(layer);
  return top - (top - (layer > 0 ? layers.bulkUpTo(layer - 1) : 0.0)) * over / layers[layer].volume;
}

Plane presentSurface(const Vessel& vessel) {
  return planeHolding(vessel, vessel.layers().bulk(), vessel.state().feltUp);
}

std::vector<double> layerTops(const Vessel& vessel, const Vec3& up) {
  std::vector<double> tops;
  tops.reserve(vessel.strata().size());
  for (std::size_t stratum = 0; stratum < vessel.strata().size(); ++stratum) {
    tops.push_back(heightHolding(vessel, bulkUpToStratum(vessel, stratum), up));
  }
  return tops;
}

double foamHeight(const Vessel& vessel) {
  const double foam = vessel.drink().foam.volume;
  if (foam == 0.0) return 0.0;
  const Plane top = planeHolding(vessel, vessel.layers().bulk() + foam, vessel.state().feltUp);
  return std::max(top.height - presentSurface(vessel).height, 0.0);
}

double level(const Vessel& vessel, const Vec3& up) {
  return heightHolding(vessel, vessel.layers().bulk(), up);
}

double pressureAt(const Vessel& vessel, const Vec3& point) {
  return pressureUnder(vessel, presentSurface(vessel), vessel.pose().toLocal(point));
}

}  // namespace decant
