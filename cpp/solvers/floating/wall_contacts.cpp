// A collider tells only what is nearest to a point. So a body is searched feature by feature: its
// corners, which are balls for a sphere or a capsule; then its edges; then its faces.

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstddef>
#include <span>

#include "solvers/floating/contacts.h"

namespace decant {
namespace {

// Normals that agree this well belong to one contact.
constexpr double kSameWall = 0.995;
// Slopes under this along an edge mean that it lies flat, and its ends are enough.
constexpr double kLeastSlope = 0.02;

/// It works in the body's frame.
class WallSearch {
 public:
  WallSearch(const SolidShape& body, const Pose& pose, const Collider& wall, const Pose& wallPose,
             double margin, ContactPoints& found)
      : body_(body),
        radius_(body.box().radius()),
        pose_(pose),
        wall_(wall),
        inWall_{.position = wallPose.toLocal(pose.position),
                .rotation = glm::conjugate(wallPose.rotation) * pose.rotation},
        margin_(margin),
        found_(found),
        center_(nearest(Vec3{0.0})) {}

  void run() {
    if (center_.distance > body_.reach() + margin_) return;
    if (const ConvexSolid* convex = body_.convex()) {
      searchPolyhedron(*convex);
    } else {
      searchRoundedBox();
    }
  }

 private:
  struct WallSample {
    Vec3 from{0.0};
    Vec3 normal{0.0};
    double distance = 0.0;

    [[nodiscard]] Vec3 onWall() const { return from - normal * distance; }
  };

  void searchRoundedBox() {
    // A corner's index has a bit for each axis. A capsule has two corners, and a sphere one.
    const Vec3& half = body_.box().halfSize();
    const unsigned axes =
        (half.x > 0.0 ? 1U : 0U) | (half.y > 0.0 ? 2U : 0U) | (half.z > 0.0 ? 4U : 0U);
    std::array<WallSample, 8> corners;
    double leastDistance = kInfinity;
    int touching = 0;
    for (unsigned i = 0; i < corners.size(); ++i) {
      if ((i & ~axes) != 0) continue;
      const auto side = [i](unsigned bit) { return (i & bit) != 0 ? 1.0 : -1.0; };
      corners[i] = axes == 0 ? center_ : sampleWall(half * Vec3{side(1), side(2), side(4)});
      leastDistance = std::min(leastDistance, corners[i].distance);
      if (searchCorner(corners[i])) ++touching;
      for (const unsigned bit : {1U, 2U, 4U}) {
        if ((i & bit) != 0) searchEdge(corners[i ^ bit], corners[i], 0);
      }
    }
    // A hollow wall comes nearest at a corner, so only one that bulges can meet a face.
    const double fromBody = body_.collider().proximity(center_.onWall()).distance;
    if (radius_ == 0.0 && touching < 4 && fromBody < std::max(leastDistance, margin_)) {
      searchFaces();
    }
  }

  void searchPolyhedron(const ConvexSolid& convex) {
    const std::span<const Vec3> points = convex.corners();
    std::array<WallSample, ConvexSolid::kMostCorners> corners;
    // A distance changes no faster than the point moves, so one sample clears the corners round it.
    std::array<double, ConvexSolid::kMostCorners> clearances{};
    std::bitset<ConvexSolid::kMostCorners> isSampled;
    const auto sample = [&](std::size_t i) -> const WallSample& {
      if (!isSampled[i]) corners[i] = sampleWall(points[i]);
      isSampled.set(i);
      return corners[i];
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
      clearances[i] = center_.distance - glm::length(points[i]);
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (clearances[i] > margin_ || searchCorner(sample(i))) continue;
      for (std::size_t j = i + 1; j < points.size(); ++j) {
        clearances[j] =
            std::max(clearances[j], corners[i].distance - glm::distance(points[i], points[j]));
      }
    }
    for (const auto& [from, to] : convex.longEdges()) searchEdge(sample(from), sample(to), 0);
    searchFaces();
  }

  [[nodiscard]] WallSample nearest(const Vec3& point) const {
    const auto [distance, normal] = wall_.proximity(inWall_.toWorld(point));
    return {.from = point, .normal = inWall_.directionToLocal(normal), .distance = distance};
  }

  /// Like `nearest`, but a point that has gone through a thin wall is sent back the way it came.
  [[nodiscard]] WallSample sampleWall(const Vec3& point) const {
    const WallSample seen = nearest(point);
    const bool mayBeThrough = center_.distance > 0.0 &&
                              glm::dot(seen.normal, seen.onWall()) > 0.0 &&
                              seen.distance < glm::length(point) - center_.distance;
    if (!mayBeThrough) return seen;
    const std::optional<Hit> hit = wall_.trace(inWall_.position, inWall_.toWorld(point));
    if (!hit) return seen;
    const Vec3 normal = inWall_.directionToLocal(hit->normal);
    return {.from = point,
            .normal = normal,
            .distance = glm::dot(normal, point) * (1.0 - hit->fraction)};
  }

  bool add(const WallSample& seen) {
    const double gap = seen.distance - radius_;
    if (gap > margin_) return false;
    found_.push_back({.point = pose_.toWorld(seen.from - seen.normal * radius_),
                      .normal = pose_.directionToWorld(seen.normal),
                      .gap = gap});
    return true;
  }

