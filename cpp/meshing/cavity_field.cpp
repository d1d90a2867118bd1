#include "meshing/cavity_field.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/vector_lanes.h"
#include "geometry/winding.h"

namespace decant {
namespace {

// Distance interpolates well, so even a bottle's neck needs only a few cells across it.
constexpr int kCellsAcross = 24;
constexpr int kCellsUp = 40;
constexpr int kCellCount = kCellsAcross * kCellsUp * kCellsAcross;
constexpr glm::ivec3 kCells{kCellsAcross, kCellsUp, kCellsAcross};
constexpr glm::ivec3 kStrides{1, kCellsAcross, kCellsAcross * kCellsUp};
constexpr int kRangeInCells = 3;
constexpr int kLanes = kLaneCount;

/// Three corners, in metres from the centre of the first cell.
using Facet = std::array<Vec3f, 3>;

Vec3x4 shorterOf(const Vec3x4& a, const Vec3x4& b) {
  const Float4::Mask isFirst = dot(a, a) < dot(b, b);
  return {.x = select(isFirst, a.x, b.x),
          .y = select(isFirst, a.y, b.y),
          .z = select(isFirst, a.z, b.z)};
}

/// The way to each cell's centre from the nearest point of a surface. It is exact within a cell of
/// the surface, and other cells take over their neighbours' points (Danielsson 1980).
class NearestPoints {
 public:
  explicit NearestPoints(const Vec3f& cell) : cell_(cell) {
    for (std::vector<float>& ways : ways_) ways.assign(kCellCount, 1e18F);
  }

  void add(const Facet& facet) {
    const Vec3f across = glm::cross(facet[1] - facet[0], facet[2] - facet[0]);
    if (!(glm::dot(across, across) > 0.0F)) return;
    const Vec3f normal = glm::normalize(across);
    std::array<Vec3x4, 3> edges;
    std::array<Vec3x4, 3> inwards;
    std::array<Float4, 3> perSquare;
    Box<Vec3f> box;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3f edge = facet[(i + 1) % 3] - facet[i];
      edges[i] = Vec3x4::all(edge);
      inwards[i] = Vec3x4::all(glm::cross(normal, edge));
      perSquare[i] = 1.0F / glm::dot(edge, edge);
      box.include(facet[i] / cell_);
    }
    const glm::ivec3 first = glm::max(glm::ivec3{glm::floor(box.low)}, 0);
    const glm::ivec3 last = glm::min(glm::ivec3{box.high} + 1, kCells - 1);
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int from = first.x; from <= last.x; from += kLanes) {
          const int x = std::min(from, kCellsAcross - kLanes);
          Vec3x4 centers = Vec3x4::all(Vec3f{x, y, z} * cell_);
          centers.x += Float4{0.0F, 1.0F, 2.0F, 3.0F} * cell_.x;
          const int at = x + y * kStrides.y + z * kStrides.z;
          Vec3x4 way = load(at);
          Float4 leastInwards = 0.0F;
          for (std::size_t i = 0; i < 3; ++i) {
            const Vec3x4 arm = centers - Vec3x4::all(facet[i]);
            const Float4 along = clamp(dot(arm, edges[i]) * perSquare[i], 0.0F, 1.0F);
            way = shorterOf(arm - edges[i] * along, way);
            leastInwards = min(leastInwards, dot(arm, inwards[i]));
          }
          const Float4 over = dot(centers - Vec3x4::all(facet[0]), Vec3x4::all(normal));
          store(at, shorterOf(Vec3x4::all(normal) * select(leastInwards < 0.0F, 1e18F, over), way));
        }
      }
    }
  }

  /// Hands points on by one cell each way along each axis.
  void spread() {
    for (int axis = 0; axis < 3; ++axis) {
      Vec3f step{0.0F};
      step[axis] = cell_[axis];
      for (int at = 0; at < kCellCount; at += kLanes) handOn(at, axis, step);
      for (int at = kCellCount - kLanes; at >= 0; at -= kLanes) handOn(at, axis, -step);
    }
  }

  /// Of four cells in a row, m.
  [[nodiscard]] Float4 distancesFrom(int at) const { return sqrt(dot(load(at), load(at))); }

 private:
  [[nodiscard]] Vec3x4 load(int at) const {
    return {.x = Float4::load(&ways_[0][at]),
            .y = Float4::load(&ways_[1][at]),
            .z = Float4::load(&ways_[2][at])};
  }

  void store(int at, const Vec3x4& ways) {
    ways.x.store(&ways_[0][at]);
    ways.y.store(&ways_[1][at]);
    ways.z.store(&ways_[2][at]);
  }

  /// From four cells to those that lie `step` further on.
  void handOn(int at, int axis, const Vec3f& step) {
    const bool isForwards = step[axis] > 0.0F;
    const int place = at / kStrides[axis] % kCells[axis];
    int from = at;
    if (axis == 0) {
      // The group at the end of a row steps back, so as not to run over into the next.
      if (isForwards ? place == kCellsAcross - kLanes : place == 0) from += isForwards ? -1 : 1;
    } else if (place == (isForwards ? kCells[axis] - 1 : 0)) {
      return;
    }
    const int to = from + (isForwards ? kStrides[axis] : -kStrides[axis]);
    store(to, shorterOf(load(from) + Vec3x4::all(step), load(to)));
  }

  Vec3f cell_;
  std::array<std::vector<float>, 3> ways_;
};

