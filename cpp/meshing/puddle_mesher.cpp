#include "meshing/puddle_mesher.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace decant {
namespace {

// The edge rounds over within a few capillary lengths, and only a wider puddle can be lobed. m.
constexpr double kEdgeWidth = 4e-3;
constexpr double kLobedRadius = 0.03;
// Keeps the edge clear of the floor that is drawn under it. m.
constexpr double kLift = 3e-5;
constexpr std::size_t kLobeCount = 5;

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

}  // namespace

void PuddleMesher::fill(const Puddle& puddle, Dyes dyes, RenderMesh& out) const {
  out.centerOn(puddle.center);
  const Look look = lookOf(puddle.layers.meanMedium(), puddle.layers.total(), dyes);
  const std::array<Vec2, kLobeCount> lobes = lobesOf(puddle);
  const PlaneBasis basis = basisAcross(puddle.normal);
  const Vec3x4 up = Vec3x4::all(puddle.normal);

  // The edge is a parabola. The volume of that solid of revolution gives the height of its top.
  const double width = std::min(puddle.radius, kEdgeWidth);
  const double edgeShare = width / puddle.radius;
  const double top = puddle.depth() / (1.0 - 2.0 * edgeShare / 3.0 + square(edgeShare) / 6.0);

  // From the edge inwards; the last ring has shrunk to the centre.
  for (const double inwards : {0.0, 0.15, 0.35, 0.65, 1.0, 1.0 / edgeShare}) {
    const double toTop = std::max(1.0 - inwards, 0.0);
    const double height = top * (1.0 - square(toTop));
    const auto slope = static_cast<float>(2.0 * top * toTop / width);
    const auto radius = static_cast<float>(puddle.radius - inwards * width);
    const Vec3x4 center =
        Vec3x4::all(puddle.center - out.origin + puddle.normal * (height + kLift));
    const std::uint32_t first = out.vertexCount();
    for (std::size_t group = 0; group < Circle::kGroups; ++group) {
      const Float4& cosine = circle_.cosines[group];
      const Float4& sine = circle_.sines[group];
      const Vec3x4 outward = Vec3x4::all(basis.u) * cosine + Vec3x4::all(basis.v) * sine;
      out.addVertices(center + outward * (wander(lobes, cosine, sine) * radius),
                      normalize(up + outward * slope));
    }
    // Light goes down to the floor and back, aslant, and about half of it does so again.
    out.paint(look, 1.0F, static_cast<float>(4.0 * height));
    if (first > 0) out.joinRings(first - std::uint32_t{kSides}, first, kSides);
  }
}

}  // namespace decant
