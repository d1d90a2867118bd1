#include "geometry/mesh_shape.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "geometry/cavity/drawn_mesh.h"

namespace decant {
namespace {

// The wet rim is divided at least this finely, so the flow over a long edge stays accurate.
constexpr std::size_t kLeastWetEdges = 24;

/// A model's wall, and its lid while that is on.
class MeshWall final : public Collider {
 public:
  MeshWall(const MeshCollider& wall, const MeshCollider* lid) : wall_(wall), lid_(lid) {}

  [[nodiscard]] std::optional<Hit> trace(const Vec3& from, const Vec3& to) const override {
    const std::optional<Hit> onWall = wall_.trace(from, to);
    const std::optional<Hit> onLid = lid_ != nullptr ? lid_->trace(from, to) : std::nullopt;
    return onLid && (!onWall || onLid->fraction < onWall->fraction) ? onLid : onWall;
  }

  [[nodiscard]] Proximity proximity(const Vec3& point) const override {
    return proximityWithin(point, kInfinity);
  }

  [[nodiscard]] Proximity proximityWithin(const Vec3& point, double reach) const override {
    const Proximity toWall = wall_.proximityWithin(point, reach);
    const Proximity toLid = lid_ != nullptr ? lid_->proximityWithin(point, reach) : toWall;
    return toLid.distance < toWall.distance ? toLid : toWall;
  }

  [[nodiscard]] Sphere bounds() const override {
    Sphere all = wall_.bounds();
    if (lid_ == nullptr) return all;
    const auto [center, radius] = lid_->bounds();
    all.radius = std::max(all.radius, glm::distance(center, all.center) + radius);
    return all;
  }

  [[nodiscard]] Cut cutBelow(const Plane& plane) const override { return wall_.cutBelow(plane); }

 private:
  const MeshCollider& wall_;
  const MeshCollider* lid_;
};

void require(bool holds) {
  if (!holds)
    throw Error(ErrorCode::kInvalidShape, "The parts of a mesh vessel do not fit together.");
}

/// The way up the wall that lies close behind a narrow mouth, if that wall is a slope.
std::optional<Vec3> headingOf(const Mouth& mouth, const MeshCollider& cavity, double volume) {
  // A spout is less than this share as wide as its pot, and slopes by at least 15°.
  constexpr double kWidestSpout = 0.25;
  constexpr double kLeastSlopeSine = 0.26;
  const double width = std::sqrt(mouth.area);
  if (width > kWidestSpout * std::cbrt(volume)) return std::nullopt;
  const auto hit = cavity.cast(mouth.center - mouth.normal * (0.05 * width),
                               mouth.center - mouth.normal * (1.5 * width));
  if (!hit.exists()) return std::nullopt;
  const Vec3 across = alongPlane(cavity.normalOf(hit.triangle), mouth.normal);
  if (glm::length(across) < kLeastSlopeSine) return std::nullopt;
  return glm::normalize(across);
}

}  // namespace

[[clang::minsize]] Task<std::shared_ptr<const MeshShape>> MeshShape::of(VesselModel model) {
  for (const TriangleMesh* mesh :
       {&model.lining, &model.drawnLining, &model.wall.mesh, &model.lid.mesh}) {
    require(mesh->size() > 0 && mesh->hasValidIndices());
  }
  MeshCollider wall = co_await MeshCollider::of(std::move(model.wall));
  MeshCollider lid = co_await MeshCollider::of(std::move(model.lid));
  co_return std::shared_ptr<const MeshShape>(
      new MeshShape(std::move(model), std::move(wall), std::move(lid)));
}

[[clang::minsize]] MeshShape::MeshShape(VesselModel model, MeshCollider wall, MeshCollider lid)
    : model_(std::move(model)),
      rims_(rimsOf(model_.lining)),
      wall_(std::move(wall)),
      lid_(std::move(lid)),
      cavity_(cappedSolid(model_.lining)),
      cutter_(cavity_.mesh(), cavity_.tree()),
      volume_(cavity_.mesh().volume()),
      mesh_(drawnMesh(model_.drawnLining)) {
  require(!rims_.empty() && rims_.size() == model_.openings.size() && volume_ > 0.0);
  for (std::size_t i = 0; i < rims_.size(); ++i) {
    Mouth& mouth = mouths_.emplace_back(rims_[i].mouth);
    mouth.hasLid = model_.openings[i].hasLid;
    mouth.lipWidth = model_.openings[i].lipWidth;
    mouth.heading = headingOf(mouth, cavity_, volume_);
  }
}

[[clang::minsize]] VesselModel MeshShape::model() const {
  VesselModel whole = model_;
  whole.wall = wall_.barrier();
  whole.lid = lid_.barrier();
  return whole;
}

Range MeshShape::heightsAlong(const Vec3& up) const {
  return {.low = cavity_.leastAlong(up), .high = -cavity_.leastAlong(-up)};
}

Vec3 MeshShape::lowestRimPoint(std::size_t mouth, const Vec3& up) const {
  const std::vector<Vec3>& points = model_.lining.points;
  const auto height = [&](std::uint32_t vertex) { return glm::dot(up, points[vertex]); };
  return points[std::ranges::min(rims_[mouth].vertices, {}, height)];
}

void MeshShape::rimBelow(std::size_t mouth, const Plane& plane, std::vector<RimEdge>& edges) const {
  const std::vector<std::uint32_t>& vertices = rims_[mouth].vertices;
  const auto point = [&](std::size_t i) {
    return model_.lining.points[vertices[i % vertices.size()]];
  };
  // From the highest point round, so that the start does not fall in the middle of a wet arc.
  const auto depth = [&](std::uint32_t vertex) {
    return plane.depthOf(model_.lining.points[vertex]);
  };
  const auto start =
      static_cast<std::size_t>(std::ranges::min_element(vertices, {}, depth) - vertices.begin());
  const auto forEachWetEdge = [&](const auto& visit) {
    for (std::size_t i = start; i < start + vertices.size(); ++i) {
      RimEdge edge{.from = point(i), .to = point(i + 1)};
      const double a = plane.depthOf(edge.from);
      const double b = plane.depthOf(edge.to);
      if (a <= 0.0 && b <= 0.0) continue;
      if (a < 0.0 || b < 0.0)
        (a < 0.0 ? edge.from : edge.to) = glm::mix(edge.from, edge.to, a / (a - b));
      if (edge.from != edge.to) visit(edge);
    }
  };

  double wetLength = 0.0;
  forEachWetEdge([&wetLength](const RimEdge& edge) { wetLength += edge.length(); });
  edges.clear();
  forEachWetEdge([&](const RimEdge& edge) {
    const auto pieces = static_cast<int>(kLeastWetEdges * edge.length() / wetLength) + 1;
    const Vec3 stride = (edge.to - edge.from) / static_cast<double>(pieces);
    for (int i = 0; i < pieces; ++i) {
      const Vec3 from = edge.from + stride * static_cast<double>(i);
      edges.push_back({.from = from, .to = from + stride});
    }
  });
}

std::size_t MeshShape::mostRimEdges() const {
  std::size_t most = 0;
  for (const Rim& rim : rims_) most = std::max(most, rim.vertices.size());
  return most + kLeastWetEdges;
}

std::unique_ptr<Collider> MeshShape::makeWall(double /*thickness*/, bool shut) const {
  return std::make_unique<MeshWall>(wall_, shut ? &lid_ : nullptr);
}

}  // namespace decant
