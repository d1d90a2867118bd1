#include "meshing/puddle_mesher.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

namespace decant {
namespace {

// The edge rounds over within a few capillary lengths, and only a wider puddle can be lobed. m.
constexpr double kEdgeWidth = 4e-3;
constexpr double kLobedRadius = 0.03;
// A heap that is deeper than that rounds over in this many times its further depth.
constexpr double kHeapSlope = 4.0;
// Keeps the edge clear of the floor that is drawn under it. m.
constexpr double kLift = 3e-5;
constexpr std::size_t kLobeCount = 5;
// Up to this radius, one side for each spoke stays within 0.1 mm of a circle. m.
constexpr double kCoarseRadius = 0.02;
constexpr std::size_t kMostGroups = 2 * Puddle::kSpokes / kLaneCount;

/// Each harmonic's cosine and sine weights, fixed by the puddle's id.
std::array<Vec2, kLobeCount> lobesOf(const Puddle& puddle) {
  const double size = 0.13 * glm::smoothstep(kEdgeWidth, kLobedRadius, puddle.radius);
  std::array<Vec2, kLobeCount> lobes{};
  for (std::size_t i = 0; i < kLobeCount; ++i) {
    const auto harmonic = static_cast<double>(i + 2);
    const double phase = 2.39996 * square(harmonic) * puddle.id;
    lobes[i] = Vec2{std::cos(phase), std::sin(phase)} * (size / harmonic);
  }
  return lobes;
}

/// The outline's radius over the circle's, at four angles.
Float4 wander(const std::array<Vec2, kLobeCount>& lobes, const Float4& cosine, const Float4& sine) {
  Float4 radius = 1.0F;
  Float4 c = cosine;
  Float4 s = sine;
  for (const Vec2& lobe : lobes) {
    const Float4 nextCosine = c * cosine - s * sine;
    s = s * cosine + c * sine;
    c = nextCosine;
    radius += c * static_cast<float>(lobe.x) + s * static_cast<float>(lobe.y);
  }
  return radius;
}

/// How far the ground lets a side of the outline go, and how high a bank there is. There are two
/// sides for each spoke, and the odd ones lie on the straight line between two spokes' ends.
Vec2 boundOf(const Puddle& puddle, std::size_t side) {
  const auto endOf = [&puddle](std::size_t index) {
    const Spoke& spoke = puddle.spokes[index % Puddle::kSpokes];
    const bool isWetBank = spoke.end == Spoke::End::kBank && spoke.reach < puddle.radius;
    return Vec2{spoke.end == Spoke::End::kOpen ? 2.0 * puddle.radius : spoke.reach,
                isWetBank ? spoke.ground : 0.0};
  };
  const Vec2 a = endOf(side / 2);
  const Vec2 b = endOf((side + 1) / 2);
  const double chord = 2.0 * a.x * b.x / (a.x + b.x) * std::cos(kPi / Puddle::kSpokes);
  return {side % 2 == 0 ? a.x : std::min(chord, 1.15 * std::min(a.x, b.x)), 0.5 * (a.y + b.y)};
}

}  // namespace

void PuddleMesher::fill(const Puddle& puddle, const Pose& ledgePose, Dyes dyes,
                        RenderMesh& out) const {
  const PuddleFrame frame = puddle.frameAt(ledgePose);
  if (out.positions.empty()) out.centerOn(frame.center);
  using Groups = std::span<const Float4>;
  const bool isCoarse = puddle.radius < kCoarseRadius;
  const Groups cosines = isCoarse ? Groups{coarse_.cosines} : fine_.cosines;
  const Groups sines = isCoarse ? Groups{coarse_.sines} : fine_.sines;
  const auto sides = static_cast<std::uint32_t>(cosines.size() * kLaneCount);
  const Look look = lookOf(puddle.layers.meanMedium(), puddle.layers.total(), dyes);
  const std::array<Vec2, kLobeCount> lobes = lobesOf(puddle);
  const Vec3x4 up = Vec3x4::all(frame.normal);
  const Vec3x4 u = Vec3x4::all(frame.across);
  const Vec3x4 v = Vec3x4::all(glm::cross(frame.normal, frame.across));
  const Vec3x4 center = Vec3x4::all(frame.center - out.origin + frame.normal * kLift);

  std::array<Float4, kMostGroups> outline{};
  std::array<Float4, kMostGroups> banks{};
  const bool isBounded = puddle.isBounded();
  for (std::size_t group = 0; group < cosines.size(); ++group) {
    outline[group] =
        wander(lobes, cosines[group], sines[group]) * static_cast<float>(puddle.radius);
    if (!isBounded) continue;
    std::array<glm::vec2, kLaneCount> bounds{};
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
      bounds[lane] = boundOf(puddle, (group * kLaneCount + lane) * (isCoarse ? 2 : 1));
    }
    outline[group] =
        min(outline[group], Float4{bounds[0].x, bounds[1].x, bounds[2].x, bounds[3].x});
    banks[group] = {bounds[0].y, bounds[1].y, bounds[2].y, bounds[3].y};
  }

  // The edge is a parabola. The volume of that solid of revolution gives the height of its top.
  const double width = std::min(
      puddle.radius, std::max(kEdgeWidth, kHeapSlope * (puddle.depth() - kEdgeWidth) + kEdgeWidth));
  const double edgeShare = width / puddle.radius;
  const double top = puddle.depth() / (1.0 - 2.0 * edgeShare / 3.0 + square(edgeShare) / 6.0);

  // From the edge inwards; the last ring has shrunk to the centre.
  for (const double inwards : {0.0, 0.15, 0.35, 0.65, 1.0, 1.0 / edgeShare}) {
    const double toTop = std::max(1.0 - inwards, 0.0);
    const double height = top * (1.0 - square(toTop));
    const auto slope = static_cast<float>(2.0 * top * toTop / width);
    const auto inset = static_cast<float>(inwards * edgeShare);
    const std::uint32_t first = out.vertexCount();
    for (std::size_t group = 0; group < cosines.size(); ++group) {
      const Vec3x4 outward = u * cosines[group] + v * sines[group];
      const Float4 rise =
          max(min(banks[group], static_cast<float>(top)), static_cast<float>(height));
      out.addVertices(center + outward * (outline[group] * (1.0F - inset)) + up * rise,
                      normalize(up + outward * slope));
    }
    out.paint(look, static_cast<float>(height));
    if (inwards > 0.0) out.joinRings(first - sides, first, sides);
  }
}

}  // namespace decant
