#include "meshing/body_mesher.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>

namespace decant {
namespace {

constexpr std::uint32_t kNotDrawn = std::numeric_limits<std::uint32_t>::max();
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
    addWalls(cavity, slab, out);
    if (slab.bottom > -kUnbounded) addCap(slab.bottom, false, out);
    if (slab.top < kUnbounded) addCap(slab.top, true, out);
    out.paint(lookOf(layer, dyes), slab.bottom, slab.top);
  }
}

void BodyMesher::addWalls(const ClosedMesh& cavity, const Slab& slab, RenderMesh& out) {
  drawnIndices_.assign(cavity.vertices().size(), kNotDrawn);
  const std::span<const Triangle> triangles = cavity.triangles();
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    const float lowest = slicer_.lowestOf(t);
    const float highest = slicer_.highestOf(t);
    if (lowest >= slab.top || highest < slab.bottom) continue;
    if (lowest >= slab.bottom && highest < slab.top) {
      for (const std::uint32_t corner : triangles[t]) {
        out.indices.push_back(indexOf(cavity, corner, out));
      }
    } else {
      addClipped(cavity, triangles[t], slab, out);
    }
  }
}

void BodyMesher::addClipped(const ClosedMesh& cavity, const Triangle& corners, const Slab& slab,
                            RenderMesh& out) {
  // Two planes cut a triangle to a pentagon at most.
  std::array<std::uint32_t, 5> polygon{};
  std::size_t count = 0;
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const std::uint32_t a = corners[edge];
    const std::uint32_t b = corners[(edge + 1) % 3];
    const float from = slicer_.heightOf(a);
    const float to = slicer_.heightOf(b);
    if (from >= slab.bottom && from < slab.top) polygon[count++] = indexOf(cavity, a, out);
    const bool rises = from < to;
    for (const float height : {rises ? slab.bottom : slab.top, rises ? slab.top : slab.bottom}) {
      if ((from < height) == (to < height)) continue;
      const MeshVertex crossing = slicer_.crossing(a, b, height);
      polygon[count++] = out.addVertex(crossing.position, crossing.normal);
    }
  }
  for (std::size_t i = 2; i < count; ++i) out.addTriangle(polygon[0], polygon[i - 1], polygon[i]);
}

void BodyMesher::addCap(float height, bool facingUp, RenderMesh& out) {
  slicer_.findLoops(height, loops_);
  const std::uint32_t first = out.vertexCount();
  for (const Vec3f& point : loops_.points) out.addVertex(point, facingUp ? out.up : -out.up);
  for (const Triangle& corners : triangulator_.fill(loops_, out.up)) {
    out.addTriangle(first + corners[0], first + corners[facingUp ? 1 : 2],
                    first + corners[facingUp ? 2 : 1]);
  }
}

std::uint32_t BodyMesher::indexOf(const ClosedMesh& cavity, std::uint32_t vertex, RenderMesh& out) {
  std::uint32_t& drawn = drawnIndices_[vertex];
  if (drawn == kNotDrawn) {
    drawn = out.addVertex(cavity.vertices()[vertex].position, cavity.vertices()[vertex].normal);
  }
  return drawn;
}

}  // namespace decant
