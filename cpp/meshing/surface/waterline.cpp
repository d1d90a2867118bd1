#include "meshing/surface/waterline.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

constexpr float kMostPieces = 24.0F;
// However flat the surface, a piece is no longer than this share of the cavity's diagonal.
constexpr float kStrideShare = 0.1F;
// Keeps a point from sliding far over a wall that is nearly level.
constexpr float kLevelWall = 0.01F;

}  // namespace

void Waterline::trace(const Basin& basin, float level, const Relief& relief,
                      const Waterline* under) {
  const ClosedMesh& mesh = basin.mesh;
  level_ = level;
  stride_ = std::min(1.2F * relief.grain(),
                     kStrideShare * glm::distance(mesh.box().low, mesh.box().high));
  const float bound = relief.bound();
  trough_ = level - bound;
  ceiling_ = level + bound;
  const std::span<const float> heights = basin.slicer.heights();
  clearances_.resize(heights.size());
  float* clearances = clearances_.data();
  const float* lower = under != nullptr ? under->clearances_.data() : nullptr;
  for (std::size_t v = 0; v < heights.size(); v += kLaneCount) {
    Float4 clearance = Float4::load(&heights[v]) - level;
    if (const Float4::Mask isNear = abs(clearance) < bound; Float4::any(isNear)) {
      clearance -= select(isNear, relief.heightsAt(mesh.positions().fourFrom(v)), 0.0F);
    }
    if (lower != nullptr) clearance = min(clearance, Float4::load(lower + v));
    clearance.store(clearances + v);
  }
  if (under != nullptr) ceiling_ = std::max(ceiling_, under->ceiling_);

  for (const std::uint32_t triangle : crossed_) passages_[triangle] = {};
  passages_.resize(std::max(passages_.size(), mesh.triangles().size()));
  crossed_.clear();
  hem_.clear();
  loops_.points.clear();
  loops_.ends.clear();
  const std::span<const Triangle> triangles = mesh.triangles();
  basin.slicer.forTrianglesWithin(trough_, ceiling_, [&](std::uint32_t t) {
    if (passages_[t].count == 0 && isCrossed(triangles[t])) followLoop(basin, relief, t);
  });
}

float Waterline::clearanceAt(const Basin& basin, const Relief& relief, const Vec3f& point) const {
  return glm::dot(basin.up, point) - level_ - relief.heightAt(point);
}

bool Waterline::isCrossed(const Triangle& corners) const {
  return covers(corners[0]) != covers(corners[1]) || covers(corners[1]) != covers(corners[2]);
}

void Waterline::followLoop(const Basin& basin, const Relief& relief, std::uint32_t first) {
  const std::size_t begin = crossed_.size();
  exits_.clear();
  for (std::uint32_t t = first; passages_[t].count == 0 && isCrossed(basin.mesh.triangles()[t]);) {
    passages_[t].count = 1;
    crossed_.push_back(t);
    exits_.push_back(findExit(basin, relief, t));
    t = basin.mesh.neighbor(t, exits_.back().edge);
  }
  for (std::size_t i = 0, before = exits_.size() - 1; i < exits_.size(); before = i++) {
    addPassage(basin, relief, crossed_[begin + i], exits_[before], exits_[i]);
  }
  loops_.ends.push_back(static_cast<std::uint32_t>(loops_.points.size()));
}

Waterline::Exit Waterline::findExit(const Basin& basin, const Relief& relief,
                                    std::uint32_t triangle) const {
  const Triangle& corners = basin.mesh.triangles()[triangle];
  std::uint32_t edge = 0;
  while (!covers(corners[edge]) || covers(corners[(edge + 1) % 3])) ++edge;
  const std::uint32_t wet = corners[edge];
  const std::uint32_t dry = corners[(edge + 1) % 3];
  const Vec3f from = basin.mesh.vertices()[wet].position;
  const Vec3f to = basin.mesh.vertices()[dry].position;

  // False position on (share, clearance). It is exact at once where the waves are flat.
  glm::vec2 low{0.0F, clearances_[wet]};
  glm::vec2 high{1.0F, clearances_[dry]};
  const auto root = [&] { return low.x + (high.x - low.x) * low.y / (low.y - high.y); };
  if (relief.bound() > 0.0F) {
    const bool isLong = glm::dot(to - from, to - from) > relief.grain() * relief.grain();
    if (isLong) {
      low.y = std::min(clearanceAt(basin, relief, from), -1e-12F);
      high.y = std::max(clearanceAt(basin, relief, to), 0.0F);
    }
    const glm::vec2 middle{root(), clearanceAt(basin, relief, from + (to - from) * root())};
    (middle.y < 0.0F ? low : high) = middle;
  }
  const float share = root();
  return {.position = share < 1.0F ? from + (to - from) * share : to, .share = share, .edge = edge};
}

void Waterline::addPassage(const Basin& basin, const Relief& relief, std::uint32_t triangle,
                           const Exit& entry, const Exit& exit) {
  const Triangle& corners = basin.mesh.triangles()[triangle];
  const auto normalAt = [&](std::uint32_t wet, std::uint32_t dry, float share) {
    const std::span<const MeshVertex> vertices = basin.mesh.vertices();
    return glm::normalize(
        glm::mix(vertices[corners[wet % 3]].normal, vertices[corners[dry % 3]].normal, share));
  };
  const std::uint32_t falling = exit.edge + (covers(corners[(exit.edge + 2) % 3]) ? 1 : 2);
  const Point from{.position = entry.position,
                   .normal = normalAt(falling + 1, falling, entry.share)};
  const Point to{.position = exit.position,
                 .normal = normalAt(exit.edge, exit.edge + 1, exit.share)};

  const Vec3f chord = to.position - from.position;
  const auto pieces =
      static_cast<std::uint32_t>(std::min(glm::length(chord) / stride_ + 1.0F, kMostPieces));
  passages_[triangle] = {.first = static_cast<std::uint32_t>(hem_.size()), .count = pieces + 1};
  hem_.push_back(from);
  for (std::uint32_t i = 1; i < pieces; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(pieces);
    const Vec3f point =
        bendToSurface(basin, relief, triangle, chord, from.position + chord * share);
    hem_.push_back(
        {.position = point, .normal = glm::normalize(glm::mix(from.normal, to.normal, share))});
    loops_.points.push_back(point);
  }
  hem_.push_back(to);
  loops_.points.push_back(to.position);
}

Vec3f Waterline::bendToSurface(const Basin& basin, const Relief& relief, std::uint32_t triangle,
                               const Vec3f& chord, const Vec3f& point) const {
  const Vec3f area = basin.mesh.areaVectors()[triangle];
  const Vec3f across = glm::cross(area, chord);
  if (relief.bound() == 0.0F || !(glm::dot(across, across) > 1e-36F)) return point;
  const Vec3f way = glm::normalize(across);
  const float climb = glm::dot(way, basin.up);
  const Vec3f move = way * (-clearanceAt(basin, relief, point) * climb * (1.0F + kLevelWall) /
                            (climb * climb + kLevelWall));

  // It stays on its triangle.
  float share = 1.0F;
  const Triangle& corners = basin.mesh.triangles()[triangle];
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const Vec3f start = basin.mesh.vertices()[corners[edge]].position;
    const Vec3f inwards =
        glm::cross(area, basin.mesh.vertices()[corners[(edge + 1) % 3]].position - start);
    const float room = std::max(0.95F * glm::dot(inwards, point - start), 0.0F);
    const float closing = -glm::dot(inwards, move);
    if (closing * share > room) share = room / closing;
  }
  return point + move * share;
}

}  // namespace decant
