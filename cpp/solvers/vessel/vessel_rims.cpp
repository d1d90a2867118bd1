// The part of Vessel that decides how much leaves in a step, and from which layer.

#include <algorithm>
#include <array>
#include <cmath>

#include "laws/sheets.h"
#include "laws/spreading.h"
#include "laws/thick_flow.h"
#include "solvers/vessel/hydrostatics.h"
#include "solvers/vessel/nappe.h"
#include "solvers/vessel/vessel.h"
#include "solvers/vessel/waves/crest.h"

namespace decant {
namespace {

// The flow over a weir dwindles without ever ending, so it is stopped at about a drop a minute. In
// a vessel so small that this would matter, it is stopped at a share of the vessel's volume a
// second instead.
constexpr double kLeastFlow = 1e-9;       // m³/s
constexpr double kLeastFlowShare = 1e-5;  // 1/s
// A vessel that is tipped too far to keep anything drains at least this share of its volume a
// second, so that it does become empty.
constexpr double kDregsShare = 1e-4;
// Heads under this are rounding error. m.
constexpr double kLeastHead = 1e-9;
constexpr double kLeastBulge = 1e-3;  // m

// Waves are looked for from this share of the way from a lip to the middle of its mouth.
constexpr double kInsideShare = 0.1;

// The golden ratio's fraction. Adding it again and again, modulo 1, covers 0…1 more evenly than any
// other stride.
constexpr double kGoldenStride = 0.6180339887498949;

/// A heap taller than this, m, has nothing to stand on, and the rest of it goes at once.
double tallestHeap(const Mouth& mouth) { return 0.5 * std::sqrt(mouth.area); }

}  // namespace

void Vessel::flowOverRim(std::size_t mouthIndex, double dt) {
  const Layers& layers = state_.layers;
  const Mouth& mouth = shape_->mouths()[mouthIndex];
  const bool isShut = state_.closed && mouth.hasLid;
  if (layers.empty() || state_.feltGravity <= 0.0 || (isShut && !isBrimming())) return;
  const Bath& bath = state_.bath;
  if (bath.exists() && bath.covers(shape_->lowestRimPoint(mouthIndex, bath.surface.up))) return;
  const std::optional<SurfaceAtMouth> atMouth = surfaceAtMouth(mouthIndex);
  if (!atMouth) return;
  const double held = isShut ? shape_->volume() : volumeHeldBy(*atMouth);
  const double surplus = atMouth->volume - held;
  if (surplus <= 0.0) return;
  // A thick liquid may still lie against a lip that has been raised, but does not climb over it.
  const Slump& slump = state_.drink.slump;
  if (slump.isBehind() && shape_->capacity(slump.level) >= layers.bulk()) return;

  Draw draw = drawOnLayers(mouthIndex, *atMouth);
  if (held == 0.0) {
    draw.rate = std::max(draw.rate, kDregsShare * shape_->volume());
  } else if (std::min(draw.rate, surplus / dt) <
             std::min(kLeastFlow, kLeastFlowShare * shape_->volume())) {
    return;
  }

  if (!isShut && draw.rate > 0.0 && !admitsAir()) {
    const Medium& medium = layers[draw.layer].medium;
    const double rate = glug(draw.rate, throatArea(mouthIndex), mouth.center, medium, dt);
    if (rate <= 0.0) return;
    // The stream both thins and slows.
    draw.section *= std::sqrt(rate / draw.rate);
    draw.rate = rate;
  }

  const double toppling = layers.bulk() - shape_->volume() - mouth.area * tallestHeap(mouth);
  const double volume = std::min(std::max(draw.rate * dt, toppling), surplus);
  const Head head = headOn(draw.layer, *atMouth);
  // Liquid that a crest carries over the rim is taken out of the wave.
  state_.waves.heap(atMouth->crest, -volume * atMouth->waveShare, 0.0, layers);
  const double overLip = surplus - (layers.bulk() - layers.bulkUpTo(draw.layer));
  release(mouthIndex, takeFrom(draw.layer, {.bottom = overLip, .size = overLip}, volume), head,
          draw.section, dt);
}

bool Vessel::wavesReach(std::size_t mouth) const {
  const ModeSet* modes = state_.waves.freeModes();
  if (modes == nullptr) return false;
  const Plane& surface = state_.surface;
  const Vec3 lip = shape_->lowestRimPoint(mouth, surface.up);
  const Vec3 inside = glm::mix(lip, shape_->mouths()[mouth].center, kInsideShare);
  const auto raised = [&](const Vec3& point) {
    return point + surface.up * std::max(surface.depthOf(point), 0.0);
  };
  return !wall().trace(raised(inside), raised(modes->frame.center));
}

std::optional<Vessel::SurfaceAtMouth> Vessel::surfaceAtMouth(std::size_t mouth) {
  const Plane& surface = state_.surface;
  const Layers& layers = state_.layers;
  const Vec3 lip = shape_->lowestRimPoint(mouth, surface.up);
  const double depth = surface.depthOf(lip);
  // Waves press less on a lip that lies deep under them.
  const double felt = std::exp(-state_.waves.fadeRate() * std::max(depth, 0.0));
  const double tallest = felt * state_.waves.crestBound();
  if (depth + tallest < -kLeastHead) return std::nullopt;
  // Nothing rests behind a lip that is the cavity's lowest point, so no trough can stop it
  // draining.
  const bool drains = glm::dot(surface.up, lip) - shape_->heightsAlong(surface.up).low < kLeastHead;
  if (tallest < kLeastHead || drains || !wavesReach(mouth)) {
    if (depth < -kLeastHead) return std::nullopt;
    return SurfaceAtMouth{.surface = surface, .lip = lip, .volume = layers.bulk()};
  }

  isLapping_ = true;
  shape_->rimBelow(mouth, {.up = surface.up, .height = surface.height + tallest}, wetMouth_.rim);
  const Relief relief = state_.waves.reliefOf(layers.size() - 1, layers, surface, 0.0);
  const auto crest =
      findCrest(shape_->mouths()[mouth], wetMouth_.rim, surface, relief, felt, tallest);
  if (!crest) return std::nullopt;
  const Vec3 lowest = shape_->lowestRimPoint(mouth, crest->up);
  const Plane plane{.up = crest->up, .height = glm::dot(crest->up, lowest) + crest->head};
  return SurfaceAtMouth{.surface = plane,
                        .lip = lowest,
                        .volume = shape_->liquidBelow(plane),
                        .crest = crest->point,
                        .waveShare = std::clamp(crest->lift / crest->head, 0.0, 1.0)};
}

Vessel::Draw Vessel::drawOnLayers(std::size_t mouthIndex, const SurfaceAtMouth& atMouth) {
  const Layers& layers = state_.layers;
  const Plane& surface = atMouth.surface;
  const Mouth& mouth = shape_->mouths()[mouthIndex];

  // Each layer flows through the part of the opening that it covers. The top one is measured
  // last, which leaves `wetMouth_` as the whole wet part.
  std::array<double, kMostPhases> sections{};
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const double below = layers.bulkUpTo(layer);
    const bool isTop = layer + 1 == layers.size();
    const Plane top = isTop ? surface : shape_->surfaceFor(below, surface.up, surface.height);
    wetMouth_.measure(*shape_, mouthIndex, top);
    sections[layer] = streamSection(mouth, wetMouth_, top);
  }

