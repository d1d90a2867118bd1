#include "solvers/common/ambience_survey.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "numerics/point_lanes.h"

namespace decant {
namespace {

// About the most bins across and up. A bin is at least two spacings each way.
constexpr float kColumnsAcross = 14.0F;
constexpr float kLayersUp = 64.0F;
// A solid is wet if a particle is this near to it. A grid keeps them up to one off a thin solid.
constexpr double kTouching = 2.0;
// A column counts in full when it is this far from the solid.
constexpr double kClear = 2.5;
// It keeps the plane level in a direction in which the columns do not spread. In columns.
constexpr double kLevelRidge = 0.5;

/// A plane y = a + b x + c z, by least squares.
class PlaneFit {
 public:
  void add(const Vec3& point, double weight) {
    const Vec3 terms{1.0, point.x, point.z};
    products_ += glm::outerProduct(terms, terms * weight);
    heights_ += terms * (point.y * weight);
  }
  [[nodiscard]] bool isEmpty() const { return products_[0][0] == 0.0; }
  /// (a, b, c). Slopes are held back as if the points were spread `ridge` further.
  [[nodiscard]] Vec3 solve(double ridge) const {
    glm::dmat3 products = products_;
    for (const int slope : {1, 2}) products[slope][slope] += square(ridge) * products_[0][0];
    return glm::inverse(products) * heights_;
  }

 private:
  glm::dmat3 products_{0.0};
  Vec3 heights_{0.0};
};

bool touches(const Vec3& point, const Collider& solid, const Pose& pose, double reach,
             std::span<const Obstacle> walls) {
  const auto [distance, normal] = solid.roughProximity(pose.toLocal(point), reach);
  if (distance > reach) return false;
  const Vec3 onSolid = point - pose.directionToWorld(normal) * distance;
  return std::ranges::none_of(walls, [&](const Obstacle& wall) {
    return wall.collider->trace(wall.end.toLocal(point), wall.end.toLocal(onSolid)).has_value();
  });
}

}  // namespace

Ambience AmbienceSurvey::round(const Collider& solid, const Pose& pose,
                               const ParticleLiquid& liquid, const Vec3& up,
                               std::span<const Obstacle> walls) {
  const LocalFrame& frame = liquid.frame();
  const PlaneBasis across = basisAcross(up);
  const glm::dmat3 fromUpright{across.u, up, -across.v};
  const glm::mat3 toUpright{glm::transpose(fromUpright)};
  const Vec3f center = frame.toLocal(pose.position);
  const double radius = solid.bounds().radius / frame.unit;
  const auto reach = static_cast<float>(radius + kReach);
  lay(toUpright * center, reach);

  const Float4 perBin = toLanes(1.0F / bins_.size);
  const Float4 lowest = toLanes(bins_.low);
  const Float4 binCounts = toLanes(Vec3f{bins_.counts}, 1.0F);
  const Float4 strides = toLanes({bins_.counts.y, 1, bins_.counts.x * bins_.counts.y});
  const std::array axes{toLanes(toUpright[0]), toLanes(toUpright[1]), toLanes(toUpright[2])};
  bool isWet = false;
  Vec3 flow{0.0};
  double count = 0.0;
  for (const Particle& particle : liquid.particles()) {
    const Vec3f& place = particle.position;
    const Float4 bin =
        (axes[0] * place.x + axes[1] * place.y + (axes[2] * place.z - lowest)) * perBin;
    if (Float4::bitsOf((bin >= 0.0F) & (bin < binCounts)) != 0xFU) continue;
    ++counts_[static_cast<int>((floor(bin) * strides).sum())];
    const float squared = glm::dot(place - center, place - center);
    if (squared > reach * reach) continue;
    flow += Vec3{particle.velocity};
    ++count;
    isWet = isWet ||
            (squared < square(radius + kTouching) &&
             touches(frame.toWorld(particle.position), solid, pose, kTouching * frame.unit, walls));
  }
  if (!isWet) return {};

  PlaneFit fit;
  const Vec3 low = Vec3{bins_.low - toUpright * center};
  const double width = bins_.size.x;
  for (int column = 0; column < bins_.counts.x * bins_.counts.z; ++column) {
    const std::optional<double> height = heightIn(column);
    if (!height) continue;
    const int row = column / bins_.counts.x;
    const Vec3 top =
        low + Vec3{(column % bins_.counts.x + 0.5) * width, *height, (row + 0.5) * width};
    // Under the solid, and hard by it, the top of the liquid is not its free surface.
    const Vec3 local = pose.directionToLocal(fromUpright * top) * frame.unit;
    const double exactWithin = (kClear + 0.5 * width) * frame.unit;
    const double clearance =
        solid.roughProximity(local, exactWithin).distance / frame.unit - 0.5 * width;
    // Columns fade in and out, so that the surface does not jump as the solid moves.
    fit.add(top, std::clamp(1.0 - 0.5 * (kClear - clearance), 0.0, 1.0) *
                     std::clamp((reach - glm::length(Vec2{top.x, top.z})) / width + 0.5, 0.0, 1.0));
  }
  if (fit.isEmpty()) return {};

  const Vec3 plane = fit.solve(kLevelRidge * width);
  const Vec3 normal = fromUpright * glm::normalize(Vec3{-plane.y, 1.0, -plane.z});
  return {.body = liquid.id(),
          .surface = {.up = normal,
                      .height = glm::dot(normal, pose.position + up * (plane.x * frame.unit))},
          .flow = flow * (frame.unit / count),
          .medium = liquid.liquid().meanMedium(),
          .temperature = liquid.liquid().temperature(),
          .grain = frame.unit};
}

void AmbienceSurvey::lay(const Vec3f& center, float reach) {
  // Whole numbers of spacings, so that particles that still lie on their lattice count evenly.
  const Vec3f size =
      glm::max(glm::ceil(2.0F * reach / Vec3f{kColumnsAcross, kLayersUp, kColumnsAcross}), 2.0F);
  bins_ = {.low = glm::floor((center - reach) / size) * size,
           .size = size,
           .counts = glm::ivec3{glm::ceil(2.0F * reach / size)} + 1};
  counts_.assign(static_cast<std::size_t>(bins_.counts.x) * bins_.counts.y * bins_.counts.z, 0);
}

std::optional<double> AmbienceSurvey::heightIn(int column) const {
  const std::uint32_t* layers = &counts_[static_cast<std::size_t>(column) * bins_.counts.y];
  const double full = bins_.size.x * bins_.size.y * bins_.size.z;
  for (int layer = bins_.counts.y - 1; layer >= 0; --layer) {
    if (layers[layer] <= 0.5 * full) continue;
    const double above = layer + 1 < bins_.counts.y ? layers[layer + 1] : 0.0;
    // A wall may take up some of the column. The layers beneath tell how much.
    double room = layers[layer];
    for (int under = std::max(layer - 2, 0); under < layer; ++under) {
      room = std::max<double>(room, layers[under]);
    }
    return (layer + (layers[layer] + above) / std::min(room, full)) * bins_.size.y;
  }
  return std::nullopt;
}

}  // namespace decant
