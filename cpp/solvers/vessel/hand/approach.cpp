#include "solvers/vessel/hand/approach.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "solvers/vessel/hand/aim.h"
#include "solvers/vessel/hand/turns.h"

namespace decant {
namespace {

// The sides to pour from, as turns away from the nearest, rad.
constexpr std::array kBearings{0.0, 0.5, -0.5, 1.0, -1.0, 1.57, -1.57, 2.3, -2.3, kPi};
constexpr std::size_t kMostRoutesSought = 4;
// The lip is held at least this many of the vessel's radii over the mouth. Each rung is higher
// than the last by a ratio, up to nearly four radii.
constexpr double kLeastDrop = 0.13;
constexpr int kDropRungs = 25;
constexpr double kDropRatio = 1.15;
// In beats, what it is worth to hold the lip one radius lower, or to go one radian less far round.
constexpr double kDropCost = 1.0;
constexpr double kBearingCost = 0.5;
// The time that is lost in drawing the lip back and bringing it forward again, in beats.
constexpr double kDrawingCost = 3.5;
// The way there takes this many of the liquid's periods for a tilt of one radian, or this many
// beats if that is less.
constexpr double kPeriodsInTilt = 2.0;
constexpr double kLongestTilt = 1.35;
// More care is taken as the flow falls under this share, squared, of a brisk one. m³/s.
constexpr double kCareShare = 0.8;
constexpr double kBriskFlow = 50e-6;
// A surge throws the stream this many times as far as its fastest steady flow does.
constexpr double kSurgeThrow = 1.3;
// Ice slides out of a glass that is tipped this far, rad.
constexpr double kIceTilt = 2.3;

/// A stance with its lip placed.
struct Choice {
  Approach approach;
  double cost = kInfinity;  ///< s.
};

class Search {
 public:
  Search(const ApproachQuery& query, FreeSpace& space)
      : query_(query), space_(space), inlet_(inletIn(query.target, query.targetPose, space.up())) {}

  std::expected<Approach, Hindrance> run() {
    const Vec3 up = space_.up();
    const Vec3 direct = directionOr(alongPlane(inlet_.center - query_.side, up), basisAcross(up).u);
    std::vector<Choice> choices;
    for (const double bearing : kBearings) {
      if (!choices.empty() && space_.isOverworked()) break;
      isCrowded_ = false;
      Choice choice = standAt(turnBy(up * bearing) * direct);
      // With nothing else about, the nearest side is the best.
      const bool isPlain = bearing == 0.0 && !isCrowded_ && choice.cost < kInfinity;
      if (isPlain && findWayTo(choice.approach)) return choice.approach;
      choice.cost += kBearingCost * std::abs(bearing) * query_.tempo.beat;
      if (!isPlain && choice.cost < kInfinity) choices.push_back(choice);
    }
    for (std::size_t tries = 0; tries < std::min(kMostRoutesSought, choices.size()); ++tries) {
      Choice& best = *std::ranges::min_element(choices, {}, &Choice::cost);
      if (findWayTo(best.approach)) return best.approach;
      best.cost = kInfinity;
    }
    return std::unexpected(hindrance_);
  }

 private:
  void note(Hindrance hindrance) { hindrance_ = std::max(hindrance_, hindrance); }

  /// The best height to pour from towards `forward`.
  Choice standAt(const Vec3& forward) {
    const auto& [vessel, order] = std::tie(query_.vessel, query_.order);
    const auto [gravity, beat] = query_.tempo;
    Stance stance = Stance::facing(vessel, query_.from.rotation, space_.up(), forward);
    stance.span(vessel, order.volume, gravity);
    const Streams streams(vessel, stance, gravity, mostFlow());
    if (streams.isUntidy() && !order.isCasual) return {};
    note(Hindrance::kTooNarrow);

    const double radius = space_.outline().radius();
    const bool isFree = order.height == 0.0;
    const double lowest = isFree ? kLeastDrop * radius : order.height;
    Choice best;
    for (int rung = 0; rung < (isFree ? kDropRungs : 1); ++rung) {
      const double drop = lowest * std::pow(kDropRatio, rung);
      const double forDrop = kDropCost * beat * drop / radius;
      if (forDrop + timeAt(streams.freeFlow()) >= best.cost) break;
      std::optional<Aim> aim = streams.aimAt(inlet_.radius, drop);
      // A visitor may pour even where some will miss.
      if (!aim && order.isCasual && best.cost == kInfinity) aim = streams.roughAim(drop);
      if (!aim) continue;
      if (!isFree) note(Hindrance::kNoRoom);
      const double cost = forDrop + chooseDraw(*aim);
      if (cost >= best.cost) continue;
      const Approach approach = approachFor(stance, *aim, streams.freeFlow());
      if (isClear(approach.stance, *aim)) best = {.approach = approach, .cost = cost};
    }
    if (order.isCasual && best.cost < kInfinity) extendForIce(best.approach.stance);
    return best;
  }

  [[nodiscard]] double mostFlow() const {
    return query_.order.flow > 0.0 ? query_.order.flow : kInfinity;
  }

