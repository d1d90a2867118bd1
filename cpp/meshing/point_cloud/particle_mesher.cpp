#include "meshing/point_cloud/particle_mesher.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace decant {
namespace {

// Lengths in spacings.
constexpr float kReach = 2.0F;
// The radius of a sphere of a particle's volume, and also how far a level surface lies from the
// mean of the particles under it.
constexpr float kRadius = 0.62F;
// The net is found farther out, where no particle can slip between nodes, and then drawn in.
constexpr float kLeastNetRadiusInCells = 0.9F;
// Midway between two blobs the mean is at hand, but the weight is less than this.
constexpr float kLeastWeight = 0.3F;
// The weight at the surface of a lone particle, and of deep liquid.
constexpr float kLoneWeight = 0.6F;
constexpr float kDeepWeight = 1.8F;
constexpr int kSmoothingPasses = 3;

/// The weight of an edge's near end in the point at which the net cuts that edge, or 0 if uncut.
Float4 shareOfCut(const Float4& near, const Float4& far) {
  return select((near < 0.0F) ^ (far < 0.0F), far / (far - near), 0.0F);
}

/// It stands for (1 − (r / `kReach`)²)³, and has that volume. The blurs give it that shape, most
/// nearly, with 1.5 cells in a spacing and with 1.
TileField::Bell bellFor(float cellsInSpacing) {
  return {.blur = cellsInSpacing > 1.0F ? 0.657F : 0.176F,
          .volume = static_cast<float>(64.0 * kPi / 315.0 * cube(kReach * cellsInSpacing))};
}

}  // namespace

void ParticleMesher::fillMerged(std::span<const Float4> points, const Box<Vec3f>& walls,
                                const LocalFrame& frame, const Look& look, RenderMesh& out) {
  if (points.empty()) return;
  cellsInSpacing_ = 1.0F;
  points_.assign(points.begin(), points.end());
  wrap(out);
  for (int axis = 0; axis < 3; ++axis) {
    pressAgainst(axis, walls.low[axis], -1.0F, out);
    pressAgainst(axis, walls.high[axis], 1.0F, out);
  }
  finish(frame, look, out);
}

void ParticleMesher::wrap(RenderMesh& out) {
  // With so few digits, every tile works out the same offsets without rounding.
  for (Float4& point : points_) point = floor(point * 1024.0F) / 1024.0F;
  sortIntoTiles();
  sites_.clear();
  bulk_.clear();
  // A node that tiles share gets the same sums in each, so they agree on its side.
  for (const Tile& tile : tiles_) {
    field_.begin(tile.corner, bellFor(cellsInSpacing_));
    for (std::uint32_t at = tile.lastMember; at != SiteMap::kNone; at = members_[at].earlier) {
      field_.add(points_[members_[at].point]);
    }
    classify(field_.finish());
    addFaces(tile, out);
  }
  smooth(out);
}

/// Flattens what faces a wall from nearby, and keeps the rest off its far side.
void ParticleMesher::pressAgainst(int axis, float wall, float outward, RenderMesh& out) {
  for (std::size_t i = 0; i < bulk_.size(); ++i) {
    float& along = out.positions.begin()[i][axis];
    const float inside = outward * (wall - along);
    if (inside >= kReach) continue;
    Vec3f& normal = out.normals.begin()[i];
    const float pressed = glm::smoothstep(0.2F, 0.7F, outward * normal[axis]) *
                          glm::smoothstep(-kReach, -0.5F * kReach, -inside);
    along = wall - outward * std::max(inside, 0.0F) * (1.0F - pressed);
    normal *= 1.0F - pressed;
    normal[axis] += outward * pressed;
    normal = glm::normalize(normal);
    bulk_[i] = std::max(bulk_[i], pressed);
  }
}

/// Gives the vertices their look, and takes them to metres.
void ParticleMesher::finish(const LocalFrame& frame, const Look& look, RenderMesh& out) {
  depths_.measure(points_, cellsInSpacing_);
  out.centerOn(frame.origin);
  out.paint(look, 0.0F);
  const Vec3f shift = frame.origin - out.origin;
  const auto cellSize = static_cast<float>(frame.unit) / cellsInSpacing_;
  const float diameter = 2.0F * kRadius * cellsInSpacing_;
  for (std::size_t i = 0; i < bulk_.size(); ++i) {
    Vec3f& position = out.positions.begin()[i];
    const float depth = depths_.across(position - out.normals[i] * diameter, out.normals[i]);
    out.traits.begin()[i].thickness =
        glm::mix(diameter, std::max(depth, diameter), bulk_[i]) * cellSize;
    position = position * cellSize + shift;
  }
}

