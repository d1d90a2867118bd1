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
TriangleMesh boreOf(const TriangleMesh& part) {
  const Skin skin(part);
  TriangleMesh bore = liningOfSheet(part);
  const bool isSheet = !rimsOf(bore).empty();
  double least = isSheet ? 0.9 * volumeWithin(bore) : 0.0;
  for (const Region& hollow : findHollows(skin)) {
    TriangleMesh lining = hollow.lining();
    trimSlivers(lining);
    const double volume = volumeWithin(lining);
    if (volume <= least) continue;
    least = volume;
    bore = std::move(lining);
  }
  return bore;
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
  explicit SpoutJoiner(const TriangleMesh& lining)
      : lining_(lining), pot_(cappedSolid(lining)), volume_(pot_.mesh().volume()) {}

  /// Joins the part if it is a spout, and says whether it was.
  bool join(const TriangleMesh& part) {
    if (!passesThroughWall(part)) return false;
    const TriangleMesh bore = boreOf(part);
    const std::vector<Rim> ends = rimsOf(bore);
    if (ends.empty() || volumeWithin(bore) > kLargestSpoutShare * volume_) return false;
    const double stride = kStrideShare * std::sqrt(ends.front().mouth.area);
    const Clipped tube = outsideOf(pot_, bore, stride);
    auto [root, tips] = rimsAfter(tube);
    if (!root || tips.empty() || !isFreeEnd(tips.front().mouth, root->mouth)) return false;

    MeshCollider passage(cappedSolid(bore));
    Clipped pot = outsideOf(passage, lining_, stride);
    const std::optional<Rim> hole = rimsAfter(pot).cut;
    // A hole that runs into a mouth is only something that leans on the rim.
    if (!hole || std::ranges::min(hole->vertices) < pot.firstCut) return false;
    if (std::abs(hole->mouth.normal.y) > kLevelCosine) return false;

    for (auto& vertex : root->vertices)
      vertex += static_cast<std::uint32_t>(pot.mesh.points.size());
    lining_ = std::move(pot.mesh);
    lining_.append(tube.mesh);
    zip(lining_, hole->vertices, root->vertices);
    lining_.compact();
    passages_.emplace_back(std::move(passage), stride);
    return true;
  }

  /// `rest` is the model without its spouts.
  [[nodiscard]] SpoutedPot finish(TriangleMesh rest, const TriangleMesh& spouts) && {
    for (const auto& [passage, stride] : passages_) {
      rest = outsideOf(passage, std::move(rest), stride).mesh;
    }
    rest.append(spouts);
    rest.compact();
    return {.lining = std::move(lining_), .wall = std::move(rest)};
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
  MeshCollider pot_;
  double volume_;
  std::vector<std::pair<MeshCollider, double>> passages_;  ///< Each with the stride of its cut.
};

/// The triangles over the groove that goes round the widest top of a sealed shell.
std::vector<std::uint8_t> findWeldedLid(const Region& shell) {
  const Skin& skin = shell.skin();
  // These sides face into the pot.
  const auto inward = [&skin](std::uint32_t side) { return areaOf(skin.corners(side)); };
  DisjointSets patches(skin.sideCount());
  const auto joinAcross = [&](const auto& joins) {
    for (const std::uint32_t side : shell.sides()) {
      for (std::uint32_t half = 3 * side; half < 3 * side + 3; ++half) {
        if (joins(side, skin.twin(half) / 3)) patches.join(side, skin.twin(half) / 3);
      }
    }
  };
  const auto largestPatch = [&](const auto& sizeOf) {
    std::vector<double> sizes(skin.sideCount(), 0.0);
    for (const std::uint32_t side : shell.sides()) sizes[patches.rootOf(side)] += sizeOf(side);
    const auto largest = std::ranges::max_element(sizes);
    return std::pair{static_cast<std::uint32_t>(largest - sizes.begin()), *largest};
  };

  joinAcross([&](std::uint32_t a, std::uint32_t b) {
    const bool bendsAway = glm::dot(inward(a), centerOf(skin.corners(b)) - skin.point(3 * a)) < 0.0;
    const double cosine = glm::dot(directionOr(inward(a), kUnitY), directionOr(inward(b), kUnitY));
    return cosine > (bendsAway ? kGrooveCosine : kFoldCosine);
  });
  const auto largest = largestPatch([&](auto side) { return glm::length(inward(side)); });
  const std::uint32_t pot = largest.first;
  const double potArea = largest.second;
  const auto isOfPot = [&](std::uint32_t side) { return patches.rootOf(side) == pot; };
  joinAcross([&](std::uint32_t a, std::uint32_t b) { return !isOfPot(a) && !isOfPot(b); });
  const auto [lid, lidArea] =
      largestPatch([&](auto side) { return isOfPot(side) ? 0.0 : -inward(side).y; });
  if (lidArea < kLeastLidShare * potArea) return {};

  std::vector<std::uint8_t> isInLid(skin.mesh().size(), 0);
  for (const std::uint32_t side : shell.sides()) {
    if (patches.rootOf(side) == lid) isInLid[side / 2] = 1;
  }
  return isInLid;
}

}  // namespace

std::optional<SpoutedPot> joinSpouts(const TriangleMesh& model, const TriangleMesh& lining) {
  if (lining.size() == 0) return std::nullopt;
  const std::vector<TriangleMesh> parts = partsOf(model);
  if (parts.size() < 2) return std::nullopt;
  SpoutJoiner joiner(lining);
  TriangleMesh spouts;
  TriangleMesh rest;
  for (const TriangleMesh& part : parts) (joiner.join(part) ? spouts : rest).append(part);
  if (spouts.size() == 0) return std::nullopt;
  return std::move(joiner).finish(std::move(rest), spouts);
}

SealedPot findSealedPot(const Skin& skin, double leastVolume) {
  std::vector<double> volumes(skin.sideCount(), 0.0);
  for (std::uint32_t side = 0; side < skin.sideCount(); ++side) {
    if (!skin.isSealed(side)) continue;
    const Vec3 arm = skin.point(3 * side) - skin.point(3 * skin.shell(side));
    volumes[skin.shell(side)] -= glm::dot(areaOf(skin.corners(side)), arm) / 3.0;
  }
  const auto largest = std::ranges::max_element(volumes);
  if (*largest <= leastVolume) return {};
  Region shell(skin);
  for (std::uint32_t side = 0; side < skin.sideCount(); ++side) {
    if (std::cmp_equal(skin.shell(side), largest - volumes.begin())) shell.add(side);
  }
  return {.lining = shell.lining(), .isInLid = findWeldedLid(shell)};
}

}  // namespace decant
