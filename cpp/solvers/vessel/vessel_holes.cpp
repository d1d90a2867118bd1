// The part of Vessel that lets liquid out from under its surface, and air in to take its place.

#include <algorithm>
#include <cmath>
#include <optional>

#include "laws/glugging.h"
#include "laws/outflow.h"
#include "solvers/vessel/hydrostatics.h"
#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

// Creeping flow would dwindle for ever, so the last of a pool leaves as if it were this deep. m.
constexpr double kThinnestCover = 2e-6;
// How far a glugging flow swings about its mean.
constexpr double kGlugSwing = 0.85;
// A mouth within 20° of facing straight up lets air in under any heap.
constexpr double kFacingUp = 0.94;
constexpr int kThroatCuts = 32;
constexpr int kMostStridesThroughWall = 400;

/// The pressure, Pa, that it takes to push a drop out of a hole and over the wall round it.
double pressureToDrip(const Medium& medium, double diameter) {
  return 4.0 * medium.surfaceTension * std::sin(std::min(medium.contactAngle, 0.5 * kPi)) /
         diameter;
}

/// The area of a vessel's neck, m²: the least section between a mouth and the widest part of the
/// vessel.
double throatOf(const Shape& shape, const Mouth& mouth) {
  const double top = glm::dot(mouth.normal, mouth.center);
  const double depth = top - shape.heightsAlong(mouth.normal).low;
  double narrowest = mouth.area;
  double throat = mouth.area;
  double widest = mouth.area;
  for (int i = 1; i < kThroatCuts; ++i) {
    const double area =
        shape.cutBelow({.up = mouth.normal, .height = top - depth * i / kThroatCuts}).area;
    narrowest = std::min(narrowest, area);
    if (area <= widest) continue;
    widest = area;
    throat = narrowest;
  }
  return throat;
}

}  // namespace

Vec3 wayOut(const Shape& shape, const Vec3& point) {
  const double stride = 1e-3 * shape.bounds().radius;
  Vec3 slope{0.0};
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 shift{0.0};
    shift[axis] = stride;
    slope[axis] = shape.distanceTo(point + shift) - shape.distanceTo(point - shift);
  }
  return glm::length(slope) > 0.01 * stride ? glm::normalize(slope) : -kUnitY;
}

void Hole::bore(const Shape& shape, const Collider& wall, double wallThickness) {
  const Vec3 outward = wayOut(shape, position);
  const double outside = shape.distanceTo(position);
  lip = position - outward * outside;
  if (outside > 0.0) position = lip;
  if (direction == Vec3{0.0}) direction = outward;

  for (int stride = 0; stride < kMostStridesThroughWall; ++stride) {
    const double clearance = wall.proximity(lip).distance;
    if (clearance > kContactGap && stride > 0) break;
    lip += outward * (std::max(-clearance, 0.0) + 2.0 * kContactGap);
  }
  // A wall made of open sheets has no inside to walk through.
  if (const std::optional<Hit> hit = wall.trace(lip + outward * (4.0 * wallThickness), lip)) {
    lip = hit->point + outward * kContactGap;
  }
}

void Vessel::addHole(Hole hole) {
  hole.bore(*shape_, wall(), state_.wallThickness);
  state_.holes.push_back(hole);
  outflow_.reserve(mostOutlets());
  wake();
}

Hole* Vessel::editHole(Id id) {
  Hole* hole = findById(state_.holes, id);
  if (hole != nullptr) wake();
  return hole;
}

void Vessel::removeHole(Id id) {
  std::erase_if(state_.holes, [id](const Hole& hole) { return hole.id == id; });
}

std::optional<Cover> Vessel::coverAt(const Vec3& point, double radius) const {
  const Layers& layers = state_.layers;
  if (layers.empty()) return std::nullopt;
  if (churn_ != nullptr) return churnedCoverAt(point);
  const Plane& surface = state_.surface;
  const double height = glm::dot(surface.up, point);
  const double lowest = shape_->heightsAlong(surface.up).low;
  // An opening whose edge reaches the lowest point leaves nothing behind.
  const bool drains = height - radius < lowest;
  const double under = drains ? 0.0 : shape_->liquidBelow({.up = surface.up, .height = height});

  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const double over = layers.bulkUpTo(layer) - under;
    if (over <= 1e-12 * under) continue;
    const double depth = std::max(
        {surface.depthOf(point), kThinnestCover, drains ? 0.5 * (surface.height - lowest) : 0.0});
    double load = depth * layers.top().medium.density;
    if (layers.size() > 1) load = std::max(load, massOver(*shape_, layers, surface, point));
    return Cover{.layer = layer,
                 .volume = std::min(over, layers[layer].volume),
                 .depth = depth,
                 .pressure = load * state_.feltGravity};
  }
  return std::nullopt;
}

