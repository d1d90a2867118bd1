#include "solvers/vessel/hand/outline.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/extremes.h"

namespace decant {
namespace {

// The box round the convex hull is widened by this share, which covers the hull's error.
constexpr double kHullError = 0.03;
// A foot is no wider than its bowl, or than this share of its glass's height.
constexpr double kWidestFoot = 0.56;

Box<Vec3> boxRound(const std::vector<Vec3>& points) {
  Box<Vec3> box;
  for (const Vec3& point : points) box.include(point);
  return box;
}

/// Adds the foot of a stemmed glass. The shape of such a glass is its bowl alone, and its origin is
/// then where the foot stands.
void addFoot(std::vector<Vec3>& convexHull) {
  const Box<Vec3> box = boxRound(convexHull);
  const Vec3 size = box.high - box.low;
  const Vec3 middle = 0.5 * (box.low + box.high);
  const bool isUnderMiddle = std::hypot(middle.x, middle.z) < 0.05 * size.x;
  if (!isUnderMiddle || box.low.y <= 0.0 || box.low.y > 2.0 * size.y) return;
  const double share = std::min(kWidestFoot * box.high.y / size.x, 1.0);
  const std::size_t count = convexHull.size();
  for (std::size_t i = 0; i < count; i += 3) {
    convexHull.emplace_back(share * convexHull[i].x, 0.0, share * convexHull[i].z);
  }
}

}  // namespace

struct Outline::Query {
  const Collider& solid;
  const Pose& pose;
  double margin;
  double enough;  ///< The search stops once the slack is known to be under this.
  double slack;

  /// From a point of the vessel to the solid, less the margin. It may be infinite if nothing within
  /// `radius` of that point could lower the slack.
  [[nodiscard]] double from(const Vec3& point, double radius) const {
    const double reach = std::max(slack + margin, 0.0) + radius + std::abs(margin);
    return solid.proximityWithin(pose.toWorld(point), reach).distance - margin;
  }
};

Outline::Outline(const Collider& wall)
    : wall_(&wall), convexHull_(extremesOf(wall)), firstOfFoot_(convexHull_.size()) {
  addFoot(convexHull_);
  box_ = boxRound(convexHull_);
  const Vec3 halfSize = 0.5 * (box_.high - box_.low) + kHullError * radius();
  nodes_ = {{.center = center(), .halfSize = halfSize, .radius = glm::length(halfSize)}};
}

double Outline::slackTo(const Collider& solid, const Pose& pose, double margin,
                        const Range& wanted) {
  Query query{
      .solid = solid, .pose = pose, .margin = margin, .enough = wanted.low, .slack = wanted.high};
  const double reach = nodes_.front().radius;
  const double distance = query.from(nodes_.front().center, reach);
  descend(0, distance, query);
  for (std::size_t i = firstOfFoot_; i < convexHull_.size() && distance < 2.0 * reach; ++i) {
    query.slack = std::min(query.slack, query.from(convexHull_[i], 0.0));
  }
  return query.slack;
}

double Outline::leastAlong(const Vec3& direction, const Pose& pose) const {
  const Vec3 local = pose.directionToLocal(direction);
  double least = kInfinity;
  for (const Vec3& point : convexHull_) least = std::min(least, glm::dot(local, point));
  return least + glm::dot(direction, pose.position);
}

void Outline::split(std::size_t node) {
  const Vec3 middle = nodes_[node].center;
  Vec3 halfSize = nodes_[node].halfSize;
  int axis = halfSize.x > halfSize.y ? 0 : 1;
  if (halfSize.z > halfSize[axis]) axis = 2;
  halfSize[axis] *= 0.5;
  const double reach = glm::length(halfSize);

  nodes_[node].firstChild = static_cast<std::uint32_t>(nodes_.size());
  for (const double side : {-1.0, 1.0}) {
    Vec3 inChild = middle;
    inChild[axis] += side * halfSize[axis];
    const auto [distance, normal] = wall_->proximityWithin(inChild, reach);
    if (std::abs(distance) > reach) continue;
    ++nodes_[node].childCount;
    nodes_.push_back(reach > grain()
                         ? Node{.center = inChild, .halfSize = halfSize, .radius = reach}
                         : Node{.center = inChild - normal * distance});
  }
}

// NOLINTNEXTLINE(misc-no-recursion): boxes are halved only down to the grain.
void Outline::descend(std::size_t node, double distance, Query& query) {
  const double reach = nodes_[node].radius;
  const double least = distance - reach;
  if (least >= query.slack || query.slack < query.enough) return;
  // A bound that is within a factor of two is as good as the distance, to step a path by.
  if (reach == 0.0 || least > reach) {
    query.slack = least;
    return;
  }
  if (nodes_[node].firstChild == 0) split(node);

  const std::size_t first = nodes_[node].firstChild;
  const std::size_t count = nodes_[node].childCount;
  std::array<double, 2> distances{kInfinity, kInfinity};
  for (std::size_t i = 0; i < count; ++i) {
    distances[i] = query.from(nodes_[first + i].center, nodes_[first + i].radius);
  }
  queries += count;
  const std::size_t nearer = distances[1] < distances[0] ? 1 : 0;
  for (std::size_t i = 0; i < count; ++i) {
    descend(first + (i ^ nearer), distances[i ^ nearer], query);
  }
}

}  // namespace decant
