#include "meshing/churn/churn_mesher.h"

#include <algorithm>

#include "meshing/surface/drink_looks.h"
#include "solvers/vessel/hydrostatics.h"

namespace decant {
namespace {

// Under every point of a vessel, and still finite for the shader. m.
constexpr float kBottomless = -1e6F;
// A head is folded in no faster than this many times as fast as air is.
constexpr double kFoamInAir = 4.0;

void writeTexels(const ChurnField& field, double calmness, RenderMesh& out) {
  const Voxels& liquid = field.liquid();
  out.churn = {.low = liquid.origin - 0.5F * liquid.spacing,
               .high = liquid.last() + 0.5F * liquid.spacing,
               .texels = {liquid.counts.x, liquid.counts.y, liquid.counts.z},
               .range = field.range(),
               .calmness = calmness};
  const float scale = 127.4F / field.range();
  const float* value = liquid.values.data();
  for (std::uint8_t& texel : out.churnTexels.extend(liquid.size())) {
    texel = static_cast<std::uint8_t>(static_cast<std::int32_t>(128.0F + scale * *value++));
  }
}

}  // namespace

void ChurnMesher::fill(const Vessel& vessel, const Churn& churn, double sinceStep, Dyes dyes,
                       RenderMesh& out) {
  const Layers& layers = vessel.layers();
  if (layers.empty()) return;
  const VesselState& state = vessel.state();
  const Shape& shape = vessel.shape();
  const double calmness = churn.calmness();
  const double foam = foamHeight(vessel);
  const double head = drawnHead(vessel, foam);
  const double volume = std::min(layers.bulk() + head, shape.volume());
  const Plane plane =
      shape.surfaceFor(volume, vessel.pose().directionToLocal(state.feltUp), state.surface.height);
  field_.measure(churn, layers.standingVolume() + head,
                 {.plane = plane,
                  .relief = state.waves.reliefOf(layers.size() - 1, layers, plane, sinceStep),
                  .volume = volume,
                  .weight = calmness},
                 std::max(sinceStep, 0.0));
  const IndexRange top = net_.wrap(field_, churn.map().cavity(), out);
  writeTexels(field_, calmness, out);

  // Felt gravity swings wildly in a shake, and what is drawn by heights, as mist is, must not.
  out.up = vessel.pose().directionToLocal(
      directionOr(glm::mix(state.waves.meanUp(), state.feltUp, calmness), state.feltUp));
  const double level = shape.surfaceFor(volume, out.up, plane.height).height;
  for (std::size_t v = 0; v < out.vertexCount(); ++v) {
    const auto height = static_cast<float>(glm::dot(out.up, Vec3{out.positions[v]}));
    LayerSpan& span = out.layerSpans.begin()[v];
    // The field knows only small depths, and a head is deeper than those.
    const float calmDepth = static_cast<float>(calmness * (level - height)) *
                            glm::smoothstep(0.2F, 0.7F, span.top / field_.range());
    span = {.bottom = kBottomless, .top = height + std::max(span.top, calmDepth)};
  }

  const Portion all{layers.total(), layers.meanMedium()};
  // Foam that has been folded back in is more air.
  const double folded =
      (1.0 - calmness) * std::min(head / all.volume, kFoamInAir * state.drink.air);
  const Look look = lookIn(vessel, all, dyes).aerated(folded);
  if (vessel.strata().size() > 1) describeStrata(vessel, dyes, out);
  for (DrawnStratum& stratum : out.strata) stratum.look = stratum.look.aerated(folded);
  out.paint(look, 0.0F);
  DrawnLayer drawn = describeLayer(all, look, level);
  drawn.indices.count = out.indexCount();
  drawn.topIndices = top;
  out.layers.push_back(drawn);
  out.surface =
      describeSurface(vessel, std::max(shape.cutBelow(plane).area, 1e-9), calmness * foam);
}

}  // namespace decant