void ParticleMesher::sortIntoTiles() {
  sites_.clear();
  tiles_.clear();
  members_.clear();
  const auto tileOf = [](const Float4& node) {
    return floor(node / float{kTileStride}).as<std::int32_t>();
  };
  for (std::uint32_t i = 0; i < points_.size(); ++i) {
    const Float4 nearest = floor(points_[i] + 0.5F);
    const Int4 low = tileOf(nearest - float{TileField::kMargin + kNodes - kTileStride});
    const Int4 high = tileOf(nearest + float{TileField::kMargin});
    for (int z = low[2]; z <= high[2]; ++z) {
      for (int y = low[1]; y <= high[1]; ++y) {
        for (int x = low[0]; x <= high[0]; ++x) join({x, y, z}, i);
      }
    }
  }
}

void ParticleMesher::join(const glm::ivec3& site, std::uint32_t point) {
  std::uint32_t& index = sites_.at(site);
  if (index == SiteMap::kNone) {
    index = static_cast<std::uint32_t>(tiles_.size());
    tiles_.push_back({.corner = site * kTileStride, .lastMember = SiteMap::kNone});
  }
  members_.extend(1).front() = {.point = point, .earlier = tiles_[index].lastMember};
  tiles_[index].lastMember = static_cast<std::uint32_t>(members_.size() - 1);
}

void ParticleMesher::classify(const Box<glm::ivec3>& used) {
  inside_ = {};
  const float netRadius = std::max(kRadius * cellsInSpacing_, kLeastNetRadiusInCells);
  for (int z = used.low.z; z <= used.high.z; ++z) {
    for (int y = used.low.y; y <= used.high.y; ++y) {
      const Float4* row = field_.at({0, y, z});
      for (unsigned x = 0; x < kNodes; x += kLaneCount) {
        const auto [dx, dy, dz, weight] = transpose(row[x], row[x + 1], row[x + 2], row[x + 3]);
        const Float4 limit = weight * netRadius;
        const auto isNear = dx * dx + dy * dy + dz * dz < limit * limit;
        inside_[z][y] |= Float4::bitsOf(isNear & (weight > kLeastWeight)) << x;
      }
    }
  }
}

void ParticleMesher::addFaces(const Tile& tile, RenderMesh& out) {
  constexpr std::uint32_t kOwned = ((1U << unsigned{kTileStride}) - 1U) << 1U;
  vertices_.assign(std::size_t{kNodes} * kNodes * kNodes, SiteMap::kNone);
  for (int z = 1; z <= kTileStride; ++z) {
    for (int y = 1; y <= kTileStride; ++y) {
      const std::uint32_t row = inside_[z][y];
      const std::array nextRows{row >> 1U, inside_[z][y + 1], inside_[z + 1][y]};
      for (int axis = 0; axis < 3; ++axis) {
        for (std::uint32_t cut = (row ^ nextRows[axis]) & kOwned; cut != 0; cut &= cut - 1) {
          const int x = std::countr_zero(cut);
          addFace(tile, {x, y, z}, axis, ((row >> x) & 1U) != 0, out);
        }
      }
    }
  }
}

/// Joins the four cells round the edge that runs from `node` along `axis`.
void ParticleMesher::addFace(const Tile& tile, const glm::ivec3& node, int axis, bool isInside,
                             RenderMesh& out) {
  glm::ivec3 u{0};
  glm::ivec3 v{0};
  u[(axis + (isInside ? 1 : 2)) % 3] = 1;
  v[(axis + (isInside ? 2 : 1)) % 3] = 1;
  const std::array ring{vertexIn(tile, node - u - v, out), vertexIn(tile, node - v, out),
                        vertexIn(tile, node, out), vertexIn(tile, node - u, out)};
  out.addTriangle(ring[0], ring[1], ring[2]);
  out.addTriangle(ring[2], ring[3], ring[0]);
}

