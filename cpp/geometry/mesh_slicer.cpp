#include "geometry/mesh_slicer.h"

#include <algorithm>
#include <utility>

#include "geometry/level_search.h"

namespace decant {
namespace {

/// The corner that is alone on its side of a level, in each of four triangles.
struct Tips {
  Float4::Mask isDry;
  Float4 height;  ///< Over the level; 0 if the level misses the triangle.
  /// The tip's share of the triangle's area, over the square of that height.
  Float4 perSquare;

  Tips(const MeshSlicer::Four& four, float level)
      : isDry(four.middle < level),
        height(select(isDry, max(four.highest - level, 0.0F), min(four.lowest - level, 0.0F))),
        perSquare(1.0F /
                  max((four.highest - four.lowest) *
                          select(isDry, four.highest - four.middle, four.middle - four.lowest),
                      1e-30F)) {}
};

}  // namespace

void MeshSlicer::orient(const ClosedMesh& mesh, const Vec3& up) {
  mesh_ = &mesh;
  up_ = up;
  const Vec3x4 upward = Vec3x4::all(up_);
  const Vec3Array& positions = mesh.positions();
  const std::size_t count = mesh.vertices().size();
  heights_.resize(positions.paddedSize());
  Float4 least = glm::dot(positions[0], up_);
  Float4 most = least;
  for (std::size_t i = 0; i < count; i += kLaneCount) {
    const Float4 heights = dot(positions.fourFrom(i), upward);
    heights.store(&heights_[i]);
    if (i + kLaneCount > count) break;
    least = min(least, heights);
    most = max(most, heights);
  }
  range_ = {.low = std::min({least[0], least[1], least[2], least[3]}),
            .high = std::max({most[0], most[1], most[2], most[3]})};
  for (std::size_t i = count - count % kLaneCount; i < count; ++i) range_.include(heights_[i]);

  const Vec3x4 sizes = Vec3x4::all(glm::abs(up_));
  const Vec3x4 squares = Vec3x4::all(up_ * up_);
  const Vec3x4 products = Vec3x4::all({up_.y * up_.z, up_.z * up_.x, up_.x * up_.y});
  spans_.resize(mesh.clusters().size());
  auto spans = spans_.begin();
  for (const FourClusters& four : mesh.clusters()) {
    const Float4 center = dot(four.center, upward);
    const Float4 half = dot(four.halfSize, sizes);
    *spans++ = {.low = center - half,
                .high = center + half,
                .center = center,
                .shadow = dot(four.area, upward),
                .overCenter = dot(four.moments, squares) + dot(four.crossMoments, products)};
  }
  fourCount_ = padToLanes(mesh.triangles().size()) / kLaneCount;
  fours_.resize(std::max(fours_.size(), fourCount_));
  isMeasured_.assign(spans_.size() * kLaneCount, 0);
}

void MeshSlicer::measure(std::size_t cluster, std::span<Four> fours) const {
  isMeasured_[cluster] = 1;
  const std::span<const Triangle> triangles = mesh_->triangles();
  const float* heights = heights_.data();
  std::size_t first = cluster * FourClusters::kTriangles;
  for (Four& four : fours) {
    const auto at = [&](std::size_t lane) -> const Triangle& {
      return triangles[std::min(first + lane, triangles.size() - 1)];
    };
    const auto corners = [&](std::size_t i) {
      return Float4{heights[at(0)[i]], heights[at(1)[i]], heights[at(2)[i]], heights[at(3)[i]]};
    };
    const Float4 a = corners(0);
    const Float4 b = corners(1);
    const Float4 c = corners(2);
    four = {.first = first,
            .lowest = min(min(a, b), c),
            .middle = max(min(a, b), min(max(a, b), c)),
            .highest = max(max(a, b), c),
            .shadow = dot(mesh_->areaVectors().fourFrom(first), Vec3x4::all(up_))};
    first += kLaneCount;
  }
}

Cut MeshSlicer::cutBelow(double height) const {
  // The field (up·p - height) up has unit divergence, and vanishes on the plane. So the volume is
  // the sum over the triangles of their shadow times the mean of min(up·p - height, 0).
  const auto level = static_cast<float>(height);
  Float4 volume = 0.0F;
  Float4 area = 0.0F;
  const auto addWet = [&](const Spans& spans, std::size_t /*first*/) {
    volume += select(spans.high < level, spans.columnsUnder(level), 0.0F);
    area += select(spans.high < level, spans.shadow, 0.0F);
    return spans.reach(level, level);
  };
  forFoursOf(addWet, [&](const Four& four) {
    const Tips tips(four, level);
    const Float4 share = tips.height * tips.height * tips.perSquare;
    const Float4 whole = (four.lowest - level) + (four.middle - level) + (four.highest - level);
    const Float4 tip = share * tips.height;
    volume += four.shadow * (1.0F / 3.0F) * select(tips.isDry, whole - tip, tip);
    area += four.shadow * select(tips.isDry, 1.0F - share, share);
  });
  return {.volume = volume.sum(), .area = -area.sum()};
}

double MeshSlicer::perimeterAt(float height) const {
  // As the level rises, it wets a triangle at the rate of its length there over the sine of the
  // triangle's slope.
  Float4 length = 0.0F;
  forFoursWithin(height, height, [&](const Four& four, const Float4::Mask& /*isWithin*/) {
    const Tips tips(four, height);
    const Vec3x4 upright = cross(mesh_->areaVectors().fourFrom(four.first), Vec3x4::all(up_));
    length += sqrt(dot(upright, upright)) * abs(tips.height) * tips.perSquare;
  });
  return 2.0 * length.sum();
}

float MeshSlicer::levelFor(double volume, double guess) const {
  constexpr double kTolerance = 2e-3;
  const auto cutAt = [this](double height) { return cutBelow(height); };
  return static_cast<float>(searchLevel(cutAt, volume, range_, guess, kTolerance));
}

void MeshSlicer::findLoops(float height, Loops& loops) {
  loops.points.clear();
  loops.triangles.clear();
  loops.ends.clear();
  const std::span<const Triangle> triangles = mesh_->triangles();
  visited_.assign(triangles.size(), 0);
  const auto isWet = [&](std::uint32_t vertex) { return heights_[vertex] < height; };
  const auto isAhead = [&](std::size_t t) {
    const auto [a, b, c] = triangles[t];
    return visited_[t] == 0 && (isWet(a) != isWet(b) || isWet(b) != isWet(c));
  };
  forTrianglesWithin(height, height, [&](std::uint32_t first) {
    if (!isAhead(first)) return;
    // Leave each triangle by the edge that rises through the plane, until the loop closes.
    for (std::size_t t = first; isAhead(t);) {
      visited_[t] = 1;
      const Triangle& corners = triangles[t];
      std::size_t edge = 0;
      while (!isWet(corners[edge]) || isWet(corners[(edge + 1) % 3])) ++edge;
      loops.points.push_back(crossing(corners[edge], corners[(edge + 1) % 3], height));
      loops.triangles.push_back(static_cast<std::uint32_t>(t));
      t = mesh_->neighbor(t, edge);
    }
    loops.ends.push_back(static_cast<std::uint32_t>(loops.points.size()));
  });
}

Vec3f MeshSlicer::crossing(std::uint32_t low, std::uint32_t high, float height) const {
  const Vec3f from = mesh_->vertices()[low].position;
  const Vec3f to = mesh_->vertices()[high].position;
  if (heights_[high] == height) return to;
  return from + (to - from) * ((height - heights_[low]) / (heights_[high] - heights_[low]));
}

}  // namespace decant
