#include "geometry/cavity/spouts.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/cavity/hollows.h"
#include "geometry/cavity/interior.h"
#include "geometry/cavity/rim.h"
#include "geometry/mesh/clipping.h"
#include "geometry/mesh/connectivity.h"

namespace decant {
namespace {

// A tube through a wall that is within 30° of level is a straw or a drain.
constexpr double kLevelCosine = 0.87;
// The cut round a spout is made in steps of this share of its width.
constexpr double kStrideShare = 0.2;
// Faces that turn inwards by more than 40° make a groove.
constexpr double kGrooveCosine = 0.77;
// Faces that turn by more than 150° are folded together, and may have passed through each other.
constexpr double kFoldCosine = -0.87;
// A top with less than this share of a pot's area is only a knob.
constexpr double kLeastLidShare = 0.01;

/// The inside of a part. A hollow is better than the bare sheet, since it ends at the crest of a
/// lip that curls in. A tube that is nearly level has none.
Task<TriangleMesh> boreOf(const TriangleMesh& part) {
  const Skin skin = co_await Skin::of(part);
  TriangleMesh bore = co_await liningOfSheet(part);
  double least = 0.0;
  if (!rimsOf(bore).empty()) least = 0.9 * co_await volumeWithin(bore);
  for (const Region& hollow : co_await findHollows(skin)) {
    TriangleMesh lining = co_await hollow.lining();
    co_await trimSlivers(lining);
    const double volume = co_await volumeWithin(lining);
    if (volume <= least) continue;
    least = volume;
    bore = std::move(lining);
  }
  co_return bore;
}

/// A clipped lining's rims: the one that the cut made, and the others.
struct CutRims {
  std::optional<Rim> cut;  ///< Nothing unless there is just one.
  std::vector<Rim> others;
};

CutRims rimsAfter(const Clipped& clipped) {
  CutRims found;
  int cuts = 0;
  for (Rim& rim : rimsOf(clipped.mesh)) {
    if (std::ranges::max(rim.vertices) < clipped.firstCut) {
      found.others.push_back(std::move(rim));
    } else {
      found.cut = ++cuts == 1 ? std::optional(std::move(rim)) : std::nullopt;
    }
  }
  return found;
}

/// Joins two rims of a mesh that run along one line in opposite ways, with a strip of triangles.
void zip(TriangleMesh& mesh, std::vector<std::uint32_t> a, std::vector<std::uint32_t> b) {
  const auto gap = [&](std::uint32_t i, std::uint32_t j) {
    return glm::distance(mesh.points[i], mesh.points[j]);
  };
  std::ranges::reverse(b);
  std::ranges::rotate(b, std::ranges::min_element(b, {}, [&](auto j) { return gap(a[0], j); }));
  a.push_back(a.front());
  b.push_back(b.front());
  for (std::size_t i = 0, j = 0; i + 1 < a.size() || j + 1 < b.size();) {
    const bool alongA =
        j + 1 == b.size() || (i + 1 < a.size() && gap(a[i + 1], b[j]) < gap(a[i], b[j + 1]));
    mesh.triangles.push_back(alongA ? Triangle{a[i], a[i + 1], b[j]}
                                    : Triangle{b[j + 1], b[j], a[i]});
    ++(alongA ? i : j);
  }
}

class SpoutJoiner {
 public:
  /// `pot` is the lining with its caps.
  SpoutJoiner(TriangleMesh lining, const MeshCollider& pot)
      : lining_(std::move(lining)), pot_(pot), volume_(pot_.mesh().volume()) {}

  /// Joins the part if it is a spout, and says whether it was.
  Task<bool> join(const TriangleMesh& part) {
    if (!passesThroughWall(part)) co_return false;
    const TriangleMesh bore = co_await boreOf(part);
    const std::vector<Rim> ends = rimsOf(bore);
    if (ends.empty()) co_return false;
    if (co_await volumeWithin(bore) > kLargestSpoutShare * volume_) co_return false;
    const double stride = kStrideShare * std::sqrt(ends.front().mouth.area);
    const Clipped tube = co_await outsideOf(pot_, bore, stride);
    auto [root, tips] = rimsAfter(tube);
    if (!root || tips.empty() || !isFreeEnd(tips.front().mouth, root->mouth)) co_return false;

    MeshCollider passage = co_await MeshCollider::of(cappedSolid(bore));
    Clipped pot = co_await outsideOf(passage, lining_, stride);
    const std::optional<Rim> hole = rimsAfter(pot).cut;
    // A hole that runs into a mouth is only something that leans on the rim.
    if (!hole || std::ranges::min(hole->vertices) < pot.firstCut) co_return false;
    if (std::abs(hole->mouth.normal.y) > kLevelCosine) co_return false;

    for (auto& vertex : root->vertices)
      vertex += static_cast<std::uint32_t>(pot.mesh.points.size());
    lining_ = std::move(pot.mesh);
    lining_.append(tube.mesh);
    zip(lining_, hole->vertices, root->vertices);
    co_await lining_.compactInSteps();
    passages_.emplace_back(std::move(passage), stride);
    co_return true;
  }

  /// `rest` is the model without its spouts.
  Task<SpoutedPot> finish(TriangleMesh rest, const TriangleMesh& spouts) && {
    for (const auto& [passage, stride] : passages_) {
      rest = (co_await outsideOf(passage, std::move(rest), stride)).mesh;
    }
    rest.append(spouts);
    co_await rest.compactInSteps();
    co_return {.lining = std::move(lining_), .wall = std::move(rest)};
  }

