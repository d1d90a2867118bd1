#include "meshing/point_cloud/particle_mesher.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "meshing/point_cloud/net_vertices.h"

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
    const Box<glm::ivec3> used = field_.finish();
    classify(used);
    addFaces(tile, used, out);
    addVertices(tile, out);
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
    bulk_.begin()[i] = std::max(bulk_[i], pressed);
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
  const std::span<Vec3f> positions(out.positions.begin(), bulk_.size());
  for (std::size_t first = 0; first < positions.size(); first += kLaneCount) {
    std::array<Float4, kLaneCount> slants;
    const std::size_t count = std::min(positions.size() - first, kLaneCount);
    for (std::size_t lane = 0; lane < count; ++lane) {
      const Float4 normal = toLanes(out.normals[first + lane]);
      slants[lane] = normal / depths_.at(toLanes(positions[first + lane]) - normal * diameter);
    }
    // As through a box of those three depths, but with its edges rounded.
    const auto [x, y, z, spare] = transpose(slants[0], slants[1], slants[2], slants[3]);
    const Float4 depth = 1.0F / max(sqrt(x * x + y * y + z * z), 1e-6F);
    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::size_t i = first + lane;
      out.traits.begin()[i].thickness =
          (diameter + max(depth - diameter, 0.0F)[lane] * bulk_[i]) * cellSize;
      positions[i] = positions[i] * cellSize + shift;
    }
  }
}

void ParticleMesher::sortIntoTiles() {
  sites_.clear();
  tiles_.clear();
  members_.clear();
  const auto tileOf = [](const Float4& node) { return floor(node / float{kTileStride}); };
  // Points that follow each other are mostly in the same tiles, which are then not looked up again.
  std::array<Float4, 2> known{1.0F, 0.0F};
  std::array<std::uint32_t, 8> near{};
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < points_.size(); ++i) {
    const Float4 nearest = floor(points_[i] + 0.5F);
    const Float4 low = tileOf(nearest - float{TileField::kMargin + kNodes - kTileStride});
    const Float4 high = tileOf(nearest + float{TileField::kMargin});
    constexpr unsigned kSpace = 0x7U;
    if ((Float4::bitsOf(equal(low, known[0]) & equal(high, known[1])) & kSpace) != kSpace) {
      known = {low, high};
      const Int4 first = low.as<std::int32_t>();
      const Int4 last = high.as<std::int32_t>();
      count = 0;
      for (int z = first[2]; z <= last[2]; ++z) {
        for (int y = first[1]; y <= last[1]; ++y) {
          for (int x = first[0]; x <= last[0]; ++x) near[count++] = tileAt({x, y, z});
        }
      }
    }
    for (const std::uint32_t tile : std::span(near).first(count)) {
      const auto member = static_cast<std::uint32_t>(members_.size());
      members_.extend(1).front() = {.point = i,
                                    .earlier = std::exchange(tiles_[tile].lastMember, member)};
    }
  }
}

std::uint32_t ParticleMesher::tileAt(const glm::ivec3& site) {
  std::uint32_t& index = sites_.at(site);
  if (index == SiteMap::kNone) {
    index = static_cast<std::uint32_t>(tiles_.size());
    tiles_.push_back({.corner = site * kTileStride, .lastMember = SiteMap::kNone});
  }
  return index;
}

void ParticleMesher::classify(const Box<glm::ivec3>& used) {
  inside_ = {};
  const float radius = netRadius();
  for (int z = used.low.z; z <= used.high.z; ++z) {
    for (int y = used.low.y; y <= used.high.y; ++y) {
      const Float4* row = field_.at({0, y, z});
      for (int x = used.low.x - used.low.x % 4; x <= used.high.x; x += 4) {
        const auto [dx, dy, dz, weight] = transpose(row[x], row[x + 1], row[x + 2], row[x + 3]);
        const Float4 limit = weight * radius;
        const auto isNear = dx * dx + dy * dy + dz * dz < limit * limit;
        inside_[z][y] |= Float4::bitsOf(isNear & (weight > kLeastWeight)) << x;
      }
    }
  }
}

void ParticleMesher::addFaces(const Tile& tile, const Box<glm::ivec3>& used, RenderMesh& out) {
  constexpr std::uint32_t kOwned = ((1U << unsigned{kTileStride}) - 1U) << 1U;
  constexpr std::array kStrides{1, kNodes, kNodes * kNodes};
  vertices_.resize(std::size_t{kNodes} * kNodes * kNodes);
  const glm::ivec3 low = glm::max(used.low - 1, 1);
  const glm::ivec3 high = glm::min(used.high, kTileStride);
  for (int z = low.z - 1; z <= high.z; ++z) {
    std::memset(&vertices_[static_cast<std::size_t>(z) * kStrides[2]], 0xFF,
                kStrides[2] * sizeof(SiteMap::kNone));
  }
  cutCells_.clear();
  const auto vertexIn = [&](int cell) {
    const std::uint32_t known = vertices_[cell];
    return known != SiteMap::kNone ? known : numberVertex(tile, cell, out.vertexCount());
  };
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      const std::uint32_t row = inside_[z][y];
      const std::array nextRows{row >> 1U, inside_[z][y + 1], inside_[z + 1][y]};
      for (int axis = 0; axis < 3; ++axis) {
        // A face joins the four cells round each edge that is cut.
        const int u = kStrides[(axis + 1) % 3];
        const int v = kStrides[(axis + 2) % 3];
        for (std::uint32_t cut = (row ^ nextRows[axis]) & kOwned; cut != 0; cut &= cut - 1) {
          const int x = std::countr_zero(cut);
          const int node = (z * kNodes + y) * kNodes + x;
          const bool isInside = ((row >> x) & 1U) != 0;
          const std::array ring{vertexIn(node - u - v), vertexIn(node - (isInside ? v : u)),
                                vertexIn(node), vertexIn(node - (isInside ? u : v))};
          const std::span halves = out.triangles.extend(2);
          halves[0] = {ring[0], ring[1], ring[2]};
          halves[1] = {ring[2], ring[3], ring[0]};
        }
      }
    }
  }
}

