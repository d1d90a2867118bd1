#include "geometry/cavity/hollows.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/cavity/flood_levels.h"
#include "geometry/cavity/rim.h"
#include "geometry/mesh/connectivity.h"

namespace decant {
namespace {

constexpr int kSections = 48;
constexpr std::size_t kMostHollows = 12;
// A section with less than this share of the widest one's area starts no hollow.
constexpr double kLeastSectionShare = 0.02;
// Heights that differ by less than this share of the model's size are level.
constexpr double kLevelShare = 1e-6;
// A wall faces into its mouth if it is turned that way by more than 2°.
constexpr double kFacingSine = 0.035;
// A wall that turns by more than 120° at an edge has ended in a knife edge.
constexpr double kKnifeCosine = -0.5;
// A patch that a hollow surrounds becomes part of it, if it has less than this share of the
// hollow's area.
constexpr double kLargestIslandShare = 0.4;

/// A level loop round air.
struct Section {
  std::vector<std::uint32_t> sides;
  double area = 0.0;
};

/// Follows the loop at `height` from one of its sides, and marks each with its `level`.
Section traceSection(const Skin& skin, std::uint32_t side, double height, int level,
                     std::vector<std::int16_t>& tracedAt) {
  Section section;
  std::vector<Vec3> loop;
  while (std::exchange(tracedAt[side], static_cast<std::int16_t>(level)) != level) {
    std::uint32_t half = 3 * side;
    while (skin.point(half).y >= height || skin.point(Skin::next(half)).y < height) ++half;
    const Vec3& low = skin.point(half);
    const Vec3& high = skin.point(Skin::next(half));
    loop.push_back(glm::mix(low, high, (height - low.y) / (high.y - low.y)));
    section.sides.push_back(side);
    side = skin.twin(half) / 3;
  }
  // Loops run anticlockwise round solid, and so clockwise round air.
  const Mouth within = mouthWithin(loop);
  section.area = -within.normal.y * within.area;
  return section;
}

/// Lowest first.
Task<std::vector<Section>> findSections(const Skin& skin) {
  std::array<double, kSections> heights{};
  for (int level = 0; level < kSections; ++level) {
    heights[level] = glm::mix(skin.box().low.y, skin.box().high.y, (level + 0.5) / kSections);
  }
  std::vector<std::vector<std::uint32_t>> spanning(kSections);
  int lowest = 0;
  co_await forEach(skin.mesh().size(), [&](std::uint32_t t) {
    const auto [low, high] = boxRound(skin.mesh().corners(t));
    // The search starts from the last triangle's level, which is seldom far off.
    while (lowest > 0 && heights[lowest - 1] > low.y) --lowest;
    while (lowest < kSections && heights[lowest] <= low.y) ++lowest;
    for (int level = lowest; level < kSections && heights[level] <= high.y; ++level) {
      spanning[level].push_back(t);
    }
  });

  std::vector<std::int16_t> tracedAt(skin.sideCount(), kSections);
  std::vector<Section> sections;
  double widest = square(1e-3 * skin.extent());
  for (int level = 0; level < kSections; ++level) {
    co_await forEach(2 * spanning[level].size(), [&](std::uint32_t i) {
      const std::uint32_t side = 2 * spanning[level][i / 2] + i % 2;
      if (tracedAt[side] == level || skin.isSealed(side)) return;
      Section section = traceSection(skin, side, heights[level], level, tracedAt);
      widest = std::max(widest, section.area);
      if (section.area > kLeastSectionShare * widest) sections.push_back(std::move(section));
    });
  }
  std::erase_if(sections,
                [widest](const Section& s) { return s.area < kLeastSectionShare * widest; });
  co_return sections;
}

class HollowGrower {
 public:
  explicit HollowGrower(Region& region)
      : region_(region), skin_(region.skin()), level_(kLevelShare * skin_.extent()) {}

  Task<> grow() {
    // Each round gets past one more ledge, or one more opening in the side.
    constexpr int kMostRounds = 8;
    for (int round = 0; round < kMostRounds; ++round) {
      for (const double sign : {1.0, -1.0}) co_await fill(sign * kUnitY);
      const std::size_t filled = region_.sides().size();
      co_await repeatWhile([this] { return widenRims(); }, 1);
      if (region_.sides().size() == filled) break;
    }
    co_await takeInIslands();
  }

 private:
  [[nodiscard]] Mouth mouthOf(const Region::Border& border) const {
    std::vector<Vec3> loop;
    for (const std::uint32_t half : border) loop.push_back(skin_.point(half));
    return mouthWithin(loop);
  }