Portion Vessel::drawFrom(const Cover& cover, double volume) {
  wake();
  return takeFrom(cover.layer, {.bottom = cover.volume}, std::min(volume, cover.volume));
}

void Vessel::drain(Hole& hole, double dt) {
  hole.released = 0.0;
  if (!hole.isOpen() || state_.feltGravity <= 0.0) return;
  const std::optional<Cover> cover = coverAt(hole.position, 0.5 * hole.diameter);
  if (!cover) return;
  const Medium& medium = state_.layers[cover->layer].medium;
  if (cover->pressure <= pressureToDrip(medium, hole.diameter)) return;

  const bool isDosing = hole.allowance > 0.0;
  if (!isDosing && state_.bath.covers(hole.position)) return;
  const double area = 0.25 * kPi * square(hole.diameter);
  const double open = area * (isDosing ? 1.0 : hole.opening);
  const double head = cover->pressure / (medium.density * state_.feltGravity);
  double rate = orificeFlow(medium, open, head, state_.feltGravity);
  if (!admitsAir()) rate = glug(rate, open, hole.position, medium, dt);
  const Portion liquid =
      drawFrom(*cover, isDosing ? std::min(rate * dt, hole.allowance) : rate * dt);
  if (liquid.volume <= 0.0) return;
  hole.released = liquid.volume;

  // Past the tap the stream fills the hole again.
  const double speed = rate / (kDischargeCoefficient * area);
  const Pose& pose = state_.motion.stepEnd();
  const Vec3 arm = pose.directionToWorld(hole.lip);
  const Vec3 along = pose.directionToWorld(hole.direction);
  outflow_.push_back({.liquid = liquid,
                      .spout = Spout::round(hole.id, hole.lip, hole.diameter),
                      .position = pose.position + arm,
                      .velocity = state_.motion.velocity().at(arm) + along * speed,
                      .across = basisAcross(along).u,
                      .section = liquid.volume / (speed * dt)});
}

bool Vessel::admitsAir() const {
  const Plane& surface = state_.surface;
  const std::span<const Mouth> mouths = shape_->mouths();
  // A stopper seals. A lid that leaves a spout free is made to be poured from, and does not.
  const bool isSealed = state_.closed && std::ranges::all_of(mouths, &Mouth::hasLid);
  for (std::size_t i = 0; i < mouths.size() && !isSealed; ++i) {
    if (glm::dot(mouths[i].normal, surface.up) > kFacingUp ||
        surface.depthOf(shape_->lowestRimPoint(i, -surface.up)) < 0.0) {
      return true;
    }
  }
  return std::ranges::any_of(state_.holes, [&](const Hole& hole) {
    return hole.isOpen() && surface.depthOf(hole.position) < 0.0;
  });
}

double Vessel::throatArea(std::size_t mouth) {
  double& throat = form_->throats[mouth];
  if (throat == 0.0) throat = throatOf(*shape_, shape_->mouths()[mouth]);
  return throat;
}

double Vessel::glug(double freeRate, double area, const Vec3& point, const Medium& medium,
                    double dt) {
  const double diameter = std::sqrt(4.0 / kPi * area);
  const double mean = std::min(freeRate, glugFlow(medium, diameter, state_.feltGravity));
  // What does not fit in the vessel needs no air to take its place.
  const double surplus = std::min(freeRate, (state_.layers.bulk() - shape_->volume()) / dt);
  if (mean <= 0.0 || surplus >= mean) return std::max(surplus, 0.0);

  // The liquid surges, and then stalls while a bubble comes in.
  Glugs& glugs = state_.glugs;
  const double air = std::min(glugVolume(diameter), 0.5 * shape_->volume());
  const double turns = mean * dt / air;
  const double before = std::sin(2.0 * kPi * glugs.phase);
  glugs.phase += turns;
  const double pulse = (before - std::sin(2.0 * kPi * glugs.phase)) / (2.0 * kPi * turns);
  if (glugs.phase >= 1.0) {
    glugs = {
        .phase = glm::fract(glugs.phase), .count = glugs.count + 1, .point = point, .volume = air};
  }
  return mean * (1.0 + kGlugSwing * std::clamp(pulse, -1.0, 1.0));
}

}  // namespace decant
