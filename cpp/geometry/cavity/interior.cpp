#include "geometry/cavity/interior.h"

#include <algorithm>
#include <utility>

#include "geometry/cavity/region.h"
#include "geometry/cavity/rim.h"
#include "geometry/mesh/connectivity.h"
#include "geometry/mesh/mending.h"

namespace decant {
namespace {

// A top ends where faces meet at more than 25°.
constexpr double kTopEdgeCosine = 0.906;
// A top faces up if it is within 70° of level.
constexpr double kTopCosine = 0.34;

}  // namespace

Task<TriangleMesh> liningOfSheet(const TriangleMesh& sheet) {
  if (sheet.size() == 0) co_return {};
  const Skin skin = co_await Skin::of(sheet);
  DisjointSets pieces(skin.sideCount());
  co_await forEach(std::size_t{3} * skin.sideCount(), [&](std::uint32_t half) {
    if (half < skin.twin(half) && !skin.isOpen(half)) pieces.join(half / 3, skin.twin(half) / 3);
  });
  std::vector<double> volumes(skin.sideCount(), 0.0);
  co_await forEach(skin.sideCount(), [&](std::uint32_t side) {
    const Vec3 toMiddle = 0.5 * (skin.box().low + skin.box().high) - skin.point(3 * side);
    volumes[pieces.rootOf(side)] += glm::dot(areaOf(skin.corners(side)), toMiddle);
  });
  const auto magnitude = [](double volume) { return std::abs(volume); };
  const auto largest = std::ranges::max_element(volumes, {}, magnitude) - volumes.begin();

  // The middle of the box may lie outside a flared piece, so the sign above cannot be trusted.
  // Which side is the inside is settled with the mouths capped.
  Region region(skin);
  co_await forEach(skin.sideCount(), [&](std::uint32_t side) {
    if (std::cmp_equal(pieces.rootOf(side), largest)) region.add(side);
  });
  TriangleMesh lining = co_await region.lining();
  if (co_await volumeWithin(lining) < 0.0) lining.flip();
  closeCracks(lining, kWidestCrack * skin.extent());
  if (co_await volumeWithin(lining) > 1e-9 * cube(skin.extent())) co_return lining;
  co_return {};
}

Task<bool> openFlatTops(TriangleMesh& lining) {
  const auto normalOf = [&lining](std::uint32_t t) {
    const Vec3 area = areaOf(lining.corners(t));
    return area == Vec3{0.0} ? kUnitY : glm::normalize(area);
  };
  DisjointSets patches(lining.size());
  std::vector<std::uint8_t> isRuledOut(lining.size(), 0);
  co_await forEachEdge(lining, [&](std::span<const std::uint32_t> edge) {
    const std::uint32_t a = edge.front() / 3;
    const std::uint32_t b = edge.back() / 3;
    if (glm::dot(normalOf(a), normalOf(b)) > kTopEdgeCosine) {
      patches.join(a, b);
    } else if (glm::dot(normalOf(a), centerOf(lining.corners(b)) - lining.corners(a)[0]) > 0.0) {
      // A wall rises from here, so this is a shoulder.
      isRuledOut[a] = isRuledOut[b] = 1;
    }
  });
  co_await forEach(lining.size(), [&](std::uint32_t t) {
    if (isRuledOut[t] != 0 || normalOf(t).y < kTopCosine) isRuledOut[patches.rootOf(t)] = 1;
  });
  const std::uint32_t before = lining.size();
  for (std::uint32_t t = 0; t < lining.size(); ++t) {
    if (isRuledOut[patches.rootOf(t)] == 0) lining.discard(t);
  }
  co_await lining.compactInSteps();
  co_return lining.size() < before;
}

void openSummit(TriangleMesh& lining) {
  const auto height = [](const Vec3& point) { return point.y; };
  const auto summit = std::ranges::max_element(lining.points, {}, height) - lining.points.begin();
  // Only the tip comes off, so that next to none of the cavity is lost.
  constexpr double kTipShare = 0.05;
  const Vec3 tip = lining.points[summit];
  std::vector<std::uint32_t> cuts(lining.points.size(), kNoIndex);
  const auto cutTowards = [&](std::uint32_t vertex) {
    if (cuts[vertex] == kNoIndex) {
      cuts[vertex] = lining.addPoint(glm::mix(tip, lining.points[vertex], kTipShare));
    }
    return cuts[vertex];
  };
  for (std::uint32_t corner = 3 * lining.size(); corner-- > 0;) {
    const Edge edge(lining, corner);
    if (std::cmp_not_equal(edge.from, summit)) continue;
    lining.triangles[corner / 3][corner % 3] = cutTowards(edge.to);
    lining.triangles.push_back({cutTowards(edge.to), edge.opposite, cutTowards(edge.opposite)});
  }
  lining.compact();
}

void closeCracks(TriangleMesh& lining, double widest) {
  const std::vector<Rim> rims = rimsOf(lining);
  for (const Rim& rim : rims) {
    // A lone missing triangle is not meant either, unless it is the only way in.
    const bool isOneTriangle = rim.vertices.size() == 3 && &rim != &rims.front();
    if (isOneTriangle || 2.0 * rim.mouth.area <= widest * rim.mouth.perimeter) stitch(lining, rim);
  }
}

}  // namespace decant
