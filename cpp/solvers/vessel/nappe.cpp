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

  void include(const RimEdge& edge, const MouthFlow& mouthFlow) {
    const double edgeFlow = mouthFlow.head.flowOver(edge);
    flow += edgeFlow;
    length += edge.length();
    moment += edge.middle() * edgeFlow;
    outwardSum += glm::cross(edge.to - edge.from, mouthFlow.mouth.normal) * edgeFlow;
  }

  [[nodiscard]] Vec3 outward(const Vec3& mouthNormal) const {
    return flow > 0.0 ? directionOr(outwardSum / (flow * length), basisAcross(mouthNormal).u)
                      : basisAcross(mouthNormal).u;
  }
};

/// A wall that leans in towards its mouth stands higher than the rim, and the lip is on top of it.
Vec3 clearOfWall(const Vec3& point, const MouthFlow& mouthFlow) {
  const Vec3 above = point + mouthFlow.mouth.normal * (4.0 * mouthFlow.lipWidth());
  const std::optional<Hit> hit = mouthFlow.wall.trace(above, point);
  return (hit ? hit->point : point) + mouthFlow.mouth.normal * kContactGap;
}

/// A modelled lip is rounded, and wider in places than its mean. Slow liquid leaves from its edge.
Vec3 pastEdge(const Vec3& lip, const Vec3& direction, const MouthFlow& mouthFlow) {
  const double width =
      std::max(mouthFlow.lipWidth(), std::min(0.2 * std::sqrt(mouthFlow.mouth.area), 0.002));
  for (int stride = 0; stride < 6; ++stride) {
    const Vec3 point = lip + direction * (0.5 * width * stride);
    if (!mouthFlow.wall.trace(point, point - mouthFlow.head.surface.up * (3.0 * width)))
      return point;
  }
  return lip;
}

/// It leaves by the way that most of it crosses the rim, unless it is given a `heading`.
Nappe singleNappe(const MouthFlow& mouthFlow, const std::optional<Vec3>& heading) {
  const Vec3 up = mouthFlow.head.surface.up;
  const Vec3 normal = mouthFlow.mouth.normal;
  const WetMouth& wet = mouthFlow.wet;
  Stretch whole;
  for (const RimEdge& edge : wet.rim) whole.include(edge, mouthFlow);
  const Vec3 outward = heading.value_or(whole.outward(normal));

  Nappe nappe{.spout = {.mouth = mouthFlow.mouthIndex, .root = wet.center, .lip = wet.center},
              .share = 1.0,
              .direction = normal,
              .across = glm::cross(normal, outward)};
  const bool facesUp = glm::dot(normal, up) > 0.0;
  // Liquid cannot climb out of a mouth that faces up: it leaves level, over the rim's outer edge.
  if (facesUp) nappe.direction = directionOr(alongPlane(normal + outward, up), outward);
  double toEdge = 0.0;
  for (const RimEdge& edge : wet.rim) {
    const Vec3 outerEdge = edge.from + outward * mouthFlow.lipWidth() - wet.center;
    toEdge = std::max(toEdge, glm::dot(outerEdge, nappe.direction));
    nappe.halfWidth = std::max(nappe.halfWidth, glm::dot(outerEdge, nappe.across));
  }
  // The stream contracts by Cd in area, so by its root in width.
  nappe.halfWidth *= std::sqrt(kDischargeCoefficient);
  nappe.spout.lip = clearOfWall(wet.center + nappe.direction * (toEdge + kContactGap), mouthFlow);
  const Vec3 onward = directionOr(alongPlane(nappe.direction, up), Vec3{0.0});
  nappe.spout.lip = pastEdge(nappe.spout.lip, onward, mouthFlow);
  return nappe;
}

std::span<const Nappe> nappesRoundRim(const MouthFlow& mouthFlow, NappeStorage& storage) {
  const Vec3 up = mouthFlow.head.surface.up;
  const Vec3 normal = mouthFlow.mouth.normal;
  const PlaneBasis basis = basisAcross(normal);
  std::array<Stretch, Spout::kSectors> sectors;
  double flow = 0.0;
  for (const RimEdge& edge : mouthFlow.wet.rim) {
    const Vec3 arm = edge.middle() - mouthFlow.mouth.center;
    const double turns = std::atan2(glm::dot(arm, basis.v), glm::dot(arm, basis.u)) / (2.0 * kPi);
    const auto sector = static_cast<std::size_t>((turns + 1.0) * Spout::kSectors) % Spout::kSectors;
    sectors[sector].include(edge, mouthFlow);
    flow += mouthFlow.head.flowOver(edge);
  }

  std::size_t count = 0;
  for (std::uint32_t index = 0; index < Spout::kSectors; ++index) {
    const Stretch& sector = sectors[index];
    if (sector.flow <= 0.0) continue;
    const Vec3 outward = sector.outward(normal);
    const Vec3 crest = sector.moment / sector.flow;
    const Vec3 root =
        crest + up * (0.5 * kDischargeCoefficient * mouthFlow.head.surface.depthOf(crest));
    // The crest point is a mean over an arc, and so lies this far inside the arc's middle.
    const double sag = kPi * square(sector.length) / (4.0 * mouthFlow.mouth.perimeter);
    const Vec3 lip = root + outward * (sag + mouthFlow.lipWidth() + kContactGap);
    storage[count++] = {.spout = {.mouth = mouthFlow.mouthIndex,
                                  .sector = index + 1,
                                  .root = root - outward * sag,
                                  .lip = clearOfWall(lip, mouthFlow)},
                        .share = sector.flow / flow,
                        .direction = directionOr(alongPlane(outward, up), outward),
                        .across = glm::cross(normal, outward),
                        .halfWidth = 0.5 * sector.length};
  }
  return {storage.data(), count};
}

}  // namespace

std::span<const Nappe> shapeNappes(const MouthFlow& mouthFlow, NappeStorage& storage) {
  const bool spreads =
      glm::dot(mouthFlow.mouth.normal, mouthFlow.head.surface.up) > kLevelMouthCosine &&
      mouthFlow.wet.rimLength > kSpreadRimShare * mouthFlow.mouth.perimeter;
  // What comes along a spout carries on that way, even through an end that is cut level.
  const std::optional<Vec3>& heading = mouthFlow.mouth.heading;
  if (spreads && !heading) {
    // A heap that topples has to leave even where no head drives it over the rim.
    const std::span<const Nappe> round = nappesRoundRim(mouthFlow, storage);
    if (!round.empty()) return round;
  }
  storage[0] = singleNappe(mouthFlow, spreads ? heading : std::nullopt);
  return {storage.data(), 1};
}

}  // namespace decant
