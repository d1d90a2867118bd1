#include "solvers/vessel/nappe.h"

#include <algorithm>
#include <cmath>

#include "laws/outflow.h"
#include "numerics/sweep.h"

namespace decant {
namespace {

// Flow spreads round a mouth that is within 20° of level and wet over 40 % of its rim.
constexpr double kLevelMouthCosine = 0.94;
constexpr double kSpreadRimShare = 0.4;

/// A stretch of wet rim, each edge weighted by its flow.
struct Stretch {
  double flow = 0.0;
  double length = 0.0;
  Vec3 moment{0.0};
  Vec3 outwardSum{0.0};

  void include(const RimEdge& edge, const Spillway& spillway) {
    const double edgeFlow = spillway.head.flowOver(edge);
    flow += edgeFlow;
    length += edge.length();
    moment += edge.middle() * edgeFlow;
    outwardSum += glm::cross(edge.to - edge.from, spillway.mouth.normal) * edgeFlow;
  }

  [[nodiscard]] Vec3 outward(const Vec3& mouthNormal) const {
    return flow > 0.0 ? directionOr(outwardSum / (flow * length), basisAcross(mouthNormal).u)
                      : basisAcross(mouthNormal).u;
  }
};

/// A wall that leans in towards its mouth stands higher than the rim, and the lip is on top of it.
Vec3 clearOfWall(const Vec3& point, const Spillway& spillway) {
  const Vec3 above = point + spillway.mouth.normal * (4.0 * spillway.lipWidth());
  const std::optional<Hit> hit = spillway.wall.trace(above, point);
  return (hit ? hit->point : point) + spillway.mouth.normal * kContactGap;
}

/// A modelled lip is rounded, and wider in places than its mean. Slow liquid leaves from its edge.
Vec3 pastEdge(const Vec3& lip, const Vec3& direction, const Spillway& spillway) {
  const double width =
      std::max(spillway.lipWidth(), std::min(0.2 * std::sqrt(spillway.mouth.area), 0.002));
  for (int stride = 0; stride < 6; ++stride) {
    const Vec3 point = lip + direction * (0.5 * width * stride);
    if (!spillway.wall.trace(point, point - spillway.head.surface.up * (3.0 * width))) return point;
  }
  return lip;
}

Nappe singleNappe(const Spillway& spillway) {
  const Vec3 up = spillway.head.surface.up;
  const Vec3 normal = spillway.mouth.normal;
  const WetMouth& wet = spillway.wet;
  Stretch whole;
  for (const RimEdge& edge : wet.rim) whole.include(edge, spillway);
  const Vec3 outward = whole.outward(normal);

  Nappe nappe{.spout = {.mouth = spillway.mouthIndex, .root = wet.center, .lip = wet.center},
              .share = 1.0,
              .direction = normal,
              .across = glm::cross(normal, outward)};
  const bool facesUp = glm::dot(normal, up) > 0.0;
  // Liquid cannot climb out of a mouth that faces up: it leaves level, over the rim's outer edge.
  if (facesUp) nappe.direction = directionOr(alongPlane(normal + outward, up), outward);
  double toEdge = 0.0;
  for (const RimEdge& edge : wet.rim) {
    const Vec3 outerEdge = edge.from + outward * spillway.lipWidth() - wet.center;
    toEdge = std::max(toEdge, glm::dot(outerEdge, nappe.direction));
    nappe.halfWidth = std::max(nappe.halfWidth, glm::dot(outerEdge, nappe.across));
  }
  // The stream contracts by Cd in area, so by its root in width.
  nappe.halfWidth *= std::sqrt(kDischargeCoefficient);
  nappe.spout.lip = clearOfWall(wet.center + nappe.direction * (toEdge + kContactGap), spillway);
  const Vec3 onward = directionOr(alongPlane(nappe.direction, up), Vec3{0.0});
  nappe.spout.lip = pastEdge(nappe.spout.lip, onward, spillway);
  return nappe;
}

std::span<const Nappe> nappesRoundRim(const Spillway& spillway, NappeStorage& storage) {
  const Vec3 up = spillway.head.surface.up;
  const Vec3 normal = spillway.mouth.normal;
  const PlaneBasis basis = basisAcross(normal);
  std::array<Stretch, Spout::kSectors> sectors;
  double flow = 0.0;
  for (const RimEdge& edge : spillway.wet.rim) {
    const Vec3 arm = edge.middle() - spillway.mouth.center;
    const double turns = std::atan2(glm::dot(arm, basis.v), glm::dot(arm, basis.u)) / (2.0 * kPi);
    const auto sector = static_cast<std::size_t>((turns + 1.0) * Spout::kSectors) % Spout::kSectors;
    sectors[sector].include(edge, spillway);
    flow += spillway.head.flowOver(edge);
  }

  std::size_t count = 0;
  for (std::uint32_t index = 0; index < Spout::kSectors; ++index) {
    const Stretch& sector = sectors[index];
    if (sector.flow <= 0.0) continue;
    const Vec3 outward = sector.outward(normal);
    const Vec3 crest = sector.moment / sector.flow;
    const Vec3 root =
        crest + up * (0.5 * kDischargeCoefficient * spillway.head.surface.depthOf(crest));
    // The crest point is a mean over an arc, and so lies this far inside the arc's middle.
    const double sag = kPi * square(sector.length) / (4.0 * spillway.mouth.perimeter);
    const Vec3 lip = root + outward * (sag + spillway.lipWidth() + kContactGap);
    storage[count++] = {.spout = {.mouth = spillway.mouthIndex,
                                  .sector = index + 1,
                                  .root = root - outward * sag,
                                  .lip = clearOfWall(lip, spillway)},
                        .share = sector.flow / flow,
                        .direction = directionOr(alongPlane(outward, up), outward),
                        .across = glm::cross(normal, outward),
                        .halfWidth = 0.5 * sector.length};
  }
  return {storage.data(), count};
}

}  // namespace

std::span<const Nappe> shapeNappes(const Spillway& spillway, NappeStorage& storage) {
  const bool spreads =
      glm::dot(spillway.mouth.normal, spillway.head.surface.up) > kLevelMouthCosine &&
      spillway.wet.rimLength > kSpreadRimShare * spillway.mouth.perimeter;
  if (spreads) return nappesRoundRim(spillway, storage);
  storage[0] = singleNappe(spillway);
  return {storage.data(), 1};
}

}  // namespace decant
