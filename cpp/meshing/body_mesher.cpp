#include "meshing/body_mesher.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace decant {
namespace {

// Further than any height in a vessel, and still finite for the shader. m.
constexpr float kUnbounded = 1e6F;

}  // namespace

void BodyMesher::fill(const Vessel& vessel, Dyes dyes, RenderMesh& out) {
  const Layers& layers = vessel.layers();
  if (layers.empty()) return;
  const Shape& shape = vessel.shape();
  const double volume = layers.volume();
  const bool isHeaped = volume > shape.volume();
  if (isHeaped) heaped_.assignHeaped(shape.mesh(), volume - shape.volume());
  const ClosedMesh& cavity = isHeaped ? heaped_ : shape.mesh();

  out.up = vessel.pose().directionToLocal(vessel.state().feltUp);
  out.splash = vessel.state().inflowPoint;
  out.ruffling = vessel.state().activity.inflowFreshness() * liveliness(layers.top().medium);
  slicer_.orient(cavity, out.up);
  // The facets hold a fraction of a percent less than the vessel, and the layers share that loss.
  const bool isFull = volume >= cavity.volume();
  const double drawnShare = isFull ? cavity.volume() / volume : 1.0;

  Slab slab{.bottom = -kUnbounded, .top = -kUnbounded};
  double below = 0.0;
  for (const Portion& layer : layers) {
    below += layer.volume * drawnShare;
    const float top = isFull && &layer == &layers.top()
                          ? kUnbounded
                          : slicer_.levelFor(below, vessel.state().surface.height);
    slab = {.bottom = slab.top, .top = std::max(top, slab.top)};
    addWholeTriangles(cavity, slab, out);
    if (slab.bottom > -kUnbounded) addCut(cavity, slab, false, out);
    if (slab.top < kUnbounded) addCut(cavity, slab, true, out);
    out.paint(lookOf(layer, dyes), slab.bottom, slab.top);
  }
}

void BodyMesher::addVerticesWithin(const ClosedMesh& cavity, const Slab& slab, RenderMesh& out) {
  const std::span<const MeshVertex> vertices = cavity.vertices();
  const std::uint32_t first = out.vertexCount();
  const std::span<Vec3f> positions = out.positions.extend(vertices.size());
  const std::span<Vec3f> normals = out.normals.extend(vertices.size());
  drawnIndices_.resize(vertices.size());
  std::uint32_t count = 0;
  for (std::uint32_t v = 0; v < vertices.size(); ++v) {
    if (!slab.holds(slicer_.heightOf(v))) continue;
    positions[count] = vertices[v].position;
    normals[count] = vertices[v].normal;
    drawnIndices_[v] = first + count++;
  }
  out.positions.retract(vertices.size() - count);
  out.normals.retract(vertices.size() - count);
}

void BodyMesher::addWholeTriangles(const ClosedMesh& cavity, const Slab& slab, RenderMesh& out) {
  addVerticesWithin(cavity, slab, out);
  const std::span<const Triangle> triangles = cavity.triangles();
  const std::span<Triangle> whole = out.triangles.extend(triangles.size());
  std::size_t count = 0;
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    if (slicer_.highestOf(t) >= slab.top || slicer_.lowestOf(t) < slab.bottom) continue;
    const auto [a, b, c] = triangles[t];
    whole[count++] = {drawnIndices_[a], drawnIndices_[b], drawnIndices_[c]};
  }
  out.triangles.retract(triangles.size() - count);
}

void BodyMesher::addClipped(const Triangle& corners, const Slab& slab, RenderMesh& out) const {
  // Two planes cut a triangle to a pentagon at most.
  std::array<std::uint32_t, 5> polygon{};
  std::size_t count = 0;
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const std::uint32_t a = corners[edge];
    const std::uint32_t b = corners[(edge + 1) % 3];
    const float from = slicer_.heightOf(a);
    const float to = slicer_.heightOf(b);
    if (slab.holds(from)) polygon[count++] = drawnIndices_[a];
    const bool rises = from < to;
    for (const float height : {rises ? slab.bottom : slab.top, rises ? slab.top : slab.bottom}) {
      if ((from < height) == (to < height)) continue;
      const MeshVertex crossing = slicer_.crossing(a, b, height);
      polygon[count++] = out.addVertex(crossing.position, crossing.normal);
    }
  }
  for (std::size_t i = 2; i < count; ++i) out.addTriangle(polygon[0], polygon[i - 1], polygon[i]);
}

void BodyMesher::addCut(const ClosedMesh& cavity, const Slab& slab, bool isTop, RenderMesh& out) {
  slicer_.findLoops(isTop ? slab.top : slab.bottom, loops_);
  for (const std::uint32_t t : loops_.triangles) {
    // One that both planes cut is clipped along with the top.
    if (isTop || slicer_.highestOf(t) < slab.top) {
      addClipped(cavity.triangles()[t], slab, out);
    }
  }

  const std::uint32_t first = out.vertexCount();
  std::ranges::copy(loops_.points, out.positions.extend(loops_.points.size()).begin());
  out.normals.fillTo(out.vertexCount(), isTop ? out.up : -out.up);
  for (const auto& [a, b, c] : triangulator_.fill(loops_, out.up)) {
    out.addTriangle(first + a, first + (isTop ? b : c), first + (isTop ? c : b));
  }
}

}  // namespace decant