  Draw draw{.layer = layers.size() - 1, .section = sections[layers.size() - 1]};
  std::array<double, kMostPhases> ratesUpTo{};
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const double covered = sections[layer] - (layer > 0 ? sections[layer - 1] : 0.0);
    if (covered > 0.0 && draw.section > 0.0) {
      draw.rate += covered / draw.section * rimFlow(mouth, wetMouth_, headOn(layer, atMouth));
    }
    ratesUpTo[layer] = draw.rate;
  }

  // A parcel is of one phase, so the layers take turns, each as often as its share of the flow.
  const double turn = nextTurn();
  if (state_.drink.emulsion > 0.0) {
    // As far as they are shaken together, each has the same share at every height.
    double below = 0.0;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      below += layers[layer].volume;
      ratesUpTo[layer] =
          std::lerp(ratesUpTo[layer], draw.rate * below / layers.volume(), state_.drink.emulsion);
    }
  }
  while (draw.layer > 0 && ratesUpTo[draw.layer - 1] > turn * draw.rate) --draw.layer;
  return draw;
}

double Vessel::nextTurn() {
  return state_.layerTurn = std::fmod(state_.layerTurn + kGoldenStride, 1.0);
}

double Vessel::volumeHeldBy(const SurfaceAtMouth& atMouth) const {
  // Surface tension holds a little liquid above a lip, though no deeper than the pool behind it.
  const Vec3 up = atMouth.surface.up;
  const double lipHeight = glm::dot(up, atMouth.lip);
  const double poolDepth = lipHeight - shape_->heightsAlong(up).low;
  if (poolDepth < kLeastHead) return 0.0;
  const double pinned = puddleDepth(state_.layers.top().medium, state_.feltGravity);
  return shape_->liquidBelow({.up = up, .height = lipHeight + std::min(pinned, poolDepth)});
}

