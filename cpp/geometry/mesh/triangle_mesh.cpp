#include "geometry/mesh/triangle_mesh.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/mesh/box_tree.h"

namespace decant {

Vec3 angleWeightedNormal(const Corners& corners, std::size_t corner) {
  const Vec3 a = corners[(corner + 1) % 3] - corners[corner];
  const Vec3 b = corners[(corner + 2) % 3] - corners[corner];
  const Vec3 normal = glm::cross(a, b);
  const double sine = glm::length(normal);
  return sine > 0.0 ? normal * (std::atan2(sine, glm::dot(a, b)) / sine) : normal;
}

Box<Vec3> TriangleMesh::box() const { return boxRound(points); }

double TriangleMesh::extent() const {
  const auto [low, high] = box();
  return std::max({high.x - low.x, high.y - low.y, high.z - low.z, 0.0});
}

double TriangleMesh::volume() const {
  double sum = 0.0;
  for (std::size_t t = 0; t < size(); ++t) {
    const Corners c = corners(t);
    sum += glm::dot(areaOf(c), c[0] - points.front());
  }
  return sum / 3.0;
}

bool TriangleMesh::hasValidIndices() const {
  return std::ranges::all_of(
      triangles, [this](const Triangle& t) { return std::ranges::max(t) < points.size(); });
}

std::uint32_t TriangleMesh::addPoint(const Vec3& point) {
  points.push_back(point);
  return static_cast<std::uint32_t>(points.size() - 1);
}

void TriangleMesh::append(const TriangleMesh& other) {
  const auto first = static_cast<std::uint32_t>(points.size());
  points.insert(points.end(), other.points.begin(), other.points.end());
  for (const auto& [a, b, c] : other.triangles) {
    triangles.push_back({first + a, first + b, first + c});
  }
}

void TriangleMesh::scale(double factor) {
  for (Vec3& point : points) point *= factor;
}

void TriangleMesh::flip() {
  for (Triangle& triangle : triangles) std::swap(triangle[1], triangle[2]);
}

void TriangleMesh::offset(double distance) {
  // Bounds how far a sharp corner is carried: twice the distance.
  constexpr double kLeastSquaredCosine = 0.25;
  std::vector<Vec3> normals(points.size(), Vec3{0.0});
  std::vector<double> angles(points.size(), 0.0);
  for (std::size_t t = 0; t < size(); ++t) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vec3 normal = angleWeightedNormal(corners(t), corner);
      normals[triangles[t][corner]] += normal;
      angles[triangles[t][corner]] += glm::length(normal);
    }
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (angles[i] == 0.0) continue;
    const Vec3 mean = normals[i] / angles[i];
    points[i] += mean * (distance / std::max(glm::dot(mean, mean), kLeastSquaredCosine));
  }
}

void TriangleMesh::compact() { compactInSteps().finish(); }

Task<> TriangleMesh::compactInSteps() {
  std::vector<Vec3> used;
  used.reserve(points.size());
  std::vector<std::uint32_t> renumbered(points.size(), kNoIndex);
  std::uint32_t kept = 0;
  co_await forEach(size(), [&](std::uint32_t t) {
    Triangle triangle = triangles[t];
    const auto [a, b, c] = triangle;
    if (a == b || b == c || c == a) return;
    for (std::uint32_t& vertex : triangle) {
      if (renumbered[vertex] == kNoIndex) {
        renumbered[vertex] = static_cast<std::uint32_t>(used.size());
        used.push_back(points[vertex]);
      }
      vertex = renumbered[vertex];
    }
    triangles[kept++] = triangle;
  });
  triangles.resize(kept);
  points = std::move(used);
}

}  // namespace decant