  /// How long the pour would run, s. None is quicker than a beat, however fast it could run.
  [[nodiscard]] double timeAt(double flow) const {
    const double volume = std::min(query_.order.volume, query_.target.shape().volume());
    return std::max(volume / std::min(flow, mostFlow()), query_.tempo.beat);
  }

  /// Leaves the lip where it is unless drawing it back saves time. Returns the pour's time, s.
  double chooseDraw(Aim& aim) const {
    const double farTime =
        aim.farFlow > 0.0 ? timeAt(aim.farFlow) + kDrawingCost * query_.tempo.beat : kInfinity;
    if (farTime >= timeAt(aim.meanFlow)) aim.flows.reach = 0.0;
    return std::min(timeAt(aim.meanFlow), farTime);
  }

  /// Places a stance's lip, and sets how carefully it pours. It has no route yet.
  [[nodiscard]] Approach approachFor(Stance stance, const Aim& aim, double freeFlow) const {
    const Order& order = query_.order;
    stance.lipPlace = inlet_.center + aim.offset;
    stance.flows = aim.flows;
    const double gentle = std::min({aim.meanFlow, mostFlow(), order.volume / query_.tempo.beat});
    const double brisk = order.flow > 0.0 ? kBriskFlow : std::min(freeFlow, kBriskFlow);
    const double forGentle = kCareShare * std::sqrt(brisk / std::max(gentle, 1e-12));
    stance.care = std::clamp(std::max(forGentle, kSurgeThrow * aim.overshoot), 1.0, 2.0);
    const double tilt = stance.safeTilt(query_.vessel);
    stance.leastTilt = std::max(tilt - Stance::kSnap, 0.0);
    return {.stance = stance,
            .tilt = tilt,
            .flow = aim.flows.reach > 0.0 ? aim.farFlow : aim.meanFlow,
            .freeFlow = freeFlow};
  }

  /// Whether the vessel can tip from its least to its most, and its stream fall, without touching.
  bool isClear(const Stance& stance, const Aim& aim) {
    const double tilt = stance.leastTilt;
    for (const double end : {tilt, stance.mostTilt}) {
      const std::optional<Id> blocker = space_.blockerAt(stance.poseAt(end));
      if (!blocker) continue;
      if (*blocker != kNoId && *blocker != query_.target.id()) {
        isCrowded_ = true;
        note(Hindrance::kNoRoom);
      }
      return false;
    }
    const auto isCovered = [&](const Vec3& fall) {
      return space_.crosses(stance.lipPlace, stance.lipPlace + fall, query_.target.id());
    };
    if (isCovered(aim.nearest) || isCovered(aim.furthest)) {
      isCrowded_ = true;
      note(Hindrance::kCovered);
      return false;
    }
    Stance drawnBack = stance;
    drawnBack.lipPlace -= stance.forward * stance.flows.reach;
    return clearShareOfTipping(stance, tilt, stance.mostTilt) >= 1.0 &&
           (stance.flows.reach == 0.0 ||
            clearShareOfTipping(drawnBack, stance.firstTilt, stance.mostTilt) >= 1.0);
  }

  double clearShareOfTipping(const Stance& stance, double from, double to) {
    return space_.clearShareOf(
        [&](double share) { return stance.poseAt(glm::mix(from, to, share)); });
  }

  void extendForIce(Stance& stance) {
    const double most = std::max(kIceTilt, stance.mostTilt);
    stance.lastTilt =
        glm::mix(stance.mostTilt, most, clearShareOfTipping(stance, stance.mostTilt, most));
  }

  bool findWayTo(Approach& approach) {
    note(Hindrance::kNoWay);
    // The wave that a tilt leaves behind goes as its angle over the cube of its time in periods.
    const Stance& stance = approach.stance;
    const double calm = kPeriodsInTilt * stance.period * std::cbrt(approach.tilt);
    const double tiltTime = stance.care * std::min(calm, kLongestTilt * query_.tempo.beat);
    const std::optional<Route> route = findRoute({.vessel = query_.vessel,
                                                  .from = query_.from,
                                                  .to = approach.stance.poseAt(approach.tilt),
                                                  .coast = query_.coast,
                                                  .tempo = query_.tempo,
                                                  .leastTiltTime = tiltTime},
                                                 space_);
    if (route) approach.route = *route;
    return route.has_value();
  }

  const ApproachQuery& query_;
  FreeSpace& space_;
  Sphere inlet_;
  Hindrance hindrance_ = Hindrance::kTooFull;
  bool isCrowded_ = false;  ///< Something but the target and the floor was in the way.
};

}  // namespace

std::expected<Approach, Hindrance> findApproach(const ApproachQuery& query, FreeSpace& space) {
  const Vec3 localUp = query.targetPose.directionToLocal(space.up());
  space.lowerGroundTo(glm::dot(space.up(), query.targetPose.position) +
                      query.target.shape().heightsAlong(localUp).low);
  return Search(query, space).run();
}

}  // namespace decant