 private:
  /// Whether some of a part is well inside the pot and some outside. The pot's own wall is not.
  [[nodiscard]] bool passesThroughWall(const TriangleMesh& part) const {
    constexpr std::size_t kMostSamples = 400;
    const double touching = 1e-3 * lining_.extent();
    bool isIn = false;
    bool isOut = false;
    for (std::size_t i = 0; i < part.points.size(); i += 1 + part.points.size() / kMostSamples) {
      const Vec3& point = part.points[i];
      if (pot_.nearest(point, touching).triangle != kNoIndex) continue;
      (pot_.contains(point) ? isIn : isOut) = true;
    }
    return isIn && isOut;
  }

  /// The loose end of a handle hangs down, or points back at the pot.
  [[nodiscard]] bool isFreeEnd(const Mouth& tip, const Mouth& root) const {
    const Vec3 out = alongPlane(tip.center - pot_.bounds().center, kUnitY);
    const bool pointsBack = glm::dot(tip.normal, directionOr(out, Vec3{0.0})) < -0.5;
    return tip.center.y > root.center.y + std::sqrt(tip.area) && !pointsBack;
  }

  TriangleMesh lining_;
  const MeshCollider& pot_;
  double volume_;
  std::vector<std::pair<MeshCollider, double>> passages_;  ///< Each with the stride of its cut.
};

/// The triangles over the groove that goes round the widest top of a sealed shell.
Task<std::vector<std::uint8_t>> findWeldedLid(const Region& shell) {
  const Skin& skin = shell.skin();
  // These sides face into the pot.
  const auto inward = [&skin](std::uint32_t side) { return areaOf(skin.corners(side)); };
  DisjointSets patches(skin.sideCount());
  const auto joinAcross = [&](auto joins) {
    return forEach(3 * shell.sides().size(), [&, joins](std::uint32_t i) {
      const std::uint32_t side = shell.sides()[i / 3];
      const std::uint32_t other = skin.twin(3 * side + i % 3) / 3;
      if (joins(side, other)) patches.join(side, other);
    });
  };
  std::vector<double> sizes;
  const auto measurePatches = [&](auto sizeOf) {
    sizes.assign(skin.sideCount(), 0.0);
    return forEach(shell.sides().size(), [&, sizeOf](std::uint32_t i) {
      sizes[patches.rootOf(shell.sides()[i])] += sizeOf(shell.sides()[i]);
    });
  };
  const auto largestPatch = [&sizes] {
    return static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
  };

  co_await joinAcross([&](std::uint32_t a, std::uint32_t b) {
    const bool bendsAway = glm::dot(inward(a), centerOf(skin.corners(b)) - skin.point(3 * a)) < 0.0;
    const double cosine = glm::dot(directionOr(inward(a), kUnitY), directionOr(inward(b), kUnitY));
    return cosine > (bendsAway ? kGrooveCosine : kFoldCosine);
  });
  co_await measurePatches([&](auto side) { return glm::length(inward(side)); });
  const std::uint32_t pot = largestPatch();
  const double potArea = sizes[pot];
  const auto isOfPot = [&](std::uint32_t side) { return patches.rootOf(side) == pot; };
  co_await joinAcross([&](std::uint32_t a, std::uint32_t b) { return !isOfPot(a) && !isOfPot(b); });
  co_await measurePatches([&](auto side) { return isOfPot(side) ? 0.0 : -inward(side).y; });
  const std::uint32_t lid = largestPatch();
  if (sizes[lid] < kLeastLidShare * potArea) co_return {};

  std::vector<std::uint8_t> isInLid(skin.mesh().size(), 0);
  for (const std::uint32_t side : shell.sides()) {
    if (patches.rootOf(side) == lid) isInLid[side / 2] = 1;
  }
  co_return isInLid;
}

}  // namespace

Task<std::optional<SpoutedPot>> joinSpouts(const TriangleMesh& model, const TriangleMesh& lining) {
  if (lining.size() == 0) co_return {};
  std::vector<TriangleMesh> parts = co_await partsOf(model);
  if (parts.size() < 2) co_return {};
  const MeshCollider pot = co_await MeshCollider::of(cappedSolid(lining));
  SpoutJoiner joiner(lining, pot);
  TriangleMesh spouts;
  for (TriangleMesh& part : parts) {
    if (co_await joiner.join(part)) spouts.append(std::exchange(part, {}));
  }
  if (spouts.size() == 0) co_return {};
  TriangleMesh rest;
  for (const TriangleMesh& part : parts) {
    co_await Pause{};
    rest.append(part);
  }
  co_return co_await std::move(joiner).finish(std::move(rest), spouts);
}

Task<SealedPot> findSealedPot(const Skin& skin, double leastVolume) {
  const std::span<const double> volumes = skin.airVolumes();
  const auto largest = std::ranges::max_element(volumes);
  if (largest == volumes.end() || *largest <= leastVolume) co_return {};
  Region shell(skin);
  co_await forEach(skin.sideCount(), [&](std::uint32_t side) {
    const bool isOfPot = std::cmp_equal(skin.shell(side), largest - volumes.begin());
    if (isOfPot && skin.isSealed(side)) shell.add(side);
  });
  if (shell.sides().empty()) co_return {};
  SealedPot pot{.lining = co_await shell.lining()};
  pot.isInLid = co_await findWeldedLid(shell);
  co_return pot;
}

}  // namespace decant
