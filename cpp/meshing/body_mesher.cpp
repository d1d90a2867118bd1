#include "meshing/body_mesher.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "meshing/surface/drink_looks.h"
#include "meshing/surface/film_mesher.h"
#include "solvers/vessel/hydrostatics.h"

namespace decant {
namespace {

// Further than any height in a vessel, and still finite for the shader. m.
constexpr float kUnbounded = 1e6F;
// Waves and a meniscus hold no volume between upright walls. What they do hold between others is
// made good by swelling the surface if it is this small, and by moving the waterline if not.
constexpr double kSwellShare = 0.005;
constexpr int kMostTries = 6;

/// The top layer takes in its `head`.
double drawnBulk(const Layers& layers, std::size_t layer, double head) {
  return layers.bulkUpTo(layer) + (layer + 1 == layers.size() ? head : 0.0);
}

}  // namespace

std::optional<Likeness> likenessOf(const Vessel& vessel, Dyes dyes) {
  const VesselState& state = vessel.state();
  if (vessel.strata().size() != 1 || vessel.churn() != nullptr || !state.intruders.empty() ||
      state.drink.foam.volume > 0.0 || !state.drink.film.reach.empty() || !state.waves.isFlat()) {
    return std::nullopt;
  }
  const Portion& liquid = vessel.layers().top();
  return Likeness{
      .up = vessel.pose().directionToLocal(state.feltUp),
      .bulk = vessel.layers().bulk(),
      .gravity = state.waves.meanGravity(),
      .contactAngle = liquid.medium.contactAngle,
      .layer = describeLayer(liquid, lookIn(vessel, liquid, dyes), state.surface.height),
      .surface = describeSurface(vessel, 0.0, 0.0)};
}

void BodyMesher::fill(const Vessel& vessel, std::span<const Guest> guests, double sinceStep,
                      Dyes dyes, RenderMesh& out) {
  const Layers& layers = vessel.layers();
  if (layers.empty()) return;
  const Shape& shape = vessel.shape();
  const VesselState& state = vessel.state();
  const double foam = foamHeight(vessel);
  const double head = drawnHead(vessel, foam);
  const double volume = layers.bulk() + head;
  const bool isHeaped = volume > shape.volume();
  if (isHeaped) heaped_.assignHeaped(shape.mesh(), volume - shape.volume(), head > 0.0);
  const ClosedMesh& cavity = isHeaped ? heaped_ : shape.mesh();

  out.up = vessel.pose().directionToLocal(state.feltUp);
  slicer_.orient(cavity, out.up);
  const Basin basin{.mesh = cavity, .slicer = slicer_, .up = out.up};
  // The facets hold a fraction of a percent less than the vessel, and the layers share that loss.
  const bool isFull = volume >= cavity.volume();
  const double drawnShare = isFull ? cavity.volume() / volume : 1.0;
  const float freeLevel = isFull ? kUnbounded : slicer_.levelFor(volume, state.surface.height);
  const Plane surface{.up = out.up, .height = isFull ? state.surface.height + foam : freeLevel};

  if (vessel.strata().size() > layers.size()) describeStrata(vessel, dyes, out);

  ground_.waterline.trace(basin, -kUnbounded, {}, nullptr);
  bottom_ = &ground_;
  double below = 0.0;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const bool isFree = layer + 1 == layers.size();
    const double share = drawnBulk(layers, layer, head) * drawnShare - below;
    below += share;
    const Top top{
        .level = isFree ? freeLevel : slicer_.levelFor(below, surface.height),
        .relief = drawsWaves ? state.waves.reliefOf(layer, layers, surface, sinceStep) : Relief{},
        .meniscus = isFree && !isFull ? menisci_.fit(vessel, slicer_, surface) : Meniscus{}};
    const Look look = lookIn(vessel, layers[layer], dyes);
    DrawnLayer drawn = describeLayer(layers[layer], look, isFree ? surface.height : top.level);
    drawn.firstVertex = out.vertexCount();
    drawn.indices.start = out.indexCount();
    top_ = &sheets_[layer % 2];
    const bool isPlain =
        top.level == kUnbounded || (top.relief.bound() == 0.0F && top.meniscus.isFlat());
    if (isPlain || !addShapedSlab(basin, top, share, out)) {
      addSlab(basin, {}, std::max(top.level, bottom_->waterline.level()), out);
    }
    paintStrata(vessel, layers[layer].medium.phase, out);
    out.paint(look, 0.0F);
    drawn.topIndices = cutouts_.cut(slabs_.topIndices(), guests, out);
    drawn.indices.count = out.indexCount() - drawn.indices.start;
    out.layers.push_back(drawn);
    bottom_ = top_;
  }
  out.surface = describeSurface(vessel, isFull ? shape.mouthArea() : top_->cap.area, foam);
  out.hasOneLook = vessel.strata().size() == 1 && guests.empty() && state.drink.film.reach.empty();
  addWallFilm(shape.mesh(), state.drink.film, surface, out.layers.back().look, out);
}

bool BodyMesher::addShapedSlab(const Basin& basin, const Top& top, double volume, RenderMesh& out) {
  float level = top.level + top.meniscus.heights.front();
  for (int tries = 0; tries < kMostTries; ++tries) {
    const double missing = volume - addSlab(basin, top, level, out);
    if (std::abs(missing) <= kSwellShare * volume) {
      top_->cap.swell(missing, basin.up);
      slabs_.moveTop(top_->cap, out);
      return true;
    }
    slabs_.retract(out);
    if (!(top_->cap.area > 0.0)) break;
    level += static_cast<float>(missing / top_->cap.area);
  }
  return false;
}

double BodyMesher::addSlab(const Basin& basin, const Top& top, float level, RenderMesh& out) {
  top_->waterline.trace(basin, level, top.relief, &bottom_->waterline);
  caps_.make(top_->waterline, basin.up, top.relief, top.meniscus, top_->cap);
  return slabs_.add(basin, *bottom_, *top_, out);
}

}  // namespace decant