  /// A corner may be wedged between walls. Backing off from those found shows the others.
  bool searchCorner(const WallSample& corner) {
    const std::size_t first = found_.size();
    if (!add(corner)) return false;
    const auto tryFrom = [&](const Vec3& away) {
      const WallSample next = samplePast(corner, away);
      const Vec3 normal = pose_.directionToWorld(next.normal);
      const auto isSame = [&](const ContactPoint& known) {
        return glm::dot(known.normal, normal) > kSameWall;
      };
      // A wall cannot be nearer to the corner than the nearest one is. If its plane is, the wall
      // ends before it gets there, and is no contact.
      return next.distance > corner.distance - margin_ &&
             std::ranges::none_of(std::span(found_).subspan(first), isSame) && add(next);
    };
    if (!tryFrom(corner.normal)) return true;
    const Vec3 second = pose_.directionToLocal(found_.back().normal);
    const Vec3 between = directionOr(corner.normal + second, basisAcross(second).u);
    const Vec3 crease = directionOr(glm::cross(corner.normal, second), basisAcross(second).v);
    for (const Vec3& way : {crease, -crease}) tryFrom(glm::normalize(between + way));
    return true;
  }

  /// The wall that is nearest after backing off from a corner, as that corner sees it.
  [[nodiscard]] WallSample samplePast(const WallSample& corner, const Vec3& away) const {
    const double retreat = std::min(0.5 * radius_ + 2.0 * margin_, body_.leastExtent());
    WallSample next = nearest(corner.from + away * (retreat - std::min(corner.distance, 0.0)));
    if (radius_ == 0.0) {
      return {.from = corner.from,
              .normal = next.normal,
              .distance = glm::dot(next.normal, corner.from - next.onWall())};
    }
    // From near a ball's skin: first towards that place, in case it is an edge, and then square on.
    next = nearest(corner.from + directionOr(next.onWall() - corner.from, away) * (0.9 * radius_));
    const Vec3 arm = corner.from - nearest(corner.from - next.normal * (0.9 * radius_)).onWall();
    return {.from = corner.from, .normal = directionOr(arm, away), .distance = glm::length(arm)};
  }

  /// Finds where an edge crosses a rim or a ridge, by halving it. Along a hollow wall the distance
  /// is concave, and least at an end.
  // NOLINTNEXTLINE(misc-no-recursion): it halves the edge a bounded number of times.
  void searchEdge(const WallSample& low, const WallSample& high, int halvings) {
    constexpr int kBlindHalvings = 2;
    constexpr int kMostHalvings = 8;
    const double length = glm::distance(low.from, high.from);
    if (0.5 * (low.distance + high.distance - length) > radius_ + margin_) return;
    const Vec3 along = (high.from - low.from) / length;
    const double rise = (high.distance - low.distance) / length;
    const Vec2 slopes{glm::dot(low.normal, along), glm::dot(high.normal, along)};
    const bool dips = slopes.x < -kLeastSlope && slopes.y > kLeastSlope;
    const bool bulges = rise > slopes.x + kLeastSlope || rise < slopes.y - kLeastSlope;
    if (!dips && !(bulges && halvings < kBlindHalvings)) return;

    const WallSample middle = nearest(0.5 * (low.from + high.from));
    const double slope = glm::dot(middle.normal, along);
    const bool isLowest =
        std::abs(slope) <= kLeastSlope && middle.distance < std::min(low.distance, high.distance);
    if (!isLowest && halvings < kMostHalvings) {
      searchEdge(low, middle, halvings + 1);
      searchEdge(middle, high, halvings + 1);
      return;
    }
    // An edge is pushed only at right angles to itself, and never out of its own body.
    const Vec3 across = middle.normal - along * slope;
    if (radius_ == 0.0 && glm::dot(across, middle.from) > 0.0) return;
    add({.from = middle.from - along * (slope * middle.distance),
         .normal = directionOr(across, middle.normal),
         .distance = middle.distance * glm::length(across)});
  }

  /// Walks from five places inside the body to the points of the wall that are nearest to its
  /// faces.
  void searchFaces() {
    const Vec3& half = body_.box().halfSize();
    const double depth = body_.leastExtent();
    // The box of a polyhedron is a little larger than it at the corners.
    const Vec3 reach = (body_.convex() != nullptr ? 0.6 : 0.7) * half;
    const double least = leastOf(half);
    const Vec3 u = half.x == least ? kUnitY * reach.y : Vec3{reach.x, 0.0, 0.0};
    const Vec3 v = half.x == least || half.y == least ? Vec3{0.0, 0.0, reach.z} : kUnitY * reach.y;
    const std::size_t first = found_.size();
    for (Vec3 from : {Vec3{0.0}, u + v, u - v, v - u, -u - v}) {
      WallSample seen;
      Proximity toBody;
      for (int pass = 0; pass < 4; ++pass) {
        seen = nearest(from);
        toBody = body_.collider().proximity(seen.onWall());
        from = seen.onWall() - toBody.normal * (toBody.distance + depth);
      }
      // Unless the two face each other, the walk has slid off the side.
      if (glm::dot(seen.normal, toBody.normal) > -0.9) continue;
      const Vec3 point = pose_.toWorld(seen.onWall() - toBody.normal * toBody.distance);
      const auto isKnown = [&](const ContactPoint& known) {
        return glm::distance(known.point, point) < 0.1 * depth;
      };
      if (std::ranges::any_of(std::span(found_).subspan(first), isKnown)) continue;
      add({.from = pose_.toLocal(point), .normal = -toBody.normal, .distance = toBody.distance});
    }
  }

  const SolidShape& body_;
  double radius_;  ///< By which its corners are rounded.
  const Pose& pose_;
  const Collider& wall_;
  Pose inWall_;
  double margin_;
  ContactPoints& found_;
  WallSample center_;
};

}  // namespace

void findWallContacts(const SolidShape& body, const Pose& pose, const Collider& wall,
                      const Pose& wallPose, double margin, ContactPoints& found) {
  WallSearch(body, pose, wall, wallPose, margin, found).run();
}

}  // namespace decant
