#include "meshing/surface/slab_mesher.h"

#include <algorithm>
#include <cstddef>

#include "numerics/point_lanes.h"

namespace decant {
namespace {

constexpr std::uint32_t kNotDrawn = ~0U;

/// By the divergence theorem, for the field (up·p - base) up. A base near the liquid lets floats
/// resolve a drop as well as they do a tankful.
double columnsUnder(const RenderMesh& mesh, std::size_t firstTriangle, const Vec3f& up,
                    float base) {
  float volume = 0.0F;
  for (const auto& [a, b, c] : std::span(mesh.triangles).subspan(firstTriangle)) {
    const Vec3f p = mesh.positions[a];
    const Vec3f q = mesh.positions[b];
    const Vec3f r = mesh.positions[c];
    volume += glm::dot(glm::cross(q - p, r - p), up) * (glm::dot(p + q + r, up) - 3.0F * base);
  }
  return volume / 6.0;
}

void retractVertices(RenderMesh& mesh, std::size_t count) {
  mesh.positions.retract(count);
  mesh.normals.retract(count);
  mesh.layerSpans.retract(count);
}

/// Writes a point by one store, which runs over into the next. There must be a next.
void storeOver(Vec3f* to, const Float4& point) { point.store(&to->x); }

}  // namespace

double SlabMesher::add(const Basin& basin, const Sheet& bottom, const Sheet& top, RenderMesh& out) {
  levels_ = {.bottom = bottom.waterline.level(), .top = top.waterline.level()};
  firstVertex_ = out.vertexCount();
  firstTriangle_ = out.triangles.size();
  const float base = top.waterline.hem().empty()
                         ? basin.slicer.heightOf(0)
                         : glm::dot(basin.up, top.waterline.hem().front().position);
  const double whole = addWholeTriangles(basin, bottom.waterline, top.waterline, base, out);
  End lower{.sheet = bottom, .isTop = false};
  End upper{.sheet = top, .isTop = true};
  addEnd(lower, basin.up, out);
  topIndices_ = {.start = out.indexCount(), .count = 3 * top.cap.triangles.size()};
  firstTopVertex_ = addEnd(upper, basin.up, out);
  const std::size_t firstPiece = out.triangles.size();
  for (const std::uint32_t t : top.waterline.crossed()) addClipped(basin, t, lower, upper, out);
  for (const std::uint32_t t : bottom.waterline.crossed()) {
    if (top.waterline.passageOver(t).count == 0) addClipped(basin, t, lower, upper, out);
  }
  return whole + columnsUnder(out, firstPiece, basin.up, base) + top.cap.columnsUnder(base) -
         bottom.cap.columnsUnder(base);
}

void SlabMesher::moveTop(const Cap& cap, RenderMesh& out) const {
  Vec3f* position = out.positions.begin() + firstTopVertex_;
  LayerSpan* span = out.layerSpans.begin() + firstTopVertex_;
  for (const Cap::Vertex& vertex : cap.vertices) {
    *position++ = toVector(vertex.position);
    span++->top = vertex.normal[3];
  }
}

void SlabMesher::retract(RenderMesh& out) const {
  retractVertices(out, out.vertexCount() - firstVertex_);
  out.triangles.retract(out.triangles.size() - firstTriangle_);
}

double SlabMesher::addWholeTriangles(const Basin& basin, const Waterline& bottom,
                                     const Waterline& top, float base, RenderMesh& out) {
  addWholeVertices(basin, bottom, top, out);
  // Held in locals, since the compiler cannot tell that the writes leave these as they are.
  const std::uint32_t* indices = drawnIndices_.data();
  const std::span<const Triangle> triangles = basin.mesh.triangles();
  const std::span<Triangle> room = out.triangles.extend(triangles.size());
  Triangle* next = room.data();
  const auto drawn = [indices](const Triangle& corners) {
    return Triangle{indices[corners[0]], indices[corners[1]], indices[corners[2]]};
  };

  Float4 volume = 0.0F;
  const auto addClusters = [&](const MeshSlicer::Spans& spans, std::size_t first) {
    const Float4::Mask isWhole = (spans.low > bottom.ceiling()) & (spans.high < top.trough());
    volume += select(isWhole, spans.columnsUnder(base), 0.0F);
    for (unsigned lanes = Float4::bitsOf(isWhole); lanes != 0; lanes &= lanes - 1) {
      const std::size_t begin = first + std::countr_zero(lanes) * FourClusters::kTriangles;
      const std::size_t end = std::min(begin + FourClusters::kTriangles, triangles.size());
      for (std::size_t t = begin; t < end; ++t) *next++ = drawn(triangles[t]);
    }
    return spans.reach(bottom.trough(), top.ceiling()) & ~isWhole;
  };
  basin.slicer.forFoursOf(addClusters, [&](const MeshSlicer::Four& four) {
    if (!Float4::any(four.lowest <= top.ceiling())) return;
    const auto add = [&](std::size_t t) {
      if (t >= triangles.size()) return 0.0F;
      const Triangle corners = drawn(triangles[t]);
      if ((corners[0] | corners[1] | corners[2]) == kNotDrawn) return 0.0F;
      *next++ = corners;
      return 1.0F;
    };
    const std::size_t t = four.first;
    volume += Float4{add(t), add(t + 1), add(t + 2), add(t + 3)} * four.columnsUnder(base);
  });
  out.triangles.retract(room.size() - (next - room.data()));
  return volume.sum();
}

void SlabMesher::addWholeVertices(const Basin& basin, const Waterline& bottom, const Waterline& top,
                                  RenderMesh& out) {
  const std::span<const MeshVertex> vertices = basin.mesh.vertices();
  const std::uint32_t first = out.vertexCount();
  const std::size_t room = vertices.size() + 1;
  Vec3f* positions = out.positions.extend(room).data();
  Vec3f* normals = out.normals.extend(room).data();
  LayerSpan* spans = out.layerSpans.extend(room).data();
  drawnIndices_.assign(vertices.size(), kNotDrawn);
  std::uint32_t* indices = drawnIndices_.data();
  const float* heights = basin.slicer.heights().data();
  const float* overTop = top.clearances().data();
  const float* overBottom = bottom.clearances().data();
  std::uint32_t count = 0;
  for (std::size_t group = 0; group < vertices.size(); group += kLaneCount) {
    unsigned lanes = Float4::bitsOf((Float4::load(overTop + group) < 0.0F) &
                                    ~(Float4::load(overBottom + group) < 0.0F));
    if (group + kLaneCount > vertices.size()) lanes &= (1U << (vertices.size() - group)) - 1;
    for (; lanes != 0; lanes &= lanes - 1) {
      const std::size_t v = group + std::countr_zero(lanes);
      storeOver(positions + count, Float4::load(&vertices[v].position.x));
      storeOver(normals + count, Float4::load(&vertices[v].normal.x));
      spans[count] = {.bottom = heights[v] - overBottom[v], .top = heights[v] - overTop[v]};
      indices[v] = first + count++;
    }
  }
  retractVertices(out, room - count);
}

std::uint32_t SlabMesher::addEnd(End& end, const Vec3f& up, RenderMesh& out) const {
  const Cap& cap = end.sheet.cap;
  const std::span<const Waterline::Point> hem = end.sheet.waterline.hem();
  const bool isTop = end.isTop;
  const LayerSpan levels = levels_;
  end.firstHemVertex = out.vertexCount();
  const auto first = static_cast<std::uint32_t>(end.firstHemVertex + hem.size());
  const std::size_t room = hem.size() + cap.vertices.size() + 1;
  Vec3f* positions = out.positions.extend(room).data();
  Vec3f* normals = out.normals.extend(room).data();
  LayerSpan* spans = out.layerSpans.extend(room).data();
  const auto add = [&](const Float4& position, const Float4& normal, float height) {
    storeOver(positions++, position);
    storeOver(normals++, normal);
    // The layer ends just here, wherever the waves have taken it.
    *spans++ = isTop ? LayerSpan{.bottom = levels.bottom, .top = height}
                     : LayerSpan{.bottom = height, .top = levels.top};
  };
  for (const auto& [position, normal] : hem) {
    add(toLanes(position), toLanes(normal), glm::dot(up, position));
  }
  const Float4 facing = isTop ? 1.0F : -1.0F;
  for (const auto& [position, normal] : cap.vertices) add(position, normal * facing, normal[3]);
  retractVertices(out, 1);

  Triangle* triangle = out.triangles.extend(cap.triangles.size()).data();
  for (const auto& [a, b, c] : cap.triangles) {
    *triangle++ = isTop ? Triangle{first + a, first + b, first + c}
                        : Triangle{first + a, first + c, first + b};
  }
  return first;
}

void SlabMesher::addClipped(const Basin& basin, std::uint32_t triangle, const End& bottom,
                            const End& top, RenderMesh& out) {
  // Round the triangle, and along each waterline from where an edge leaves the slab.
  const Triangle& corners = basin.mesh.triangles()[triangle];
  const Waterline::Passage over = top.sheet.waterline.passageOver(triangle);
  const Waterline::Passage under = bottom.sheet.waterline.passageOver(triangle);
  polygon_.clear();
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const std::uint32_t from = corners[edge];
    const std::uint32_t to = corners[(edge + 1) % 3];
    if (drawnIndices_[from] != kNotDrawn) polygon_.push_back(drawnIndices_[from]);
    if (top.sheet.waterline.covers(from) && !top.sheet.waterline.covers(to)) {
      for (std::uint32_t i = over.count; i-- > 0;)
        polygon_.push_back(top.firstHemVertex + over.first + i);
    }
    if (!bottom.sheet.waterline.covers(from) && bottom.sheet.waterline.covers(to)) {
      for (std::uint32_t i = 0; i < under.count; ++i)
        polygon_.push_back(bottom.firstHemVertex + under.first + i);
    }
  }

  if (over.count <= 2 && under.count <= 2) {
    for (std::size_t i = 2; i < polygon_.size(); ++i)
      out.addTriangle(polygon_[0], polygon_[i - 1], polygon_[i]);
    return;
  }
  // A bent waterline can leave it with dents.
  outline_.points.clear();
  for (const std::uint32_t vertex : polygon_) outline_.points.push_back(out.positions[vertex]);
  outline_.ends.assign(1, static_cast<std::uint32_t>(polygon_.size()));
  const Vec3 area = basin.mesh.areaVectors()[triangle];
  for (const auto& [a, b, c] : triangulator_.fill(outline_, directionOr(area * 1e12, kUnitY))) {
    out.addTriangle(polygon_[a], polygon_[b], polygon_[c]);
  }
}

}  // namespace decant
