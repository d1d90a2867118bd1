#include "meshing/surface/waterline.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/point_lanes.h"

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
  near_.clear();
  near_.reserve(heights.size() / kLaneCount);
  for (std::size_t v = 0; v < heights.size(); v += kLaneCount) {
    const Float4 clearance = Float4::load(&heights[v]) - level;
    clearance.store(clearances + v);
    if (Float4::any(abs(clearance) < bound)) near_.push_back(static_cast<std::uint32_t>(v));
  }
  for (const std::uint32_t v : near_) {
    const Float4 clearance = Float4::load(clearances + v);
    const Float4 waves = relief.heightsAt(mesh.positions().fourFrom(v));
    (clearance - select(abs(clearance) < bound, waves, 0.0F)).store(clearances + v);
  }
  const bool isFloored = under != nullptr && under->ceiling_ >= basin.slicer.range().low;
  for (std::size_t v = 0; isFloored && v < heights.size(); v += kLaneCount) {
    min(Float4::load(clearances + v), Float4::load(&under->clearances_[v])).store(clearances + v);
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
  for (std::uint32_t t = first; passages_[t].count == 0;) {
    const Triangle& corners = basin.mesh.triangles()[t];
    // For each set of corners that are covered, the edge that rises through the surface.
    constexpr std::array<std::uint8_t, 8> kRising{3, 0, 1, 1, 2, 0, 2, 3};
    const std::uint32_t edge =
        kRising[unsigned{covers(corners[0])} | unsigned{covers(corners[1])} << 1U |
                unsigned{covers(corners[2])} << 2U];
    if (edge == 3) break;
    passages_[t].count = 1;
    crossed_.push_back(t);
    exits_.push_back({.edge = edge, .wet = corners[edge], .dry = corners[(edge + 1) % 3]});
    t = basin.mesh.neighbor(t, edge);
  }
  const std::size_t count = exits_.size();
  exits_.resize(padToLanes(count), exits_.back());
  for (std::size_t i = 0; i < count; i += kLaneCount) {
    placeExits(basin, relief, std::span(exits_).subspan(i).first<kLaneCount>());
  }
  for (std::size_t i = 0, before = count - 1; i < count; before = i++) {
    addPassage(basin, relief, crossed_[begin + i], exits_[before], exits_[i]);
  }
  loops_.ends.push_back(static_cast<std::uint32_t>(loops_.points.size()));
}

void Waterline::placeExits(const Basin& basin, const Relief& relief,
                           std::span<Exit, kLaneCount> four) const {
  const MeshVertex* vertices = basin.mesh.vertices().data();
  const auto gather = [&](std::uint32_t Exit::* end, Vec3f MeshVertex::* part) {
    const auto at = [&](std::size_t i) { return Float4::load(&(vertices[four[i].*end].*part).x); };
    const auto [x, y, z, spare] = transpose(at(0), at(1), at(2), at(3));
    return Vec3x4{.x = x, .y = y, .z = z};
  };
  const auto clearances = [&](std::uint32_t Exit::* end) {
    return Float4{clearances_[four[0].*end], clearances_[four[1].*end], clearances_[four[2].*end],
                  clearances_[four[3].*end]};
  };
  const Vec3x4 from = gather(&Exit::wet, &MeshVertex::position);
  const Vec3x4 to = gather(&Exit::dry, &MeshVertex::position);
  const Vec3x4 way = to - from;

  // False position, from a bracket of shares. It is exact at once where the waves are flat.
  Float4 under = clearances(&Exit::wet);
  Float4 over = clearances(&Exit::dry);
  Float4 low = 0.0F;
  Float4 high = 1.0F;
  const auto root = [&] { return low + (high - low) * under / (under - over); };
  if (relief.bound() > 0.0F) {
    const auto clearancesAt = [&](const Vec3x4& points) {
      return dot(Vec3x4::all(basin.up), points) - level_ - relief.heightsAt(points);
    };
    const Float4::Mask isLong = dot(way, way) > relief.grain() * relief.grain();
    if (Float4::any(isLong)) {
      under = select(isLong, min(clearancesAt(from), -1e-12F), under);
      over = select(isLong, max(clearancesAt(to), 0.0F), over);
    }
    const Float4 middle = root();
    const Float4 found = clearancesAt(from + way * middle);
    const Float4::Mask isWet = found < 0.0F;
    low = select(isWet, middle, low);
    under = select(isWet, found, under);
    high = select(isWet, high, middle);
    over = select(isWet, over, found);
  }
  const Float4 share = root();
  const Vec3x4 between = from + way * share;
  const Float4::Mask isShort = share < 1.0F;
  const auto positions =
      transpose(select(isShort, between.x, to.x), select(isShort, between.y, to.y),
                select(isShort, between.z, to.z), share);
  const Vec3x4 normal = normalize(gather(&Exit::wet, &MeshVertex::normal) * (1.0F - share) +
                                  gather(&Exit::dry, &MeshVertex::normal) * share);
  const auto normals = transpose(normal.x, normal.y, normal.z, share);
  for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
    four[lane].share = positions[lane][3];
    four[lane].point = {.position = toVector(positions[lane]), .normal = toVector(normals[lane])};
  }
}

void Waterline::addPassage(const Basin& basin, const Relief& relief, std::uint32_t triangle,
                           const Exit& entry, const Exit& exit) {
  const Triangle& corners = basin.mesh.triangles()[triangle];
  const std::uint32_t falling = exit.edge + (covers(corners[(exit.edge + 2) % 3]) ? 1 : 2);
  const std::uint32_t wet = corners[(falling + 1) % 3];
  const std::uint32_t dry = corners[falling % 3];
  Point from = entry.point;
  if (wet != entry.wet || dry != entry.dry) {
    // Across a crease, this triangle has normals of its own.
    const std::span<const MeshVertex> vertices = basin.mesh.vertices();
    from.normal = glm::normalize(glm::mix(vertices[wet].normal, vertices[dry].normal, entry.share));
  }
  const Point& to = exit.point;

  const Vec3f chord = to.position - from.position;
  const std::uint32_t pieces =
      glm::dot(chord, chord) < stride_ * stride_
          ? 1
          : static_cast<std::uint32_t>(std::min(glm::length(chord) / stride_ + 1.0F, kMostPieces));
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
