#include "meshing/render_mesh.h"

#include "base/lanes.h"

namespace decant {
namespace {

// Origins lie on a grid this coarse, so a scene near the world's origin is measured from it. A
// float resolves a micrometre at this distance. m.
constexpr double kOriginSpacing = 16.0;
// Liquid that scatters light within a few millimetres hides what is behind it. 1/m.
constexpr float kOpaqueTurbidity = 300.0F;

}  // namespace

void RenderMesh::clear() {
  positions.clear();
  normals.clear();
  tints.clear();
  traits.clear();
  layerSpans.clear();
  sitting.clear();
  triangles.clear();
  up = kUnitY;
  layers.clear();
  strata.clear();
  surface = {};
  churn = {};
  churnTexels.clear();
  origin = Vec3{0.0};
  opaque = true;
  hasOneLook = false;
}

void RenderMesh::centerOn(const Vec3& point) {
  origin = glm::round(point / kOriginSpacing) * kOriginSpacing + 0.0;  // Adding 0 turns -0 into 0.
}

void RenderMesh::paintUpTo(std::size_t end, const Look& look, float thickness) {
  const Float4 tint{look.absorption.x, look.absorption.y, look.absorption.z, look.colorDepth};
  const Float4 trait{look.turbidity, look.metalness, look.refractiveIndex, thickness};
  for (VertexTint& each : tints.extend(end - tints.size())) tint.store(&each.absorption.x);
  for (VertexTraits& each : traits.extend(end - traits.size())) trait.store(&each.turbidity);
  opaque = opaque && (look.turbidity >= kOpaqueTurbidity || look.metalness >= 1.0F);
}

void RenderMesh::joinRings(std::uint32_t first, std::uint32_t second, std::uint32_t count) {
  Triangle* triangle = triangles.extend(std::size_t{2} * count).data();
  const auto join = [&](std::uint32_t i, std::uint32_t next) {
    *triangle++ = {first + i, first + next, second + next};
    *triangle++ = {first + i, second + next, second + i};
  };
  for (std::uint32_t i = 0; i + 1 < count; ++i) join(i, i + 1);
  join(count - 1, 0);
}

void RenderMesh::finish(float unitsPerMeter) {
  if (unitsPerMeter != 1.0F) {
    for (Vec3f& position : positions) position *= unitsPerMeter;
  }
  const auto inLanes = [](const Vec3f& v) { return Float4{v.x, v.y, v.z, 0.0F}; };
  Float4 low = positions.empty() ? Float4{} : inLanes(positions[positions.size() - 1]);
  Float4 high = low;
  // Each load runs over into the next position, so the last is not loaded.
  for (std::size_t i = 1; i < positions.size(); ++i) {
    const Float4 position = Float4::load(&positions[i - 1].x);
    low = min(low, position);
    high = max(high, position);
  }
  box = {.low = {low[0], low[1], low[2]}, .high = {high[0], high[1], high[2]}};
}

}  // namespace decant
