// The part of Vessel that decides how much leaves in a step, and from which layer.

#include <algorithm>
#include <cmath>

#include "laws/sheets.h"
#include "laws/spreading.h"
#include "solvers/vessel/hydrostatics.h"
#include "solvers/vessel/nappe.h"
#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

// A weir's flow dwindles for ever. It stops at about a drop a minute, or in a vessel too small for
// that to be nothing, at a hundred-thousandth of its volume a second.
constexpr double kLeastFlow = 1e-9;       // m³/s
constexpr double kLeastFlowShare = 1e-5;  // 1/s
// For the same reason, a vessel that can keep nothing drains at least this share a second.
constexpr double kDregsShare = 1e-4;
// Heads under this are rounding error. m.
constexpr double kLeastHead = 1e-9;

/// The layer that covers a lip with `volumeUnderLip` beneath it.
std::size_t layerAt(const Layers& layers, double volumeUnderLip) {
  double below = 0.0;
  for (std::size_t layer = 0; layer + 1 < layers.size(); ++layer) {
    below += layers[layer].volume;
    if (below > volumeUnderLip) return layer;
  }
  return layers.size() - 1;
}

}  // namespace

void Vessel::spillFrom(std::size_t mouthIndex, double dt) {
  Layers& layers = state_.layers;
  const Plane& surface = state_.surface;
  const Vec3 lip = shape_->lowestRimPoint(mouthIndex, surface.up);
  if (layers.empty() || state_.feltGravity <= 0.0 || surface.depthOf(lip) < -kLeastHead) return;
  const double held = volumeHeldBy(lip);
  const double surplus = layers.volume() - held;
  if (surplus <= 0.0) return;

  const Plane atLip{.up = surface.up, .height = glm::dot(surface.up, lip)};
  const std::size_t layer = layers.size() > 1 ? layerAt(layers, shape_->liquidBelow(atLip)) : 0;
  const Head head = headOn(layer, lip);
  const Mouth& mouth = shape_->mouths()[mouthIndex];
  wetMouth_.measure(*shape_, mouthIndex, surface);
  RimFlow flow = rimFlow(mouth, wetMouth_, head);
  if (held == 0.0) {
    flow.rate = std::max(flow.rate, kDregsShare * shape_->volume());
  } else if (std::min(flow.rate, surplus / dt) <
             std::min(kLeastFlow, kLeastFlowShare * shape_->volume())) {
    return;
  }

  // A heap much taller than its mouth is wide has nothing to stand on, and goes at once.
  const double tallestHeap = 0.5 * cube(std::sqrt(mouth.area));
  const double toppling = layers.volume() - shape_->volume() - tallestHeap;
  const double volume = std::min(std::max(flow.rate * dt, toppling), surplus);
  release(mouthIndex, layers.take(layer, volume), head, flow.section, dt);
}

double Vessel::volumeHeldBy(const Vec3& lip) const {
  if (state_.closed) return shape_->volume();
  // Surface tension holds a little liquid above a lip, though no deeper than the pool behind it.
  const Vec3 up = state_.surface.up;
  const double lipHeight = glm::dot(up, lip);
  const double poolDepth = lipHeight - shape_->heightsAlong(up).low;
  if (poolDepth < kLeastHead) return 0.0;
  const double pinned = puddleDepth(state_.layers.top().medium, state_.feltGravity);
  return shape_->liquidBelow({.up = up, .height = lipHeight + std::min(pinned, poolDepth)});
}

Head Vessel::headOn(std::size_t layer, const Vec3& lip) const {
  const Layers& layers = state_.layers;
  const Plane& surface = state_.surface;
  Head head{.surface = surface, .gravity = state_.feltGravity, .medium = layers[layer].medium};
  if (layer + 1 < layers.size() && surface.depthOf(lip) > kLeastHead) {
    // Lighter layers above press less than the same depth of this one would.
    const double load = massOver(*shape_, layers, surface, lip);
    head.gravity *= load / (head.medium.density * surface.depthOf(lip));
  }
  return head;
}

void Vessel::release(std::size_t mouthIndex, Portion liquid, const Head& head, double section,
                     double dt) {
  NappeStorage storage;
  const std::span<const Nappe> nappes =
      shapeNappes({.mouthIndex = static_cast<std::uint32_t>(mouthIndex),
                   .mouth = shape_->mouths()[mouthIndex],
                   .wet = wetMouth_,
                   .head = head,
                   .wall = *wall_,
                   .wallThickness = state_.wallThickness},
                  storage);

  // Nothing leaves faster than it would fall from the surface, whatever rule let it go.
  const double volume = liquid.volume;
  const double depth = std::max(head.surface.depthOf(wetMouth_.center), kLeastHead);
  const double fastest = frontSpeed(std::min(depth, 2.0 * shape_->bounds().radius), head.gravity);
  const double speed = section * fastest * dt > volume ? volume / (section * dt) : fastest;
  const Pose& pose = state_.motion.stepEnd();
  for (const Nappe& nappe : nappes) {
    const bool isLast = &nappe == &nappes.back();
    const Portion part = liquid.split(isLast ? kInfinity : volume * nappe.share);
    if (part.volume <= 0.0) continue;
    const double area = part.volume / (std::max(speed, kLeastHead) * dt);
    const double halfWidth = std::max(nappe.halfWidth, std::sqrt(area / kPi));
    const bool mayCling = state_.dribbles || nappe.spout.sector > 0;
    const Vec3 arm = pose.directionToWorld(nappe.spout.lip);
    outflow_.push_back({
        .liquid = part,
        .spout = nappe.spout,
        .position = pose.position + arm,
        .velocity =
            state_.motion.velocity().at(arm) + pose.directionToWorld(nappe.direction) * speed,
        .across = pose.directionToWorld(nappe.across),
        .halfWidth = halfWidth,
        .section = area,
        .clings = mayCling && speed < clingSpeed(part.medium, area / (2.0 * halfWidth)),
    });
  }
}

}  // namespace decant
