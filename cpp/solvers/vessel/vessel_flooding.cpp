// The part of Vessel that trades liquid with another vessel that it stands in.

#include <algorithm>
#include <cmath>

#include "laws/glugging.h"
#include "laws/outflow.h"
#include "laws/spreading.h"
#include "solvers/vessel/vessel.h"

namespace decant {
namespace {

// Two levels never quite meet, so the flow between them is stopped at this share of the vessel's
// volume a second.
constexpr double kLeastFloodShare = 1e-5;

}  // namespace

Flooding Vessel::floodThrough(std::size_t opening, const Vessel& host, double dt) {
  const auto& [up, outer] = state_.bath.surface;
  const std::span<const Mouth> mouths = shape_->mouths();
  const Hole* hole = opening < mouths.size() ? nullptr : &state_.holes[opening - mouths.size()];
  const bool isOpen =
      hole != nullptr ? hole->opening > 0.0 : !(state_.closed && mouths[opening].hasLid);
  const Vec3 sill = hole != nullptr ? hole->position : shape_->lowestRimPoint(opening, up);
  if (!isOpen || !state_.bath.covers(sill) || host.layers().empty()) return {};

  // Air is trapped over its highest opening, and cannot get in while that is under.
  const double bulk = state_.layers.bulk();
  const double vent = ventHeight();
  const double room = shape_->cutBelow({.up = up, .height = std::min(outer, vent)}).volume - bulk;
  if (room <= 0.0 && vent <= outer) {
    const double heap = bulk - shape_->volume();
    return {.point = sill, .volume = heap > kLeastFloodShare * shape_->volume() * dt ? -heap : 0.0};
  }

  const double inner = shape_->surfaceFor(bulk, up, state_.surface.height).height;
  const double sillHeight = glm::dot(up, sill);
  const Range levels{.low = std::max(std::min(inner, outer) - sillHeight, 0.0),
                     .high = std::max(inner, outer) - sillHeight};
  const Head head{.surface = {.up = up, .height = sillHeight + levels.high},
                  .gravity = host.state().feltGravity,
                  .medium = (room > 0.0 ? host : *this).layers().top().medium};
  if (head.gravity <= 0.0) return {};
  double rate = drownedFlow(opening, head, levels);
  if (vent <= outer && (hole == nullptr ? vent <= glm::dot(up, shape_->lowestRimPoint(opening, -up))
                                        : vent <= sillHeight)) {
    // The air has to leave by the way that the liquid comes.
    const double bore =
        hole != nullptr ? hole->diameter : std::sqrt(4.0 / kPi * throatArea(opening));
    rate = std::min(rate, glugFlow(head.medium, bore, head.gravity));
  }

  // Neither level may pass the other within a step.
  const double hostSection =
      host.shape().volume() / host.shape().heightsAlong(host.state().surface.up).size();
  const double volume = std::min({rate * dt, std::abs(room), 0.5 * levels.size() * hostSection});
  if (volume < kLeastFloodShare * shape_->volume() * dt) return {};
  return {.point = sill, .volume = std::copysign(volume, room)};
}

double Vessel::ventHeight() const {
  const Vec3& up = state_.bath.surface.up;
  double highest = -kInfinity;
  for (std::size_t mouth = 0; mouth < shape_->mouths().size(); ++mouth) {
    if (state_.closed && shape_->mouths()[mouth].hasLid) continue;
    highest = std::max(highest, glm::dot(up, shape_->lowestRimPoint(mouth, -up)));
  }
  for (const Hole& hole : state_.holes) {
    if (hole.isOpen()) highest = std::max(highest, glm::dot(up, hole.position));
  }
  return highest;
}

double Vessel::drownedFlow(std::size_t opening, const Head& head, const Range& levels) {
  const std::span<const Mouth> mouths = shape_->mouths();
  if (opening >= mouths.size()) {
    const Hole& hole = state_.holes[opening - mouths.size()];
    const double area = 0.25 * kPi * square(hole.diameter) * hole.opening;
    return orificeFlow(head.medium, area, levels.size(), head.gravity);
  }
  // A dry rim holds back a little, from either side.
  if (levels.low == 0.0 && levels.high < puddleDepth(head.medium, head.gravity)) return 0.0;
  wetMouth_.measure(*shape_, opening, head.surface);
  return rimFlow(mouths[opening], wetMouth_, head) * drownedWeirShare(levels.low / levels.high);
}

}  // namespace decant
