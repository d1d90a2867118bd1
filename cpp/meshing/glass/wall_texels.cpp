#include "meshing/glass/wall_texels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "base/vector_lanes.h"

namespace decant {
namespace {

// Within this many cells of a sheet, distances are exact. It covers what a lookup blends.
constexpr float kBand = 1.5F;
// Squared distances within this share of each other are the same, but for rounding.
constexpr float kTie = 1e-4F;
constexpr float kFar = 1e9F;
constexpr std::size_t kHalvesInCell = 10;

/// A plane that a cell is over, and the cell's signed distance from the sheet.
struct Sample {
  Vec3f normal{0.0F};
  float height = 0.0F;
  float distance = 0.0F;
};

/// For each cell, the nearest point of one sheet that has been found so far. Lengths are in cells.
class NearestOfSheet {
 public:
  explicit NearestOfSheet(const glm::ivec3& counts)
      : counts_(counts), squares_(size() + kLaneCount, kFar), facings_(size()) {}

  /// To be awaited before anything is added.
  [[nodiscard]] auto makeCells() { return lengthen(cells_, size()); }

  [[nodiscard]] std::size_t size() const {
    return static_cast<std::size_t>(counts_.x) * counts_.y * counts_.z;
  }

  /// Offers a facet to the cells near it, four at a time.
  void add(const WallFacet& facet) {
    const auto& [a, b, c] = facet.corners;
    const Vec3x4 normal = normalize(Vec3x4::all(glm::cross(b - a, c - a)));
    const Vec3f low = glm::min(glm::min(a, b), c);
    const Vec3f high = glm::max(glm::max(a, b), c);
    const glm::ivec3 first = glm::max(glm::ceil(low - kBand), 0.0F);
    const glm::ivec3 last = glm::min(glm::ivec3{glm::floor(high + kBand)}, counts_ - 1);
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; x += kLaneCount) {
          const Vec3f center{x, y, z};
          const Vec3f gap = center - glm::clamp(center, low, high);
          Vec3x4 centers = Vec3x4::all(center);
          centers.x += Float4{0.0F, 1.0F, 2.0F, 3.0F};
          const Float4 along = centers.x - clamp(centers.x, low.x, high.x);
          const Float4 height = dot(centers - Vec3x4::all(a), normal);
          // The facet is no nearer than its plane, nor than its box.
          const Float4 least =
              max(height * height, along * along + (gap.y * gap.y + gap.z * gap.z));
          const int at = x + counts_.x * (y + counts_.y * z);
          const Float4 most = min(Float4::load(&squares_[at]) * (1.0F + kTie), kBand * kBand);
          const Float4::Mask mayBeNearer =
              (least <= most) & (centers.x <= static_cast<float>(last.x));
          if (Float4::any(mayBeNearer))
            offer(facet, centers, normal, select(mayBeNearer, most, -1.0F), at);
        }
      }
    }
  }

  /// Passes nearest points on from cell to cell in one block of rows, along an axis and back
  /// (Danielsson 1980). A block spans the grid along that axis and all before it.
  void spread(int axis, int stride, int block) {
    const int count = stride * (counts_[axis] - 1);
    // Copies, which the compiler can see that no store changes.
    Cell* const cells = cells_.data();
    float* const squares = squares_.data();
    for (const int sign : {1, -1}) {
      const auto step = static_cast<float>(sign);
      const Float4 move = select(equal(Int4{0, 1, 2, 3}, axis), Float4{step}, 0.0F);
      int to = block * (count + stride) + (sign > 0 ? stride : count - 1);
      for (const int end = to + sign * count; to != end; to += sign) {
        const int from = to - sign * stride;
        const float square = squares[from] + 2.0F * step * cells[from][axis] + 1.0F;
        // The margin keeps rounding from undoing an exact point.
        if (square >= squares[to] - 10.0F * kTie) continue;
        squares[to] = square;
        (Float4::load(cells[from].data()) + move).store(cells[to].data());
      }
    }
  }

  [[nodiscard]] Sample sample(std::size_t at) const {
    const auto [x, y, z, which] = cells_[at];
    const Vec3f normal = normals_[static_cast<std::int32_t>(which)];
    const float height = glm::dot(Vec3f{x, y, z}, normal);
    const float distance = std::sqrt(squares_[at]);
    // Beside a free edge the distance falls with the height, so that it crosses zero without a
    // jump.
    return {.normal = normal,
            .height = height,
            .distance = std::clamp(2.0F * height, -distance, distance)};
  }

 private:
  /// The way from the nearest point to a cell's centre, and then which of `normals_` that point
  /// has.
  using Cell = std::array<float, kLaneCount>;

  /// Gives the facet to each of four cells whose squared distance from it is at most `most`.
  [[gnu::noinline]] void offer(const WallFacet& facet, const Vec3x4& centers, const Vec3x4& normal,
                               const Float4& most, int first) {
    // A point over the facet has a share of each corner, and a point of an edge has a share of two.
    std::array<Float4, 3> shares;
    std::array<Float4, 3> areas;
    Float4 squares = kFar;
#pragma nounroll
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t next = i == 2 ? 0 : i + 1;
      const Vec3x4 edge = Vec3x4::all(facet.corners[next] - facet.corners[i]);
      const Vec3x4 arm = centers - Vec3x4::all(facet.corners[i]);
      const Float4 along = clamp(dot(arm, edge) / max(dot(edge, edge), 1e-30F), 0.0F, 1.0F);
      const Vec3x4 way = arm - edge * along;
      const Float4::Mask isNearer = dot(way, way) < squares;
      squares = min(squares, dot(way, way));
      shares[i] = select(isNearer, 1.0F - along, shares[i]);
      shares[next] = select(isNearer, along, shares[next]);
      shares[3 - i - next] = select(isNearer, 0.0F, shares[3 - i - next]);
      areas[3 - i - next] = dot(cross(edge, arm), normal);
    }
    const Float4::Mask isOver = min(min(areas[0], areas[1]), areas[2]) > 0.0F;
    Vec3x4 arms{};
    Vec3x4 shading{};
