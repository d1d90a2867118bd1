#include "geometry/cavity/cavity_finder.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "geometry/cavity/carving.h"
#include "geometry/cavity/hollows.h"
#include "geometry/cavity/interior.h"
#include "geometry/cavity/rim.h"
#include "geometry/mesh/connectivity.h"
#include "geometry/mesh/mending.h"
#include "geometry/mesh/sight_lines.h"

namespace decant {
namespace {

// A hollow of less than this share of the box round its part is a dimple.
constexpr double kLeastVolumeShare = 5e-3;
// A mouth opens upwards if it is within 80° of level.
constexpr double kUpwardCosine = 0.17;
// A hollow whose openings below are more than this share of its mouth is a ring or a tube. With
// less, it is a funnel.
constexpr double kWidestDrainShare = 0.7;
// A mouth is covered if this share of it is.
constexpr double kCoveredShare = 0.8;
// A hole is ignored if there is a second wall this close behind it, as a share of the model's size.
constexpr double kThickestWall = 0.08;

struct Candidate {
  const Region* region = nullptr;
  TriangleMesh lining;
  Rim entrance;  ///< Its widest mouth that opens upwards.
  double volume = 0.0;
};

bool holdsAcross(const TriangleMesh& lining, const Rim& rim, const auto& holdsAt) {
  const std::vector<Vec3> points = pointsAcross(lining, rim);
  const auto count = static_cast<double>(std::ranges::count_if(points, holdsAt));
  return count >= kCoveredShare * static_cast<double>(points.size());
}

/// Whether a lining encloses its cavity exactly once. It may not where faces of two parts coincide,
/// since rounding then decides which is in front.
Task<bool> isSimple(const TriangleMesh& lining) {
  const MeshCollider cavity = co_await MeshCollider::of(cappedSolid(lining));
  const double offset = kWidestCrack * lining.extent();
  double area = 0.0;
  double tangled = 0.0;
  for (std::uint32_t t = 0; t < lining.size(); t += 1 + lining.size() / 500) {
    const Corners corners = lining.corners(t);
    const Vec3 out = cavity.normalOf(t) * offset;
    const bool isSound = cavity.windingAt(centerOf(corners) - out) == 1 &&
                         cavity.windingAt(centerOf(corners) + out) == 0;
    area += glm::length(areaOf(corners));
    if (!isSound) tangled += glm::length(areaOf(corners));
  }
  co_return tangled < 0.1 * area;
}

class CavityFinder {
 public:
  explicit CavityFinder(const Skin& skin) : skin_(skin), extent_(skin.extent()) {}

  Task<FoundCavity> find() {
    std::vector<Region> hollows = co_await findHollows(skin_);
    Candidate clear;
    Candidate obstructed;
    for (Region& hollow : hollows) {
      Candidate candidate = co_await examine(hollow);
      if (candidate.volume <= 0.0) continue;
      const SightLines sights = co_await SightLines::through(
          skin_.mesh(), pointsAcross(candidate.lining, candidate.entrance),
          candidate.entrance.mouth.normal);
      if (candidate.volume > std::max(clear.volume, obstructed.volume)) {
        std::vector<std::uint8_t> isInLid = co_await findLid(candidate, sights);
        if (!isInLid.empty()) co_return {.isInLid = std::move(isInLid)};
      }
      // A hole in a double wall lets air in between its two faces, and that is no cavity.
      if (landsOnOther(candidate, sights, [&](std::uint32_t t) { return isOfOwnSheet(t, hollow); }))
        continue;
      bool isClear = !landsOnOther(candidate, sights, [](std::uint32_t) { return true; });
      if (isClear && !skin_.isManifold()) isClear = co_await isSimple(candidate.lining);
      Candidate& best = isClear ? clear : obstructed;
      if (candidate.volume > best.volume) best = std::move(candidate);
    }
    // Where two walls are not joined, the outer one's hollow is obstructed by the inner one. The
    // inner holds nearly as much, and is the true cavity.
    if (clear.volume > 0.5 * obstructed.volume) co_return {.lining = std::move(clear.lining)};

    TriangleMesh pool = co_await liningOfSheet(co_await carvePool(*co_await model()));
    const double volume = co_await volumeWithin(pool);
    if (clear.volume > 0.9 * volume) co_return {.lining = std::move(clear.lining)};
    if (volume < kLeastVolumeShare * boxVolumeOf(skin_.box())) co_return {};
    co_return {.lining = std::move(pool), .isPartlyFilled = volume < 0.7 * obstructed.volume};
  }

 private:
  /// All of the model as a collider. Few models need one, so it is made when it is first asked for.
  Task<const MeshCollider*> model() {
    if (!model_) model_.emplace(co_await MeshCollider::of({.mesh = skin_.mesh()}));
    co_return &*model_;
  }

