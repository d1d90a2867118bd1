#include "meshing/particle_mesher.h"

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

glm::ivec3 cornerOffset(unsigned corner) {
  return {corner & 1U, (corner >> 1U) & 1U, corner >> 2U};
}

}  // namespace

void ParticleMesher::wrap(const LocalFrame& frame, const Look& look, RenderMesh& out) {
  // With so few digits, every tile works out the same offsets without rounding.
  for (Vec3f& point : points_) point = glm::floor(point * 1024.0F) / 1024.0F;
  sortIntoTiles();
  sites_.clear();
  bulk_.clear();
  sums_.resize(std::size_t{kNodes} * kNodes * kNodes);
  for (const Tile& tile : tiles_) {
    const Box<glm::ivec3> used = splat(tile);
    classify(used);
    addFaces(tile, out);
    std::fill(&sums_[indexOf(used.low)], &sums_[indexOf(used.high)] + 1, Float4{});
  }
  smooth(out);

  depths_.measure(points_, cellsInSpacing_);
  out.centerOn(frame.origin);
  out.paint(look, 0.0F, 0.0F);
  const Vec3f shift = frame.origin - out.origin;
  const auto cellSize = static_cast<float>(frame.unit) / cellsInSpacing_;
  const float diameter = 2.0F * kRadius * cellsInSpacing_;
  for (std::size_t i = 0; i < bulk_.size(); ++i) {
    Vec3f& position = out.positions.begin()[i];
    const float depth = depths_.across(position - out.normals[i] * diameter, out.normals[i]);
    out.traits.begin()[i].w = glm::mix(diameter, std::max(depth, diameter), bulk_[i]) * cellSize;
    position = position * cellSize + shift;
  }
}

void ParticleMesher::sortIntoTiles() {
  sites_.clear();
  tiles_.clear();
  members_.clear();
  const float reach = kReach * cellsInSpacing_;
  for (std::uint32_t i = 0; i < points_.size(); ++i) {
    const glm::ivec3 low = glm::floor((points_[i] - reach - 1.0F) / float{kTileStride});
    const glm::ivec3 high = glm::floor((points_[i] + reach) / float{kTileStride});
    for (unsigned corner = 0; corner < 8; ++corner) {
      const glm::ivec3 site = low + cornerOffset(corner);
      if (site.x > high.x || site.y > high.y || site.z > high.z) continue;
      std::uint32_t& index = sites_.at(site);
      if (index == SiteMap::kNone) {
        index = static_cast<std::uint32_t>(tiles_.size());
        tiles_.push_back({.corner = site * kTileStride, .lastMember = SiteMap::kNone});
      }
      members_.push_back({.point = i, .earlier = tiles_[index].lastMember});
      tiles_[index].lastMember = static_cast<std::uint32_t>(members_.size() - 1);
    }
  }
}

// A node that tiles share gets the same sums in the same order in each, so they agree on its side.
Box<glm::ivec3> ParticleMesher::splat(const Tile& tile) {
  const float reach = kReach * cellsInSpacing_;
  const float fade = 1.0F / (reach * reach);
  Box<glm::ivec3> used{.low = glm::ivec3{kNodes - 1}, .high = glm::ivec3{0}};
  for (std::uint32_t at = tile.lastMember; at != SiteMap::kNone; at = members_[at].earlier) {
    const Vec3f point = points_[members_[at].point];
    const glm::ivec3 first = glm::ivec3{glm::floor(point - reach)} + 1 - tile.corner;
    const glm::ivec3 low = glm::clamp(first, 0, kNodes - 1);
    const glm::ivec3 high = glm::clamp(first + static_cast<int>(2.0F * reach) - 1, 0, kNodes - 1);
    used.include(low);
    used.include(high);
    const Vec3f offset = Vec3f{tile.corner} - point;
    const float firstX = static_cast<float>(tile.corner.x + low.x) - point.x;
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        Float4 gap{firstX, offset.y + static_cast<float>(y), offset.z + static_cast<float>(z),
                   1.0F};
        const Float4 room = 1.0F - (gap[1] * gap[1] + gap[2] * gap[2]) * fade;
        if (room[0] <= 0.0F) continue;
        Float4* sum = &sums_[indexOf({low.x, y, z})];
        for (int x = low.x; x <= high.x; ++x, gap += {1.0F, 0.0F, 0.0F, 0.0F}) {
          const Float4 u = max(room - spread<0>(gap * gap) * fade, 0.0F);
          *sum++ += gap * (u * u * u);
        }
      }
    }
  }
  return used;
}

/// Negative inside the net.
float ParticleMesher::levelOf(const Float4& sums) const {
  const float netRadius = std::max(kRadius * cellsInSpacing_, kLeastNetRadiusInCells);
  const float weight = sums[3];
  if (weight <= 0.0F) return kReach * cellsInSpacing_ - netRadius;
  return std::max(glm::length(toVector(sums)) / weight - netRadius, 1.0F - weight / kLeastWeight);
}

void ParticleMesher::classify(const Box<glm::ivec3>& used) {
  inside_ = {};
  const float netRadius = std::max(kRadius * cellsInSpacing_, kLeastNetRadiusInCells);
  for (int z = used.low.z; z <= used.high.z; ++z) {
    for (int y = used.low.y; y <= used.high.y; ++y) {
      const Float4* row = &sums_[indexOf({0, y, z})];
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
  vertices_.assign(sums_.size(), SiteMap::kNone);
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
  std::array<Float4, 8> sums;
  std::array<float, 8> levels{};
  for (unsigned corner = 0; corner < 8; ++corner) {
    sums[corner] = sums_[indexOf(cell + cornerOffset(corner))];
    levels[corner] = levelOf(sums[corner]);
  }

  // The mean of where the net cuts the cell's edges, and of the offsets there.
  Float4 cuts{0.5e-6F, 0.5e-6F, 0.5e-6F, 1e-6F};
  Float4 offsets;
  for (unsigned from = 0; from < 8; ++from) {
    for (const unsigned along : {1U, 2U, 4U}) {
      const unsigned to = from | along;
      if ((levels[from] < 0.0F) == (levels[to] < 0.0F)) continue;
      const float share = levels[from] / (levels[from] - levels[to]);
      cuts += toLanes(Vec3f{cornerOffset(from)} + Vec3f{cornerOffset(along)} * share, 1.0F);
      const auto offsetAt = [&](unsigned corner) {
        const float weight = std::max(sums[corner][3], 1e-9F);
        return sums[corner] * Float4{1.0F / weight, 1.0F / weight, 1.0F / weight, 1.0F};
      };
      offsets += offsetAt(from) * (1.0F - share) + offsetAt(to) * share;
    }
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
