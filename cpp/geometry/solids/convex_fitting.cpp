// The part of ConvexSolid that makes one.

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "base/error.h"
#include "geometry/solids/convex_hull.h"
#include "geometry/solids/convex_solid.h"

namespace decant {
namespace {

// A hull with this many corners is within 0.2 % of a sphere's volume, which is the hardest to fit.
constexpr std::size_t kCornersToMeasure = 4096;
// An edge is long from this share of the solid's radius, and is a crease under this cosine.
constexpr double kLongEdgeShare = 0.6;
constexpr double kCreaseCosine = 0.995;

TriangleMesh requireVolume(TriangleMesh hull) {
  if (!(hull.volume() > 0.0)) {
    throw Error(ErrorCode::kInvalidShape,
                "shape is flat, so it has no volume to float by; give it some thickness.");
  }
  return hull;
}

struct MassMoments {
  double volume = 0.0;
  Vec3 center{0.0};
  glm::dmat3 spread{0.0};  ///< The mean of r rᵀ about that centre, m².
};

/// Sums the tetrahedra that the triangles make with one corner.
MassMoments massMomentsOf(const TriangleMesh& hull) {
  const Vec3 apex = hull.points.front();
  MassMoments all;
  for (std::size_t triangle = 0; triangle < hull.size(); ++triangle) {
    Corners arms = hull.corners(triangle);
    for (Vec3& arm : arms) arm -= apex;
    const double volume = glm::dot(areaOf(arms), arms[0]) / 3.0;
    const Vec3 sum = arms[0] + arms[1] + arms[2];
    all.volume += volume;
    all.center += sum * (volume / 4.0);
    for (const Vec3& v : {sum, arms[0], arms[1], arms[2]}) {
      all.spread += glm::outerProduct(v, v) * (volume / 20.0);
    }
  }
  all.center /= all.volume;
  all.spread = all.spread / all.volume - glm::outerProduct(all.center, all.center);
  all.center += apex;
  return all;
}

/// Makes a symmetric matrix diagonal by Jacobi's rotations, and returns the turn to those axes.
Quat turnToPrincipalAxes(glm::dmat3& matrix) {
  constexpr int kRotations = 24;
  const double rounding = 1e-12 * (matrix[0][0] + matrix[1][1] + matrix[2][2]);
  Quat turn{1.0, 0.0, 0.0, 0.0};
  for (int pass = 0; pass < kRotations; ++pass) {
    const int i = (pass + 1) % 3;
    const int j = (pass + 2) % 3;
    if (std::abs(matrix[i][j]) <= rounding) continue;
    const double angle = 0.5 * std::atan(2.0 * matrix[i][j] / (matrix[i][i] - matrix[j][j]));
    const Quat step = glm::angleAxis(angle, glm::dmat3{1.0}[pass % 3]);
    const glm::dmat3 axes = glm::mat3_cast(step);
    matrix = glm::transpose(axes) * matrix * axes;
    turn = glm::normalize(turn * step);
  }
  return turn;
}

}  // namespace

Task<std::vector<Vec3>> ConvexSolid::fitTo(std::span<const Vec3> points) {
  TriangleMesh fine = requireVolume(co_await convexHullOf(points, kCornersToMeasure));
  if (fine.points.size() <= kMostCorners) co_return std::move(fine.points);
  const MassMoments wanted = massMomentsOf(fine);
  TriangleMesh coarse = requireVolume(co_await convexHullOf(fine.points, kMostCorners));
  const MassMoments found = massMomentsOf(coarse);
  const double scale = std::cbrt(wanted.volume / found.volume);
  for (Vec3& point : coarse.points) point = wanted.center + (point - found.center) * scale;
  co_return std::move(coarse.points);
}

ConvexSolid::ConvexSolid(std::span<const Vec3> points) {
  TriangleMesh hull = requireVolume(convexHullOf(points, kMostCorners).finish());
  auto [volume, center, spread] = massMomentsOf(hull);
  const Pose own{.position = center, .rotation = turnToPrincipalAxes(spread)};
  const Vec3 squares{spread[0][0], spread[1][1], spread[2][2]};
  volume_ = volume;
  inertia_ = squares.x + squares.y + squares.z - squares;
  givenFrame_ = {.position = own.toLocal(Vec3{0.0}), .rotation = glm::conjugate(own.rotation)};

  for (Vec3& point : hull.points) {
    point = own.toLocal(point);
    radius_ = std::max(radius_, glm::length(point));
  }
  planes_.reserve(hull.size());
  for (std::size_t triangle = 0; triangle < hull.size(); ++triangle) {
    const Vec3 normal = directionOr(areaOf(hull.corners(triangle)) / square(radius_), kUnitY);
    // The hull was found on a lattice, so a sliver may lean. Each plane clears every corner.
    double height = 0.0;
    for (const Vec3& point : hull.points) height = std::max(height, glm::dot(normal, point));
    planes_.push_back({.up = normal, .height = height});
    leastExtent_ = std::min(leastExtent_, height);
  }
  surface_ = MeshCollider(Barrier::solid(std::move(hull)));
  findEdges();
  packPlanes();
}

void ConvexSolid::packPlanes() {
  packedPlanes_.reserve(padToLanes(planes_.size()) / kLaneCount);
  for (std::size_t first = 0; first < planes_.size(); first += kLaneCount) {
    glm::mat4 rows{0.0F};
    for (int lane = 0; lane < 4; ++lane) {
      const Plane& face = planes_[std::min(first + lane, planes_.size() - 1)];
      rows[lane] = glm::vec4{face.up, face.height};
    }
    rows = glm::transpose(rows);
    const auto lanes = [&rows](int part) { return Float4::load(&rows[part].x); };
    packedPlanes_.push_back({.x = lanes(0), .y = lanes(1), .z = lanes(2), .height = lanes(3)});
  }
}

void ConvexSolid::findEdges() {
  const TriangleMesh& hull = surface_.mesh();
  for (std::size_t first = 0; first < hull.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      std::vector<std::uint32_t> shared;
      for (const std::uint32_t corner : hull.triangles[first]) {
        if (std::ranges::contains(hull.triangles[second], corner)) shared.push_back(corner);
      }
      if (shared.size() == 2 && glm::dot(planes_[first].up, planes_[second].up) < kCreaseCosine &&
          glm::distance(hull.points[shared[0]], hull.points[shared[1]]) >
              kLongEdgeShare * radius_) {
        edges_.push_back({shared[0], shared[1]});
      }
    }
  }
}

}  // namespace decant
