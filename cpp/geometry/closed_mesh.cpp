#include "geometry/closed_mesh.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace decant {
namespace {

/// For each vertex, one index that stands for all those at its position.
std::vector<std::uint32_t> weld(std::span<const MeshVertex> vertices) {
  const auto key = [&](std::uint32_t index) {
    const Vec3f& p = vertices[index].position;
    return std::tuple{p.x, p.y, p.z};
  };
  std::vector<std::uint32_t> order(vertices.size());
  std::ranges::generate(order, [next = 0U]() mutable { return next++; });
  std::ranges::sort(order, {}, key);

  std::vector<std::uint32_t> welded(vertices.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool repeats = i > 0 && key(order[i]) == key(order[i - 1]);
    welded[order[i]] = repeats ? welded[order[i - 1]] : order[i];
  }
  return welded;
}

}  // namespace

ClosedMesh::ClosedMesh(std::vector<MeshVertex> vertices, std::vector<Triangle> triangles)
    : vertices_(std::move(vertices)), triangles_(std::move(triangles)) {
  findNeighbors();
  measure();
}

void ClosedMesh::assignHeaped(const ClosedMesh& mesh, double extraVolume, bool isDome) {
  *this = mesh;
  if (isDome) roundHeaps();
  const auto height = static_cast<float>(extraVolume / volumePerRise_);
  for (MeshVertex& vertex : vertices_) {
    vertex.position += vertex.rise * height;
    vertex.normal = glm::normalize(vertex.normal + vertex.lean * height);
  }
  measure();
}

void ClosedMesh::roundHeaps() {
  for (MeshVertex& vertex : vertices_) {
    if (vertex.lean == Vec3f{0.0F}) continue;
    // A little fuller than half of an ellipsoid.
    const double rise = glm::length(vertex.rise);
    const double share = std::pow(std::max(1.0 - rise, 1e-9), 1.0 / 12.0);
    const double domed = std::sqrt(1.0 - cube(share));
    if (rise > 0.0) vertex.rise *= static_cast<float>(domed / rise);
    vertex.lean *=
        static_cast<float>(1.5 * square(share) / (std::max(domed, 0.2) * heapSlope(share)));
  }
  measure();
}

void ClosedMesh::findNeighbors() {
  struct HalfEdge {
    std::pair<std::uint32_t, std::uint32_t> ends;
    std::uint32_t triangle;
    std::uint32_t corner;
  };
  const std::vector<std::uint32_t> welded = weld(vertices_);
  std::vector<HalfEdge> halves;
  halves.reserve(3 * triangles_.size());
  neighbors_.resize(triangles_.size());
  for (std::uint32_t t = 0; t < triangles_.size(); ++t) {
    neighbors_[t].fill(t);
    for (std::uint32_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = welded[triangles_[t][corner]];
      const std::uint32_t to = welded[triangles_[t][(corner + 1) % 3]];
      halves.push_back({.ends = std::minmax(from, to), .triangle = t, .corner = corner});
    }
  }

  std::ranges::sort(halves, {}, &HalfEdge::ends);
  for (std::size_t i = 0; i + 1 < halves.size(); ++i) {
    const HalfEdge& a = halves[i];
    const HalfEdge& b = halves[i + 1];
    if (a.ends != b.ends) continue;
    neighbors_[a.triangle][a.corner] = b.triangle;
    neighbors_[b.triangle][b.corner] = a.triangle;
    ++i;
  }
}

void ClosedMesh::measure() {
  box_ = {};
  positions_.resize(vertices_.size());
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    positions_.set(i, vertices_[i].position);
    box_.include(vertices_[i].position);
  }

  volume_ = volumePerRise_ = 0.0;
  areaVectors_.resize(triangles_.size());
  for (std::size_t t = 0; t < triangles_.size(); ++t) {
    const MeshVertex& a = vertices_[triangles_[t][0]];
    const MeshVertex& b = vertices_[triangles_[t][1]];
    const MeshVertex& c = vertices_[triangles_[t][2]];
    const Vec3f area = 0.5F * glm::cross(b.position - a.position, c.position - a.position);
    areaVectors_.set(t, area);
    volume_ += glm::dot(area, a.position - box_.low) / 3.0;
    volumePerRise_ += glm::dot(area, a.rise + b.rise + c.rise) / 3.0;
  }
  findClusters(positions_, triangles_, areaVectors_, clusters_);
}

}  // namespace decant
