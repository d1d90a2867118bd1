#include "geometry/solids/solid_shape.h"

#include <algorithm>

#include "geometry/solids/convex_hull.h"

namespace decant {

SolidShape SolidShape::hullOf(std::span<const Vec3> points) {
  SolidShape shape;
  shape.corners_ = ConvexSolid::fitTo(points).finish();
  shape.buildConvex();
  return shape;
}

bool SolidShape::finishLoading() {
  if (!corners_.empty()) {
    const bool fits = corners_.size() <= ConvexSolid::kMostCorners &&
                      convexHullOf(corners_, ConvexSolid::kMostCorners).finish().volume() > 0.0;
    if (!fits) return false;
    buildConvex();
  }
  return leastExtent() > 0.0 && box_.radius() >= 0.0 && leastOf(box_.halfSize()) >= 0.0;
}

void SolidShape::scale(double factor) {
  box_ = {box_.halfSize() * factor, box_.radius() * factor};
  for (Vec3& corner : corners_) corner *= factor;
  if (convex_) buildConvex();
}

void SolidShape::buildConvex() {
  convex_ = std::make_shared<const ConvexSolid>(corners_);
  // A box's moment about x is (y² + z²)/3 of its half sizes, and so on.
  const Vec3& moments = convex_->inertia();
  box_ = {glm::sqrt(1.5 * (moments.x + moments.y + moments.z - 2.0 * moments)), 0.0};
}

Vec3 SolidShape::footToward(const Vec3& direction) const {
  if (!convex_) {
    return box_.halfSize() * glm::clamp(10.0 * direction, -1.0, 1.0) + box_.radius() * direction;
  }
  double furthest = 0.0;
  for (const Vec3& corner : convex_->corners()) {
    furthest = std::max(furthest, glm::dot(corner, direction));
  }
  Vec3 sum{0.0};
  double weights = 0.0;
  for (const Vec3& corner : convex_->corners()) {
    const double weight = std::max(glm::dot(corner, direction) - 0.8 * furthest, 0.0);
    sum += corner * weight;
    weights += weight;
  }
  return sum / weights;
}

Pose SolidShape::givenPose(const Pose& pose) const {
  if (!convex_) return pose;
  const Pose& frame = convex_->givenFrame();
  return {.position = pose.toWorld(frame.position), .rotation = pose.rotation * frame.rotation};
}

Pose SolidShape::ownPose(const Pose& given) const {
  if (!convex_) return given;
  const Pose& frame = convex_->givenFrame();
  const Quat rotation = given.rotation * glm::conjugate(frame.rotation);
  return {.position = given.position - rotation * frame.position, .rotation = rotation};
}

Vec3 SolidShape::givenExtents() const {
  Vec3 extents = convex_ ? Vec3{0.0} : box_.extents();
  for (const Vec3& corner : corners_) extents = glm::max(extents, glm::abs(corner));
  return extents;
}

}  // namespace decant