  /// Grows the region from each border that faces `up`, as far as liquid would rise before it ran
  /// off.
  Task<> fill(Vec3 up) {
    std::vector<std::uint32_t> front;
    for (const Region::Border& border : region_.borders()) {
      if (glm::dot(mouthOf(border).normal, up) <= 0.0) continue;
      for (const std::uint32_t half : border) front.push_back(half);
    }
    if (front.empty()) co_return;
    const std::vector<double> floods = co_await floodLevels(region_, up);
    const auto isWet = [&](std::uint32_t half) {
      return floods[skin_.node(half)] > glm::dot(up, skin_.point(half)) + level_;
    };
    co_await region_.spread(std::move(front), [&](std::uint32_t half) {
      return isWet(half) || isWet(Skin::next(half));
    });
  }

  /// Moves every border out by one row of sides. False if none could move.
  bool widenRims() {
    const std::size_t before = region_.sides().size();
    for (const Region::Border& border : region_.borders()) {
      const Mouth mouth = mouthOf(border);
      // A rim may not move downwards, past the crest of the wall. The vessel would then seem to
      // hold less than it does.
      const bool facesDown = mouth.normal.y < -0.3;
      double floor = facesDown ? -kInfinity : kInfinity;
      for (const std::uint32_t half : border) floor = std::min(floor, skin_.point(half).y - level_);
      for (const std::uint32_t half : border) {
        const std::uint32_t twin = skin_.twin(half);
        const Vec3& apex = skin_.point(Skin::next(Skin::next(twin)));
        if (apex.y >= floor && !skin_.isOpen(half) && facesInto(mouth, half)) region_.add(twin / 3);
      }
    }
    return region_.sides().size() > before;
  }

  /// Whether the side across a half-edge of a mouth's border is still inside that mouth.
  [[nodiscard]] bool facesInto(const Mouth& mouth, std::uint32_t half) const {
    const Corners corners = skin_.corners(skin_.twin(half) / 3);
    const Vec3 area = areaOf(corners);
    if (glm::length(area) < square(level_)) return true;
    const Vec3 normal = glm::normalize(area);
    const Vec3 inner = areaOf(skin_.corners(half / 3));
    if (glm::dot(normal, inner) < kKnifeCosine * glm::length(inner)) return false;

    const Vec3 inward = directionOr(alongPlane(mouth.center - centerOf(corners), mouth.normal), {});
    // In the bay of a kidney-shaped mouth, the centre is on the outer side.
    const Vec3 edge = skin_.point(Skin::next(half)) - skin_.point(half);
    const bool isInBay =
        glm::dot(glm::cross(mouth.normal, edge), inward) < -0.5 * glm::length(edge);
    const bool facesBack = glm::dot(normal, mouth.normal) < -0.5;
    return facesBack || (!isInBay && glm::dot(normal, inward) > kFacingSine);
  }

  /// Takes in the small pieces that it has gone all round. The outside is never small.
  Task<> takeInIslands() {
    const std::uint32_t shell = skin_.shell(region_.sides().front());
    DisjointSets pieces(skin_.sideCount());
    co_await forEach(skin_.sideCount(), [&](std::uint32_t side) {
      if (skin_.shell(side) != shell || region_.has(side)) return;
      for (std::uint32_t half = 3 * side; half < 3 * side + 3; ++half) {
        const std::uint32_t other = skin_.twin(half) / 3;
        if (other < side && !region_.has(other)) pieces.join(side, other);
      }
    });
    double ownArea = 0.0;
    std::vector<double> areas(skin_.sideCount(), 0.0);
    co_await forEach(skin_.sideCount(), [&](std::uint32_t side) {
      if (skin_.shell(side) != shell) return;
      (region_.has(side) ? ownArea : areas[pieces.rootOf(side)]) +=
          glm::length(areaOf(skin_.corners(side)));
    });
    for (Region::Border& border : region_.borders()) {
      co_await region_.spread(std::move(border), [&](std::uint32_t half) {
        return areas[pieces.rootOf(skin_.twin(half) / 3)] < kLargestIslandShare * ownArea;
      });
    }
  }

  Region& region_;
  const Skin& skin_;
  double level_;
};

}  // namespace

Task<std::vector<Region>> findHollows(const Skin& skin) {
  std::vector<Region> hollows;
  for (const Section& section : co_await findSections(skin)) {
    const auto holdsIt = [&](const Region& hollow) { return hollow.has(section.sides.front()); };
    if (hollows.size() == kMostHollows || std::ranges::any_of(hollows, holdsIt)) continue;
    Region& hollow = hollows.emplace_back(skin);
    for (const std::uint32_t side : section.sides) hollow.add(side);
    co_await HollowGrower(hollow).grow();
  }
  co_return hollows;
}

}  // namespace decant