std::uint32_t ParticleMesher::vertexIn(const Tile& tile, const glm::ivec3& cell, RenderMesh& out) {
  std::uint32_t& known = vertices_[indexOf(cell)];
  if (known != SiteMap::kNone) return known;
  const bool isShared =
      std::min({cell.x, cell.y, cell.z}) == 0 || std::max({cell.x, cell.y, cell.z}) == kTileStride;
  std::uint32_t& vertex = isShared ? sites_.at(tile.corner + cell) : known;
  if (vertex == SiteMap::kNone) vertex = addVertex(tile, cell, out);
  return known = vertex;
}

std::uint32_t ParticleMesher::addVertex(const Tile& tile, const glm::ivec3& cell, RenderMesh& out) {
  // At the four corners of each layer of the cell, the mean offset and the weight, and a level that
  // is negative inside the net.
  const float netRadius = std::max(kRadius * cellsInSpacing_, kLeastNetRadiusInCells);
  std::array<Vec3x4, 2> means;
  std::array<Float4, 2> weights;
  std::array<Float4, 2> levels;
  for (int z = 0; z < 2; ++z) {
    const Float4* sums = field_.at(cell + glm::ivec3{0, 0, z});
    const auto [dx, dy, dz, weight] =
        transpose(sums[0], sums[1], sums[TileField::kRow], sums[TileField::kRow + 1]);
    const Float4 each = 1.0F / max(weight, 1e-9F);
    const Float4 level =
        max(sqrt(dx * dx + dy * dy + dz * dz) * each - netRadius, 1.0F - weight / kLeastWeight);
    levels[z] = select(weight > 0.0F, level, kReach * cellsInSpacing_ - netRadius);
    means[z] = {.x = dx * each, .y = dy * each, .z = dz * each};
    weights[z] = weight;
  }

  // The mean of where the net cuts the cell's edges, and of the offsets there.
  Float4 cuts{0.5e-6F, 0.5e-6F, 0.5e-6F, 1e-6F};
  Float4 offsets;
  for (int z = 0; z < 2; ++z) {
    const Float4& level = levels[z];
    const Float4 share = shareOfCut(level, Float4::shuffle<1, 0, 3, 2>(level, level)) +
                         shareOfCut(level, Float4::shuffle<2, 3, 0, 1>(level, level)) +
                         shareOfCut(level, levels[1 - z]);
    const Vec3x4 corners{
        .x = {0.0F, 1.0F, 0.0F, 1.0F}, .y = {0.0F, 0.0F, 1.0F, 1.0F}, .z = static_cast<float>(z)};
    cuts += sumOf(corners * share, share);
    offsets += sumOf(means[z] * share, weights[z] * share);
  }
  offsets *= 1.0F / cuts[3];
  const float distance = glm::length(toVector(offsets));
  const Vec3f normal = distance > 1e-6F ? toVector(offsets) / distance : Vec3f{kUnitY};
  bulk_.push_back(glm::smoothstep(kLoneWeight, kDeepWeight, offsets[3]));
  const float excess = std::max(distance - kRadius * cellsInSpacing_, -0.3F);
  return out.addVertex(Vec3f{tile.corner + cell} + toVector(cuts) / cuts[3] - normal * excess,
                       normal);
}

// Particles at a surface lie a little unevenly, and a mirror shows the least bump.
void ParticleMesher::smooth(RenderMesh& out) {
  for (int pass = 0; pass < kSmoothingPasses; ++pass) {
    around_.assign(bulk_.size(), Float4{});
    for (std::size_t i = 0; i < out.triangles.size(); i += 2) {
      const Triangle& half = out.triangles[i];
      const std::array ring{half[0], half[1], half[2], out.triangles[i + 1][1]};
      Float4 sum;
      for (const std::uint32_t vertex : ring) sum += toLanes(out.normals[vertex]);
      for (const std::uint32_t vertex : ring) around_[vertex] += sum;
    }
    for (std::size_t i = 0; i < around_.size(); ++i) {
      Vec3f& normal = out.normals.begin()[i];
      normal = glm::normalize(toVector(around_[i]) + normal * 1e-3F);
    }
  }
}

}  // namespace decant