#pragma nounroll
    for (std::size_t i = 0; i < 3; ++i) {
      const Float4 share = select(isOver, areas[i] / (areas[0] + areas[1] + areas[2]), shares[i]);
      arms = arms + (centers - Vec3x4::all(facet.corners[i])) * share;
      shading = shading + Vec3x4::all(facet.normals[i]) * share;
    }
    squares = dot(arms, arms);
    shading = normalize(shading);
    const Float4 facings = abs(dot(normalize(arms), normal));

    for (unsigned left = Float4::bitsOf(squares <= most); left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      const int at = first + lane;
      // Of the facets that share an edge, the one that the cell lies most squarely over tells its
      // side.
      if (squares[lane] > squares_[at] * (1.0F - kTie) && facings[lane] < facings_[at]) continue;
      float which = cells_[at].back();
      if (which == 0.0F) {
        which = static_cast<float>(normals_.size());
        normals_.emplace_back();
      }
      cells_[at] = {arms.x[lane], arms.y[lane], arms.z[lane], which};
      normals_[static_cast<std::int32_t>(which)] = shading[lane];
      squares_[at] = squares[lane];
      facings_[at] = facings[lane];
    }
  }

  glm::ivec3 counts_;
  std::vector<Cell> cells_;
  std::vector<float> squares_;  ///< Of the arms. A group of lanes may start at the last.
  /// Within the band, the cosine between the arm and the facet's own normal.
  std::vector<float> facings_;
  std::vector<Vec3f> normals_{Vec3f{0.0F}};  ///< The first stands for none.
};

/// Rounds towards 0, and gives 0 for what is too small to have all its digits.
std::uint16_t halfOf(float value) {
  const auto bits = std::bit_cast<std::int32_t>(value);
  const std::int32_t size = ((bits & 0x7FFFFFFF) >> 13) - ((127 - 15) << 10);
  return static_cast<std::uint16_t>(((bits >> 16) & 0x8000) | (size < (1 << 10) ? 0 : size));
}

void storeSample(const Sample& sample, std::size_t sheet, std::size_t at,
                 std::span<std::uint16_t> texels) {
  const std::size_t size = texels.size() / kHalvesInCell;
  texels[2 * at + sheet] = halfOf(sample.distance);
  std::uint16_t* plane = &texels[2 * size + 4 * (sheet * size + at)];
  for (int axis = 0; axis < 3; ++axis) plane[axis] = halfOf(sample.normal[axis]);
  plane[3] = halfOf(sample.height);
}

/// Of the inner sheet that a skin lacks, in the cell at an index.
Sample insetFrom(const Sample& skin, const GlassWall& wall, std::uint32_t at) {
  const float inWall = -skin.distance - wall.inset / wall.cell;
  const float overFloor = static_cast<float>(at / wall.counts.x % wall.counts.y) -
                          (wall.floor - wall.first.y) / wall.cell;
  const float distance = std::min(inWall, overFloor);
  return {.normal = inWall < overFloor ? -skin.normal : Vec3f{kUnitY},
          .height = distance,
          .distance = distance};
}

}  // namespace

[[clang::minsize]] Task<std::vector<std::uint16_t>> texelsOf(GlassWall wall) {
  const glm::ivec3 counts = wall.counts;
  const bool isSkin = wall.inset > 0.0F;
  std::vector<std::uint16_t> texels;
  co_await lengthen(texels, kHalvesInCell * counts.x * counts.y * counts.z);
  for (std::size_t side = 0; side < (isSkin ? 1U : 2U); ++side) {
    NearestOfSheet nearest(counts);
    co_await nearest.makeCells();
    const std::size_t size = nearest.size();
    const auto add = [&](std::uint32_t i) {
      WallFacet& facet = wall.facets[i];
      if (facet.side != static_cast<float>(side)) return;
      for (Vec3f& corner : facet.corners) corner = (corner - wall.first) / wall.cell;
      nearest.add(facet);
    };
    co_await forEach(wall.facets.size(), add, kHeavyStride / 4);
    for (const int axis : {0, 2, 1, 0, 2}) {
      const int stride = (axis > 0 ? counts.x : 1) * (axis > 1 ? counts.y : 1);
      const std::size_t length = static_cast<std::size_t>(stride) * counts[axis];
      const auto spread = [&](int block) { nearest.spread(axis, stride, block); };
      co_await forEach(size / length, spread, 1 + kLightStride / length);
    }

    co_await forEach(size, [&](std::uint32_t at) {
      const Sample sample = nearest.sample(at);
      storeSample(sample, side, at, texels);
      if (isSkin) storeSample(insetFrom(sample, wall, at), 1, at, texels);
    });
  }
  co_return texels;
}

}  // namespace decant