Head Vessel::headOn(std::size_t layer, const SurfaceAtMouth& atMouth) const {
  const Layers& layers = state_.layers;
  const Plane& surface = atMouth.surface;
  const Vec3& lip = atMouth.lip;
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
  const Mouth& mouth = shape_->mouths()[mouthIndex];
  NappeStorage storage;
  const std::span<const Nappe> nappes =
      shapeNappes({.mouthIndex = static_cast<std::uint32_t>(mouthIndex),
                   .mouth = mouth,
                   .wet = wetMouth_,
                   .head = head,
                   .wall = wall(),
                   .wallThickness = state_.wallThickness},
                  storage);

  // Nothing leaves faster than it would fall from the surface, whatever rule let it go.
  const double volume = liquid.volume;
  state_.poured += volume;
  const Vec3 up = head.surface.up;
  const double highest = shape_->heightsAlong(up).high + tallestHeap(mouth);
  const double drop = std::min(head.surface.height, highest) - glm::dot(up, wetMouth_.center);
  const double fastest = frontSpeed(std::max(drop, kLeastHead), head.gravity);
  const double speed = section * fastest * dt > volume ? volume / (section * dt) : fastest;
  const Pose& pose = state_.motion.stepEnd();
  for (const Nappe& nappe : nappes) {
    const bool isLast = &nappe == &nappes.back();
    const Portion part = liquid.split(isLast ? kInfinity : volume * nappe.share);
    if (part.volume <= 0.0) continue;
    const double area = part.volume / (std::max(speed, kLeastHead) * dt);
    const double halfWidth = std::max(nappe.halfWidth, std::sqrt(area / kPi));
    const bool mayCling = state_.dribbles || nappe.spout.sector > 0;
    const bool clings = mayCling && speed < clingSpeed(part.medium, area / (2.0 * halfWidth));
    Spout spout = nappe.spout;
    // A thick liquid is not thrown clear. It bulges out by half its depth, and hangs from there.
    if (isThick(part.medium) && !clings) {
      spout.lip += nappe.direction * std::max(0.25 * area / halfWidth, kLeastBulge);
    }
    const Vec3 arm = pose.directionToWorld(spout.lip);
    outflow_.push_back({
        .liquid = part,
        .spout = spout,
        .position = pose.position + arm,
        .velocity =
            state_.motion.velocity().at(arm) + pose.directionToWorld(nappe.direction) * speed,
        .across = pose.directionToWorld(nappe.across),
        .halfWidth = halfWidth,
        .section = area,
        .clings = clings,
    });
  }
}

}  // namespace decant
