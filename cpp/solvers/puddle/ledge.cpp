#include "solvers/puddle/ledge.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "laws/outflow.h"
#include "laws/spreading.h"

namespace decant {
namespace {

// The ground is felt at this spacing, and a puddle smaller than that is taken to fit. m.
constexpr double kStride = 4e-3;
constexpr int kBisections = 7;
// The ground has ended in an edge once it has dropped by `kSlopeDrop` and is sloping, or by
// `kLevelDrop` even if it is level. m.
constexpr double kSlopeDrop = 3e-4;
constexpr double kLevelDrop = 1.2e-3;
// Banks are looked for at least this high, and again each time the liquid has risen by it. m.
constexpr double kBankStep = 3e-4;

// Neighbouring spokes pour as one strand.
constexpr std::size_t kSpokesInStrand = 4;
// The flow over a weir dwindles without ever ending. So it is stopped at this flow in m³/s, or when
// the head falls to this share of the depth that surface tension holds back.
constexpr double kLeastFlow = 1e-9;
constexpr double kLeastHeadShare = 0.25;

// A puddle dissolves into drops of this size, m³, or into this many larger ones.
constexpr double kDissolvedVolume = 5e-8;
constexpr double kMostDissolved = 256.0;
constexpr double kGoldenAngle = 2.399963229728653;

std::optional<Hit> firstHit(std::span<const Obstacle> ground, const Vec3& from, const Vec3& to) {
  std::optional<Hit> first;
  for (const Obstacle& solid : ground) {
    if (glm::distance(from, solid.reach.center) > solid.reach.radius + glm::distance(from, to)) {
      continue;
    }
    const std::optional<Hit> hit =
        solid.collider->trace(solid.end.toLocal(from), solid.end.toLocal(to));
    if (!hit || (first && first->fraction <= hit->fraction)) continue;
    first = {.fraction = hit->fraction, .normal = solid.end.directionToWorld(hit->normal)};
  }
  return first;
}

/// Feels along one spoke, at the height of the liquid's surface.
struct GroundProbe {
  std::span<const Obstacle> ground;
  Vec3 center;
  Vec3 normal;
  Vec3 direction;
  double height;

  [[nodiscard]] Vec3 at(double reach) const { return center + direction * reach + normal * height; }

  /// The height of the ground, unless it has fallen away from `sill`.
  [[nodiscard]] std::optional<double> groundAt(double reach, double sill) const {
    const double fall = std::max(height - sill, 0.0) + kLevelDrop;
    const std::optional<Hit> hit = firstHit(ground, at(reach), at(reach) - normal * fall);
    if (!hit) return std::nullopt;
    const double found = height - hit->fraction * fall;
    const bool holds = found > sill - kSlopeDrop || isLevel(hit->normal, normal);
    return holds ? std::optional{found} : std::nullopt;
  }

