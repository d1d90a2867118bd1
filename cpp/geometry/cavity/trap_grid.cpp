#include "geometry/cavity/trap_grid.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

constexpr double kMostNodesAlong = 256.0;
constexpr std::array<glm::ivec3, TrapGrid::kWays> kSteps{
    {{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}, {0, 1, 0}, {0, -1, 0}}};

/// The point nearest to all the planes. It starts from the mean of the crossings and is drawn to
/// each plane in turn, so it does not run off along planes that are nearly parallel.
Vec3 meetingPoint(std::span<const TrapGrid::Crossing> crossings) {
  constexpr int kPasses = 12;
  const auto count = static_cast<double>(crossings.size());
  Vec3 point{0.0};
  for (const auto& crossing : crossings) point += crossing.point / count;
  for (int pass = 0; pass < kPasses; ++pass) {
    Vec3 pull{0.0};
    for (const auto& [on, normal, isMouth] : crossings)
      pull += normal * glm::dot(normal, on - point);
    point += pull * (1.5 / count);
  }
  for (const auto& crossing : crossings) {
    if (crossing.isMouth) point.y = crossing.point.y;
  }
  return point;
}

double spacingFor(const TriangleMesh& mesh, double nodeCount) {
  const Vec3 size = mesh.box().high - mesh.box().low;
  return std::max(std::cbrt(size.x * size.y * size.z / nodeCount), mesh.extent() / kMostNodesAlong);
}

}  // namespace

TrapGrid::TrapGrid(const MeshCollider& model, double top, double nodeCount)
    : model_(model), spacing_(spacingFor(model.mesh(), nodeCount)) {
  // Odd fractions of the spacing keep nodes off the faces of a model that has round dimensions.
  const Box<Vec3> box = model.mesh().box();
  const Vec3 corner = Vec3{box.high.x, top, box.high.z} + Vec3{0.618, 0.963, 0.414} * spacing_;
  counts_ = glm::ivec3{glm::max(glm::ceil((corner - box.low) / spacing_), 1.0)} + 1;
  origin_ = corner - Vec3{counts_ - 1} * spacing_;
}

glm::ivec3 TrapGrid::placeOf(std::uint32_t node) const {
  const auto index = static_cast<int>(node);
  return {index % counts_.x, index / layerSize(), index / counts_.x % counts_.z};
}

std::uint32_t TrapGrid::nodeAt(const glm::ivec3& place) const {
  if (place != glm::clamp(place, glm::ivec3{0}, counts_ - 1)) return kNoIndex;
  return static_cast<std::uint32_t>(place.x + counts_.x * place.z + layerSize() * place.y);
}

std::uint32_t TrapGrid::neighbor(std::uint32_t node, int way) const {
  return nodeAt(placeOf(node) + kSteps[way]);
}

std::array<std::uint32_t, 8> TrapGrid::nodesRound(const Vec3& point) const {
  const glm::ivec3 least{glm::floor((point - origin_) / spacing_)};
  std::array<std::uint32_t, 8> nodes{};
  for (int i = 0; i < 8; ++i) nodes[i] = nodeAt(least + glm::ivec3{i % 2, i / 2 % 2, i / 4});
  return nodes;
}

bool TrapGrid::isOnBorder(std::uint32_t node) const {
  const glm::ivec3 place = placeOf(node);
  return place != glm::clamp(place, glm::ivec3{1}, glm::max(counts_ - 2, 1)) ||
         std::min({counts_.x, counts_.y, counts_.z}) < 3;
}

MeshCollider::Crossing TrapGrid::cast(std::uint32_t node, int way, double lift) const {
  const Vec3 from = point(node) + kUnitY * lift;
  return model_.cast(from, from + Vec3{kSteps[way]} * spacing_);
}

Task<std::vector<std::uint32_t>> TrapGrid::flood(std::uint32_t start, int ways, Marks& marks,
                                                 Passes passes) const {
  marks[start] = 1;
  std::vector<std::uint32_t> reached{start};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (int way = 0; way < ways; ++way) {
      const std::uint32_t next = neighbor(reached[i], way);
      if (next == kNoIndex || marks[next] != 0 || !passes(reached[i], way, next)) continue;
      marks[next] = 1;
      reached.push_back(next);
    }
    if (i % kHeavyStride == 0) co_await Pause{};
  }
  co_return reached;
}

Task<TrapGrid::Marks> TrapGrid::outside(int ways) const {
  Marks marks(size(), 0);
  for (std::uint32_t start = 0; start < size(); ++start) {
    if (marks[start] != 0 || !isOnBorder(start)) continue;
    co_await flood(start, ways, marks, [this](std::uint32_t node, int way, std::uint32_t) {
      return !cast(node, way).exists();
    });
  }
  co_return marks;
}

Task<TriangleMesh> TrapGrid::contour(std::span<const std::uint32_t> nodes,
                                     CrossingAt crossingAt) const {
  Marks within(size(), 0);
  for (const std::uint32_t node : nodes) within[node] = 1;

  // A cell is named by its least node, and has one vertex.
  TriangleMesh mesh;
  std::vector<std::uint32_t> vertices(size(), kNoIndex);
  std::vector<std::vector<Crossing>> crossings;
  const auto vertexOf = [&](const glm::ivec3& cell, const Crossing& crossing) {
    std::uint32_t& vertex = vertices[nodeAt(cell)];
    if (vertex == kNoIndex) {
      vertex = static_cast<std::uint32_t>(crossings.size());
      crossings.emplace_back();
    }
    crossings[vertex].push_back(crossing);
    return vertex;
  };
  const auto surround = [&](std::uint32_t i) {
    const std::uint32_t node = nodes[i];
    for (int way = 0; way < kWays; ++way) {
      if (within[neighbor(node, way)] != 0) continue;
      const Crossing crossing = crossingAt(node, way);
      const glm::ivec3 step = kSteps[way];
      const glm::ivec3 cell = placeOf(node) + glm::min(step, 0);
      const glm::ivec3 u = glm::abs(glm::ivec3{step.z, step.x, step.y});
      const glm::ivec3 v{u.z, u.x, u.y};
      const std::uint32_t a = vertexOf(cell, crossing);
      std::uint32_t b = vertexOf(cell - u, crossing);
      const std::uint32_t c = vertexOf(cell - u - v, crossing);
      std::uint32_t d = vertexOf(cell - v, crossing);
      if (crossing.isMouth) continue;
      if (step.x + step.y + step.z < 0) std::swap(b, d);
      mesh.triangles.push_back({a, b, c});
      mesh.triangles.push_back({a, c, d});
    }
  };
  co_await forEach(nodes.size(), surround, kHeavyStride / 16);
  const auto meet = [&](std::uint32_t vertex) { mesh.addPoint(meetingPoint(crossings[vertex])); };
  co_await forEach(crossings.size(), meet, kHeavyStride);
  mesh.compact();
  co_return mesh;
}

}  // namespace decant