/// Notes in each row along x that passes through a facet, at the first cell beyond it, 1 if the row
/// enters the solid there and -1 if it leaves. An edge counts for just one of its two facets.
void noteEntries(const Facet& facet, const Vec3f& cell, std::span<std::int8_t> entries) {
  std::array<Vec3, 3> corners{};
  Box<Vec3> box;
  for (std::size_t i = 0; i < 3; ++i) box.include(corners[i] = facet[i] / cell);
  const Vec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  for (auto z = static_cast<int>(std::ceil(box.low.z)); z <= box.high.z; ++z) {
    for (auto y = static_cast<int>(std::ceil(box.low.y)); y <= box.high.y; ++y) {
      const Vec3 row{0.0, y, z};
      const int winding = windingAboutX({corners[0] - row, corners[1] - row, corners[2] - row});
      if (winding == 0) continue;
      const double x = across.x != 0.0 ? glm::dot(across, corners[0] - row) / across.x : box.low.x;
      const auto beyond = static_cast<int>(std::ceil(std::clamp(x, box.low.x, box.high.x)));
      std::int8_t& entry = entries[beyond + y * kStrides.y + z * kStrides.z];
      entry = static_cast<std::int8_t>(entry - winding);
    }
  }
}

}  // namespace

CavityField sampleCavity(const Shape& shape) {
  const ClosedMesh& mesh = shape.mesh();
  const Vec3 low = mesh.box().low;
  const Vec3 high = mesh.box().high;
  const Vec3 cell = (high - low) / (Vec3{kCells} - 2.0);
  CavityField field{.box = {.low = low - cell, .high = high + cell},
                    .cells = {kCells.x, kCells.y, kCells.z},
                    .range = kRangeInCells * greatestOf(cell),
                    .samples = std::vector<std::uint8_t>(kCellCount)};

  NearestPoints nearest(cell);
  std::vector<std::int8_t> entries(kCellCount);
  const Vec3f origin = low - 0.5 * cell;
  for (const auto& [a, b, c] : mesh.triangles()) {
    const Vec3Array& points = mesh.positions();
    const Facet facet{points[a] - origin, points[b] - origin, points[c] - origin};
    nearest.add(facet);
    noteEntries(facet, cell, entries);
  }
  for (int pass = 0; pass < kRangeInCells; ++pass) nearest.spread();

  // Each row ends outside, so the count can run on from one to the next.
  int depth = 0;
  const auto perMeter = static_cast<float>(127.5 / field.range);
  for (int at = 0; at < kCellCount; at += kLanes) {
    const Float4 size = min(nearest.distancesFrom(at) * perMeter, 127.5F);
    const Int4 outside = (size + 128.0F).as<std::int32_t>();
    for (int lane = 0; lane < kLanes; ++lane) {
      depth += entries[at + lane];
      field.samples[at + lane] =
          static_cast<std::uint8_t>(depth > 0 ? 255 - outside[lane] : outside[lane]);
    }
  }
  return field;
}

}  // namespace decant