  /// Measures a hollow as a possible cavity. The result has a volume of 0 if it is not one.
  Task<Candidate> examine(Region& hollow) {
    Candidate candidate{.region = &hollow, .lining = co_await hollow.lining()};
    TriangleMesh& lining = candidate.lining;
    // A hole that was modelled with a wall of its own is meant, however fine it is.
    const auto isOpen = [this](const Region::Border& border) {
      return skin_.isOpen(border.front());
    };
    const bool hasOpenEdges = std::ranges::any_of(hollow.borders(), isOpen);
    closeCracks(lining, (hasOpenEdges ? kWidestCrack : 0.01 * kWidestCrack) * extent_);
    co_await Pause{};

    const MeshCollider* walls = nullptr;
    if (hasOpenEdges) walls = co_await model();
    double drainArea = 0.0;
    for (const Rim& rim : rimsOf(lining)) {
      if (walls != nullptr && isBlind(*walls, lining, rim, hollow)) {
        cap(lining, rim);
      } else if (candidate.entrance.vertices.empty() && rim.mouth.normal.y > kUpwardCosine) {
        candidate.entrance = rim;
      } else if (rim.mouth.normal.y < -kUpwardCosine) {
        drainArea += rim.mouth.area;
      }
    }
    const bool isRing = drainArea > kWidestDrainShare * candidate.entrance.mouth.area;
    if (isRing || candidate.entrance.vertices.empty()) co_return candidate;
    Box<Vec3> part;
    co_await forEach(skin_.sideCount(), [&](std::uint32_t side) {
      if (isOfShell(side, hollow)) part.include(skin_.point(3 * side));
    });
    const double volume = co_await volumeWithin(lining);
    if (volume > kLeastVolumeShare * boxVolumeOf(part)) candidate.volume = volume;
    co_return candidate;
  }

  [[nodiscard]] bool isOfShell(std::uint32_t side, const Region& hollow) const {
    return skin_.shell(side) == skin_.shell(hollow.sides().front());
  }

  [[nodiscard]] bool isOfOwnSheet(std::uint32_t triangle, const Region& hollow) const {
    return isOfShell(2 * triangle, hollow) && isOfShell(2 * triangle + 1, hollow);
  }

  /// Whether an opening is only faces missing from the inner of two walls.
  [[nodiscard]] bool isBlind(const MeshCollider& walls, const TriangleMesh& lining, const Rim& rim,
                             const Region& hollow) const {
    return holdsAcross(lining, rim, [&](const Vec3& point) {
      const auto hit = walls.cast(point, point + rim.mouth.normal * (kThickestWall * extent_));
      return hit.exists() && isOfOwnSheet(hit.triangle, hollow);
    });
  }

  /// Whether liquid that falls in at the entrance mostly lands on triangles that are not in the
  /// lining, and for which `isOfKind` holds.
  [[nodiscard]] bool landsOnOther(const Candidate& candidate, const SightLines& sights,
                                  const auto& isOfKind) const {
    const Vec3 path = candidate.entrance.mouth.normal * (-2.0 * extent_);
    return holdsAcross(candidate.lining, candidate.entrance, [&](const Vec3& point) {
      const std::uint32_t hit = sights.firstOn(point, point + path);
      return hit != kNoIndex && isOfKind(hit) && !candidate.region->has(2 * hit) &&
             !candidate.region->has(2 * hit + 1);
    });
  }

  /// Marks the triangles of a separate part that covers the entrance and stands proud of it.
  Task<std::vector<std::uint8_t>> findLid(const Candidate& candidate,
                                          const SightLines& sights) const {
    const TriangleMesh& mesh = skin_.mesh();
    const Mouth& mouth = candidate.entrance.mouth;
    const Vec3 reach = mouth.normal * (2.0 * std::sqrt(mouth.area));
    const auto hitOver = [&](const Vec3& point) {
      return sights.firstOn(point + reach, point - reach * kWidestCrack);
    };
    const auto isUnder = [&](const Vec3& point) { return hitOver(point) != kNoIndex; };
    if (!holdsAcross(candidate.lining, candidate.entrance, isUnder)) co_return {};

    DisjointSets parts = co_await joinedVertices(mesh);
    const auto partOf = [&](std::uint32_t t) { return parts.rootOf(mesh.triangles[t][0]); };
    std::vector<std::uint8_t> isLid(mesh.points.size(), 0);
    const bool isCovered =
        holdsAcross(candidate.lining, candidate.entrance, [&](const Vec3& point) {
          const std::uint32_t hit = hitOver(point);
          if (hit == kNoIndex || partOf(hit) == partOf(candidate.region->sides().front() / 2)) {
            return false;
          }
          isLid[partOf(hit)] = 1;
          return true;
        });
    std::vector<std::uint8_t> isInLid(isCovered ? mesh.size() : 0);
    for (std::uint32_t t = 0; t < isInLid.size(); ++t) isInLid[t] = isLid[partOf(t)];
    co_return isInLid;
  }

  const Skin& skin_;
  std::optional<MeshCollider> model_;
  double extent_;
};

}  // namespace

Task<FoundCavity> findCavity(const Skin& skin) { co_return co_await CavityFinder(skin).find(); }

}  // namespace decant
