#include "geometry/cavity/rim.h"

#include <algorithm>
#include <utility>

#include "geometry/mesh/connectivity.h"
#include "geometry/mesh/mesh_cutter.h"
#include "geometry/triangulator.h"

namespace decant {

Mouth mouthWithin(std::span<const Vec3> loop) {
  Mouth mouth;
  Vec3 area{0.0};
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const RimEdge edge{.from = loop[i], .to = loop[(i + 1) % loop.size()]};
    area += areaOf({loop.front(), edge.from, edge.to});
    mouth.center += edge.middle() * edge.length();
    mouth.perimeter += edge.length();
  }
  mouth.center = mouth.perimeter > 0.0 ? mouth.center / mouth.perimeter : loop.front();
  mouth.area = glm::length(area);
  if (mouth.area <= 0.0) return mouth;
  mouth.normal = area / mouth.area;
  // Within the mouth's plane, the centre moves to the centroid of its area. The mean of the rim
  // would be pulled towards a side where the rim is wavy.
  Vec3 moment{0.0};
  for (Vec3 from = loop.back() - mouth.center; const Vec3& point : loop) {
    const Corners wedge{Vec3{0.0}, from, point - mouth.center};
    moment += centerOf(wedge) * glm::dot(areaOf(wedge), mouth.normal);
    from = wedge[2];
  }
  const bool isThin = mouth.area < 1e-6 * square(mouth.perimeter);
  if (!isThin) mouth.center += alongPlane(moment, mouth.normal) / mouth.area;
  return mouth;
}

Task<> trimSlivers(TriangleMesh& lining) {
  constexpr double kSharpestCosine = 0.87;  // 30°
  std::vector<std::uint8_t> isOpen(3 * lining.triangles.size(), 0);
  const std::vector<std::uint32_t> open = openCorners(lining);
  for (const std::uint32_t corner : open) isOpen[corner] = 1;
  for (const std::uint32_t corner : open) {
    if (isOpen[corner - corner % 3 + (corner + 1) % 3] == 0) continue;
    const Edge edge(lining, corner);
    const auto fromTip = [&](std::uint32_t vertex) {
      return directionOr(lining.points[vertex] - lining.points[edge.to], Vec3{0.0});
    };
    if (glm::dot(fromTip(edge.from), fromTip(edge.opposite)) > kSharpestCosine) {
      lining.discard(corner / 3);
    }
  }
  co_await lining.compactInSteps();
}

std::vector<Rim> rimsOf(const TriangleMesh& lining) {
  std::vector<std::uint32_t> following(lining.points.size(), kNoIndex);
  for (const std::uint32_t corner : openCorners(lining)) {
    following[Edge(lining, corner).to] = Edge(lining, corner).from;
  }
  std::vector<Rim> rims;
  for (std::uint32_t first = 0; first < following.size(); ++first) {
    if (following[first] == kNoIndex) continue;
    Rim rim;
    std::vector<Vec3> loop;
    for (std::uint32_t at = first; following[at] != kNoIndex;) {
      rim.vertices.push_back(at);
      loop.push_back(lining.points[at]);
      at = std::exchange(following[at], kNoIndex);
    }
    if (loop.size() < 3) continue;
    rim.mouth = mouthWithin(loop);
    const auto narrower = [&rim](const Rim& other) { return other.mouth.area < rim.mouth.area; };
    const auto place = std::ranges::find_if(rims, narrower);
    rims.insert(place, std::move(rim));
  }
  return rims;
}

std::vector<Vec3> pointsAcross(const TriangleMesh& lining, const Rim& rim) {
  constexpr std::size_t kCount = 12;
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < kCount; ++i) {
    const Vec3& onRim = lining.points[rim.vertices[i * rim.vertices.size() / kCount]];
    points.push_back(glm::mix(rim.mouth.center, onRim, i % 3 == 0 ? 0.2 : 0.55));
  }
  return points;
}

bool isStarShaped(const TriangleMesh& lining, const Rim& rim) {
  // A rim that follows the edges of small triangles doubles back a little here and there.
  constexpr double kMostOverlap = 0.01;
  double overlap = 0.0;
  for (std::uint32_t from = rim.vertices.back(); const std::uint32_t to : rim.vertices) {
    const Vec3 area = areaOf({rim.mouth.center, lining.points[from], lining.points[to]});
    overlap -= std::min(glm::dot(area, rim.mouth.normal), 0.0);
    from = to;
  }
  return overlap <= kMostOverlap * rim.mouth.area;
}

void cap(TriangleMesh& lining, const Rim& rim) {
  if (isStarShaped(lining, rim)) {
    const std::uint32_t center = lining.addPoint(rim.mouth.center);
    for (std::uint32_t from = rim.vertices.back(); const std::uint32_t to : rim.vertices) {
      lining.triangles.push_back({from, to, center});
      from = to;
    }
    return;
  }
  Loops loops{.ends = {static_cast<std::uint32_t>(rim.vertices.size())}};
  for (const std::uint32_t vertex : rim.vertices) {
    loops.points.emplace_back(lining.points[vertex] - rim.mouth.center);
  }
  Triangulator triangulator;
  for (const auto& [a, b, c] : triangulator.fill(loops, rim.mouth.normal)) {
    lining.triangles.push_back({rim.vertices[a], rim.vertices[b], rim.vertices[c]});
  }
}

Barrier cappedSolid(TriangleMesh lining) {
  for (const Rim& rim : rimsOf(lining)) cap(lining, rim);
  return Barrier::solid(std::move(lining));
}

Task<double> volumeWithin(const TriangleMesh& lining) {
  const std::vector<Rim> rims = rimsOf(lining);
  co_await Pause{};
  TriangleMesh solid = lining;
  for (const Rim& rim : rims) cap(solid, rim);
  co_await Pause{};
  co_return solid.volume();
}

double uprightCapacity(TriangleMesh lining) {
  Range lips;
  for (const Rim& rim : rimsOf(lining)) {
    for (const std::uint32_t vertex : rim.vertices) lips.include(lining.points[vertex].y);
    cap(lining, rim);
  }
  return MeshCutter(lining, BoxTree::over(lining).finish()).cutBelow({.height = lips.low}).volume;
}

void stitch(TriangleMesh& lining, const Rim& rim) {
  std::vector<std::uint32_t> left = rim.vertices;
  while (left.size() >= 3) {
    const auto at = [&left](std::size_t i) { return left[i % left.size()]; };
    const auto span = [&](std::size_t i) {
      return glm::distance(lining.points[at(i)], lining.points[at(i + 2)]);
    };
    std::size_t narrowest = 0;
    for (std::size_t i = 1; i < left.size(); ++i) {
      if (span(i) < span(narrowest)) narrowest = i;
    }
    lining.triangles.push_back({at(narrowest), at(narrowest + 1), at(narrowest + 2)});
    left.erase(left.begin() + static_cast<std::ptrdiff_t>((narrowest + 1) % left.size()));
  }
}

TriangleMesh thickened(const TriangleMesh& lining, double thickness) {
  TriangleMesh outside = lining;
  outside.offset(thickness);
  TriangleMesh solid = lining;
  solid.flip();
  const auto shift = static_cast<std::uint32_t>(solid.points.size());
  solid.append(outside);
  for (const std::uint32_t corner : openCorners(lining)) {
    const Edge edge(lining, corner);
    solid.triangles.push_back({edge.from, edge.to, edge.to + shift});
    solid.triangles.push_back({edge.from, edge.to + shift, edge.from + shift});
  }
  return solid;
}

}  // namespace decant
