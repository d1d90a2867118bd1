#include "geometry/solids/convex_hull.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace decant {
namespace {

// Points are rounded to a lattice this many steps across, on which every test of a side is exact in
// 64 bits. So flat faces and straight edges, which models are full of, cannot confuse the search.
constexpr double kLatticeSteps = 1 << 19;
// Points that stand no further than this off one plane are flat but for rounding. In steps.
constexpr double kLeastThickness = 8.0;

using Site = glm::vec<3, std::int64_t>;

Site crossOf(const Site& a, const Site& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

class HullBuilder {
 public:
  /// Starts with a large tetrahedron. False if there is none.
  Task<bool> begin(std::span<const Vec3> points) {
    if (points.empty()) co_return false;
    Box<Vec3> box;
    co_await forEach(points.size(), [&](std::uint32_t i) { box.include(points[i]); });
    const double size = std::max(greatestOf(box.high - box.low), 1e-300);
    sites_.reserve(points.size());
    co_await forEach(points.size(), [&](std::uint32_t i) {
      sites_.emplace_back(glm::round((points[i] - box.low) / size * kLatticeSteps));
    });
    const auto armOf = [this](std::uint32_t to, std::uint32_t from) {
      return Vec3{sites_[to] - sites_[from]};
    };
    const std::uint32_t a =
        co_await furthest([&](std::uint32_t i) { return glm::length(armOf(i, 0)); });
    std::uint32_t b = co_await furthest([&](std::uint32_t i) { return glm::length(armOf(i, a)); });
    std::uint32_t c = co_await furthest(
        [&](std::uint32_t i) { return glm::length(glm::cross(armOf(i, a), armOf(b, a))); });
    const Face base = faceOf({a, b, c});
    if (base.normal == Site{0}) co_return false;
    const std::uint32_t d =
        co_await furthest([&](std::uint32_t i) { return std::abs(heightOver(base, i)); });
    if (std::abs(heightOver(base, d)) < kLeastThickness) co_return false;

    if (heightOver(base, d) > 0.0) std::swap(b, c);
    faces_ = {faceOf({a, b, c}), faceOf({b, a, d}), faceOf({c, b, d}), faceOf({a, c, d})};
    co_await forEach(sites_.size(), [this](std::uint32_t i) { assign(i, faces_); });
    co_return true;
  }

  /// Adds the point that is furthest outside. False if none is, but for rounding.
  Task<bool> grow() {
    const Face& worst = *std::ranges::max_element(faces_, {}, &Face::height);
    if (worst.height < 0.5 * kLeastThickness) co_return false;
    const std::uint32_t apex = worst.furthest;

    std::vector<std::array<std::uint32_t, 2>> edges;
    std::vector<std::uint32_t> orphans;
    std::erase_if(faces_, [&](const Face& face) {
      if (heightOver(face, apex) <= 0.0) return false;
      const auto [a, b, c] = face.corners;
      edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
      orphans.insert(orphans.end(), face.outside.begin(), face.outside.end());
      return true;
    });
    // The edges that only one of those faces had are the horizon.
    const std::size_t kept = faces_.size();
    for (const auto& [from, to] : edges) {
      if (!std::ranges::contains(edges, std::array{to, from})) {
        faces_.push_back(faceOf({from, to, apex}));
      }
    }
    co_await forEach(orphans.size(),
                     [&](std::uint32_t i) { assign(orphans[i], std::span(faces_).subspan(kept)); });
    co_return true;
  }

  /// By Euler's formula.
  [[nodiscard]] std::size_t cornerCount() const { return faces_.size() / 2 + 2; }

  void listInto(std::vector<Triangle>& triangles) const {
    triangles.reserve(faces_.size());
    for (const Face& face : faces_) triangles.push_back(face.corners);
  }

 private:
  struct Face {
    Triangle corners;
    Site normal;
    std::vector<std::uint32_t> outside;  ///< The points that are further over it than over others.
    std::uint32_t furthest = 0;
    double height = 0.0;  ///< Of that one, in steps.
  };

  [[nodiscard]] Face faceOf(const Triangle& corners) const {
    const Site& first = sites_[corners[0]];
    return {.corners = corners,
            .normal = crossOf(sites_[corners[1]] - first, sites_[corners[2]] - first)};
  }

  /// Its sign is exact.
  [[nodiscard]] double heightOver(const Face& face, std::uint32_t point) const {
    const Site terms = face.normal * (sites_[point] - sites_[face.corners[0]]);
    return static_cast<double>(terms.x + terms.y + terms.z) / glm::length(Vec3{face.normal});
  }

  Task<std::uint32_t> furthest(std::function<double(std::uint32_t)> distanceOf) const {
    std::uint32_t best = 0;
    double greatest = 0.0;
    co_await forEach(sites_.size(), [&](std::uint32_t i) {
      const double distance = distanceOf(i);
      if (distance > greatest) best = i;
      greatest = std::max(greatest, distance);
    });
    co_return best;
  }

  void assign(std::uint32_t point, std::span<Face> faces) const {
    Face& face = *std::ranges::max_element(
        faces, {}, [&](const Face& each) { return heightOver(each, point); });
    const double height = heightOver(face, point);
    if (height <= 0.0) return;
    face.outside.push_back(point);
    if (height > face.height) face.furthest = point;
    face.height = std::max(face.height, height);
  }

  std::vector<Site> sites_;
  std::vector<Face> faces_;
};

}  // namespace

Task<TriangleMesh> convexHullOf(std::span<const Vec3> points, std::size_t mostCorners) {
  HullBuilder builder;
  if (!co_await builder.begin(points)) co_return {};
  while (builder.cornerCount() < mostCorners) {
    if (!co_await builder.grow()) break;
  }
  TriangleMesh hull{.points = {points.begin(), points.end()}};
  builder.listInto(hull.triangles);
  hull.compact();
  co_return hull;
}

}  // namespace decant