/// Gives a cell of the tile its vertex: the one that another tile has made, or else the next of
/// those from `first` on.
[[gnu::noinline]] std::uint32_t ParticleMesher::numberVertex(const Tile& tile, int index,
                                                             std::uint32_t first) {
  const auto bits = static_cast<unsigned>(index);
  const glm::ivec3 cell{bits % kNodes, bits / kNodes % kNodes, bits / (kNodes * kNodes)};
  // The first and the last cell along each axis.
  constexpr unsigned kShared = 1U | (1U << unsigned{kTileStride});
  const bool isShared = (((1U << cell.x) | (1U << cell.y) | (1U << cell.z)) & kShared) != 0;
  std::uint32_t& vertex = isShared ? sites_.at(tile.corner + cell) : vertices_[index];
  if (vertex == SiteMap::kNone) {
    vertex = first + static_cast<std::uint32_t>(cutCells_.size());
    cutCells_.extend(1).front() = cell;
  }
  return vertices_[index] = vertex;
}

void ParticleMesher::addVertices(const Tile& tile, RenderMesh& out) {
  const std::size_t count = cutCells_.size();
  cutCells_.fillTo(padToLanes(count), glm::ivec3{0});
  for (std::size_t first = 0; first < count; first += kLaneCount) {
    const NetVertices four = placeVertices(field_, &cutCells_[first], netRadius(), kLeastWeight);
    const Float4 distance = sqrt(dot(four.offset, four.offset));
    Vec3x4 normal = four.offset * select(distance > 1e-6F, 1.0F / distance, 0.0F);
    normal.y = select(distance > 1e-6F, normal.y, 1.0F);
    const Float4 excess = max(distance - kRadius * cellsInSpacing_, -0.3F);
    out.addVertices(Vec3x4::all(tile.corner) + four.place - normal * excess, normal);
    const Float4 depth =
        clamp((four.weight - kLoneWeight) / (kDeepWeight - kLoneWeight), 0.0F, 1.0F);
    (depth * depth * (3.0F - 2.0F * depth)).store(bulk_.extend(kLaneCount).data());
  }
  const std::size_t spare = cutCells_.size() - count;
  out.positions.retract(spare);
  out.normals.retract(spare);
  bulk_.retract(spare);
}

float ParticleMesher::netRadius() const {
  return std::max(kRadius * cellsInSpacing_, kLeastNetRadiusInCells);
}

// Particles at a surface lie a little unevenly, and a mirror shows the least bump.
void ParticleMesher::smooth(RenderMesh& out) {
  const std::size_t count = bulk_.size();
  // One to a group of lanes, so that each is a single load.
  normals_.assign(padToLanes(count), Float4{});
  around_.assign(normals_.size(), Float4{});
  for (std::size_t i = 0; i < count; ++i) normals_[i] = toLanes(out.normals[i]);
  const std::span<Float4> normals = normals_;
  const std::span<Float4> around = around_;
  const std::span halves(out.triangles.data(), out.triangles.size());
  for (int pass = 0; pass < kSmoothingPasses; ++pass) {
    for (std::size_t i = 0; i < halves.size(); i += 2) {
      const std::array ring{halves[i][0], halves[i][1], halves[i][2], halves[i + 1][1]};
      const Float4 sum =
          (normals[ring[0]] + normals[ring[1]]) + (normals[ring[2]] + normals[ring[3]]);
      for (const std::uint32_t vertex : ring) around[vertex] += sum;
    }
    for (std::size_t i = 0; i < count; i += kLaneCount) {
      const auto take = [&](std::size_t at) {
        return std::exchange(around[at], {}) + normals[at] * 1e-3F;
      };
      const auto [x, y, z, spare] = transpose(take(i), take(i + 1), take(i + 2), take(i + 3));
      const Vec3x4 unit = normalize(Vec3x4{.x = x, .y = y, .z = z});
      std::ranges::copy(transpose(unit.x, unit.y, unit.z, spare), &normals[i]);
    }
  }
  for (std::size_t i = 0; i < count; ++i) out.normals.begin()[i] = toVector(normals[i]);
}

}  // namespace decant