  void stride(Spoke& spoke, double length) const {
    double next = spoke.reach + length;
    if (const std::optional<Hit> bank = firstHit(ground, at(spoke.reach), at(next))) {
      spoke.reach = std::max(spoke.reach + bank->fraction * length - kContactGap, kContactGap);
      spoke.ground = spoke.sill = height;
      spoke.end = Spoke::End::kBank;
      return;
    }
    if (const std::optional<double> found = groundAt(next, spoke.sill)) {
      spoke.ground = *found;
      spoke.sill = std::max(spoke.sill, *found);
    } else {
      for (int pass = 0; pass < kBisections; ++pass) {
        const double middle = 0.5 * (spoke.reach + next);
        (groundAt(middle, spoke.sill) ? spoke.reach : next) = middle;
      }
      spoke.end = Spoke::End::kEdge;
    }
    spoke.reach = next;
  }
};

/// The wet edge under some neighbouring spokes.
struct Crest {
  double flow = 0.0;    ///< m³/s.
  double length = 0.0;  ///< m.
  double head = 0.0;    ///< The greatest, m.
  std::size_t nearest = 0;
};

Crest crestOf(const Puddle& puddle, std::size_t strand, double depth, double gravity) {
  const Medium& medium = puddle.layers.top().medium;
  // A wet edge holds back less than a dry one does.
  const double held = 0.5 * std::max(puddleDepth(medium, gravity), kThinnestFilm);
  Crest crest;
  for (std::size_t i = strand * kSpokesInStrand; i < (strand + 1) * kSpokesInStrand; ++i) {
    const Spoke& spoke = puddle.spokes[i];
    const double head = depth - spoke.sill - held;
    if (spoke.end != Spoke::End::kEdge || spoke.reach > puddle.radius ||
        head < kLeastHeadShare * held) {
      continue;
    }
    if (crest.length == 0.0 || spoke.reach < puddle.spokes[crest.nearest].reach) crest.nearest = i;
    const double length = 2.0 * kPi * std::max(spoke.reach, kStride) / Puddle::kSpokes;
    crest.flow += length * crestFlow(medium, head, gravity);
    crest.length += length;
    crest.head = std::max(crest.head, head);
  }
  return crest;
}

}  // namespace

void carry(Puddle& puddle, const Pose& ledgePose) {
  const PuddleFrame frame = puddle.frameAt(ledgePose);
  puddle.center = frame.center;
  puddle.normal = frame.normal;
  puddle.across = frame.across;
  puddle.ledgePose = ledgePose;
}

void survey(Puddle& puddle, std::span<const Obstacle> ground) {
  if (puddle.spokes.empty() && puddle.radius < kStride) return;
  puddle.spokes.resize(Puddle::kSpokes);
  const double height = std::max(puddle.depth(), kBankStep);
  double farthest = 0.0;
  for (std::size_t i = 0; i < Puddle::kSpokes; ++i) {
    Spoke& spoke = puddle.spokes[i];
    if (spoke.end == Spoke::End::kBank && height > spoke.sill + kBankStep) {
      spoke.end = Spoke::End::kOpen;
    }
    while (spoke.end == Spoke::End::kOpen && spoke.reach < Puddle::kLookAhead * puddle.radius) {
      const GroundProbe probe{.ground = ground,
                              .center = puddle.center,
                              .normal = puddle.normal,
                              .direction = puddle.spokeDirection(i),
                              .height = std::max(height, spoke.sill + kContactGap)};
      probe.stride(spoke, std::max(kStride, 0.02 * puddle.radius));
    }
    farthest = std::max(farthest, spoke.reach);
  }
  puddle.radius = std::min(puddle.radius, farthest);
}

bool runOff(Puddle& puddle, const Obstacle& ledge, double gravity, double dt,
            std::vector<Runoff>& runoffs) {
  if (gravity <= 0.0 || !puddle.isBounded()) return false;
  constexpr std::size_t kStrands = Puddle::kSpokes / kSpokesInStrand;
  const double area = puddle.area();
  const double depth = puddle.depth();
  const std::size_t before = runoffs.size();
  for (std::size_t strand = 0; strand < kStrands && !puddle.layers.empty(); ++strand) {
    const Crest crest = crestOf(puddle, strand, depth, gravity);
    if (crest.flow < kLeastFlow) continue;
    const Portion liquid = puddle.layers.take(
        puddle.layers.size() - 1, std::min(crest.flow * dt, crest.head * area / kStrands));

    const Spoke& spoke = puddle.spokes[crest.nearest];
    const Vec3 outward = puddle.spokeDirection(crest.nearest);
    const double speed = 0.5 * frontSpeed(crest.head, gravity);
    const double section = liquid.volume / (speed * dt);
    const Vec3 position = puddle.center + outward * (spoke.reach + 4.0 * kContactGap) +
                          puddle.normal * (std::max(spoke.ground, 0.0) + kContactGap);
    runoffs.push_back({.puddle = puddle.id,
                       .outlet = {.liquid = liquid,
                                  .spout = {.sector = static_cast<std::uint32_t>(strand + 1)},
                                  .position = position,
                                  .velocity = ledge.velocityAt(position) + outward * speed,
                                  .across = glm::cross(puddle.normal, outward),
                                  .halfWidth = std::min(0.5 * crest.length, std::sqrt(section)),
                                  .section = section,
                                  .clings = liquid.medium.contactAngle < 0.5 * kPi,
                                  .ledge = puddle.ledge}});
  }
  return runoffs.size() > before;
}

void dissolve(Puddle& puddle, const Vec3& velocity, std::vector<Arrival>& arrivals) {
  const Vec3 side = glm::cross(puddle.normal, puddle.across);
  while (!puddle.layers.empty()) {
    Portion liquid = puddle.layers.take(puddle.layers.size() - 1, kInfinity);
    const auto count =
        static_cast<int>(std::clamp(liquid.volume / kDissolvedVolume, 1.0, kMostDissolved));
    for (int drop = 0; drop < count; ++drop) {
      // Laid out like a sunflower's seeds, which cover a disc evenly.
      const double angle = kGoldenAngle * drop;
      const Vec3 outward = puddle.across * std::cos(angle) + side * std::sin(angle);
      const double share = std::sqrt(static_cast<double>(drop) / count);
      arrivals.push_back({.fate = {.kind = Fate::Kind::kDrop},
                          .liquid = liquid.split(liquid.volume / (count - drop)),
                          .position = puddle.center + puddle.normal * kContactGap,
                          .velocity = velocity,
                          .shift = outward * (share * puddle.radiusToward(outward))});
    }
  }
}

}  // namespace decant
