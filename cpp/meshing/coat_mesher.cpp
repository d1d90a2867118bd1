#include "meshing/coat_mesher.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// Facets cut the corners of a round solid, so even the thinnest coat is drawn this far out. m.
constexpr double kCoatClearance = 2.5e-4;

}  // namespace

void CoatMesher::wrap(const Coat& coat, const Collider& solid) {
  solid_ = coat.solid;
  area_ = coat.area;
  center_ = coat.center;
  const PlaneBasis basis = basisAcross(-coat.edge.up);
  const Vec3 top = coat.center + coat.edge.up * coat.edge.depthOf(coat.center);
  // The ball is a bullet, which hangs from the coat's edge and is wide enough to go round the
  // solid.
  const double width = std::max(0.5 * coat.area / coat.height, 0.7 * std::sqrt(coat.area));
  for (std::uint32_t ring = 0; ring < kRings; ++ring) {
    const double along = ring / (kRings - 1.0);
    const double bend = 0.5 * kPi * std::max(2.5 * along - 1.5, 0.0);
    const double depth = 0.8 * coat.height * std::min(along / 0.6, 1.0) +
                         (width + 0.2 * coat.height) * std::sin(bend);
    for (std::uint32_t side = 0; side < kSides; ++side) {
      const double angle = 2.0 * kPi * side / kSides;
      const Vec3 outward = basis.u * std::cos(angle) + basis.v * std::sin(angle);
      const Vec3 far = top - coat.edge.up * depth + outward * (width * std::cos(bend));
      const auto [distance, normal] = solid.proximity(far);
      skin_[ring * kSides + side] = {.position = far - normal * distance, .normal = normal};
    }
  }
}

void CoatMesher::fill(const Coat& coat, const Collider& solid, const Pose& pose, const Vec3& up,
                      Dyes dyes, RenderMesh& out) {
  if (coat.solid != solid_ || coat.area != area_ || coat.center != center_) wrap(coat, solid);
  if (out.positions.empty()) out.centerOn(pose.position);
  const Look look = lookOf(coat.layers.meanMedium(), coat.layers.total(), dyes);
  const Vec3 down = pose.directionToLocal(-up);
  Range depths;
  for (const Point& point : skin_) depths.include(glm::dot(down, point.position));

  const std::uint32_t first = out.vertexCount();
  const double mean = coat.thickness();
  for (const auto& [position, normal] : skin_) {
    // It thickens as the root of the way down (Jeffreys 1930), and thins to nothing at its edge.
    const double along = (glm::dot(down, position) - depths.low) / std::max(depths.size(), 1e-9);
    const double inside = glm::smoothstep(0.0, 0.15 * coat.height, coat.edge.depthOf(position));
    const double thickness = inside * (kCoatClearance + 1.3 * mean * std::sqrt(along));
    out.addVertex(pose.toWorld(position + normal * thickness) - out.origin,
                  pose.directionToWorld(normal));
    // Light goes in to the solid and out again, aslant.
    out.paint(look, static_cast<float>(4.0 * thickness));
  }
  std::ranges::fill(out.sitting.extend(skin_.size()), 1.0F);
  for (std::uint32_t ring = 1; ring < kRings; ++ring) {
    out.joinRings(first + (ring - 1) * kSides, first + ring * kSides, kSides);
  }
}

}  // namespace decant
