#include "solvers/vessel/waves/crest.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace decant {
namespace {

constexpr int kMostPiecesOfAnEdge = 16;
// The fit weights the rim by its nearness to the crest. The weight falls to a quarter where the
// squared distance is this share of the mouth's area.
constexpr double kNearShare = 0.15;
// A ridge term, which keeps the fitted plane level in any direction in which the rim does not run.
constexpr double kRidge = 1e-2;
constexpr double kSteepest = 1.0;
// A real crest may be this many times the bound on it, which is an estimate.
constexpr double kOverBound = 1.3;

/// Calls `use(point, length, height)` along the rim, about as often as the relief bends.
void forRimPoints(std::span<const RimEdge> rim, const Relief& relief, const auto& use) {
  std::array<Vec3, kLaneCount> points{};
  std::array<double, kLaneCount> lengths{};
  std::size_t count = 0;
  const auto flush = [&] {
    const Float4 heights =
        relief.heightsAt(Vec3x4::of({points[0], points[1], points[2], points[3]}));
    for (std::size_t lane = 0; lane < count; ++lane)
      use(points[lane], lengths[lane], heights[lane]);
    count = 0;
  };
  const double perMeter = 1.0 / relief.grain();
  for (const RimEdge& edge : rim) {
    const double length = edge.length();
    const int pieces =
        static_cast<int>(std::min<double>(length * perMeter + 1.0, kMostPiecesOfAnEdge));
    const double share = 1.0 / pieces;
    for (int i = 0; i < pieces; ++i) {
      points[count] = glm::mix(edge.from, edge.to, (i + 0.5) * share);
      lengths[count] = length * share;
      if (++count == kLaneCount) flush();
    }
  }
  flush();
}

}  // namespace

std::optional<Crest> findCrest(const Mouth& mouth, std::span<const RimEdge> rim,
                               const Plane& surface, const Relief& relief, double scale,
                               double tallest) {
  // A rim may lie far from the pool, as past a waist, where the modes' shapes run wild.
  const auto liftOf = [&](double height) {
    return std::clamp(scale * height, -kOverBound * tallest, kOverBound * tallest);
  };
  Crest crest;
  forRimPoints(rim, relief, [&](const Vec3& point, double /*length*/, float height) {
    const double lift = liftOf(height);
    const double head = surface.depthOf(point) + lift;
    if (head > crest.head) crest = {.point = point, .head = head, .lift = lift};
  });
  if (crest.head <= 0.0) return std::nullopt;

  // The slope through the crest that fits the rim near it best, by least squares.
  const PlaneBasis basis = basisAcross(surface.up);
  Vec2 spread{0.0};
  double shear = 0.0;
  Vec2 moment{0.0};
  forRimPoints(rim, relief, [&](const Vec3& point, double length, float height) {
    const Vec2 arm{glm::dot(point - crest.point, basis.u), glm::dot(point - crest.point, basis.v)};
    const double weight = length / square(kNearShare * mouth.area + glm::dot(arm, arm));
    spread += weight * arm * arm;
    shear += weight * arm.x * arm.y;
    moment += weight * arm * (liftOf(height) - crest.lift);
  });
  spread += kRidge * (spread.x + spread.y);
  const double determinant = spread.x * spread.y - square(shear);
  Vec2 slope{0.0};
  if (determinant > 0.0) {
    slope = (Vec2{spread.y, spread.x} * moment - shear * Vec2{moment.y, moment.x}) / determinant;
    slope *= kSteepest / std::max(glm::length(slope), kSteepest);
  }
  crest.up = glm::normalize(surface.up - basis.u * slope.x - basis.v * slope.y);
  return crest;
}

}  // namespace decant
