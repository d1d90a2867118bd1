#include "solvers/vessel/hand/free_space.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// A vessel may pass this share of the gap nearer to a thing than it stands at home, since the
// points of its outline measure that a little differently in each pose.
constexpr double kHomeLeeway = 0.1;
// Two vessels that are both moving keep this many gaps apart.
constexpr double kClaimGaps = 1.8;
// A path is followed in steps that may use up this share of the gap.
constexpr double kStrideShare = 0.5;
constexpr double kLongestStride = 1.0 / 12.0;
// In the open, a stride may be this share of the way to the nearest thing.
constexpr double kOpenShare = 1.0 / 16.0;
// A path that needs more tries than this, such as miles over rough ground, counts as blocked.
constexpr int kMostStrides = 20'000;
// By this tilt, in radians, the vessel keeps the whole gap from a floor that it stands on.
constexpr double kTiltForGap = 0.5;
// A way round or over things leads no further afield than this many of the vessel's radii.
constexpr double kFurthestDetour = 8.0;
// Of distances to solids, in one search. They take some 40 ms.
constexpr std::size_t kMostQueries = 400'000;
constexpr double kHair = 1e-9;  // m

Pose relativeTo(const Pose& frame, const Pose& pose) {
  return {.position = frame.toLocal(pose.position),
          .rotation = glm::conjugate(frame.rotation) * pose.rotation};
}

/// No point of the outline moves further than this between two poses, m.
double furthestMove(const Outline& outline, const Pose& from, const Pose& to) {
  const double sine = std::sqrt(std::max(1.0 - square(glm::dot(from.rotation, to.rotation)), 0.0));
  return glm::distance(from.toWorld(outline.center()), to.toWorld(outline.center())) +
         2.0 * sine * outline.radius();
}

}  // namespace

void FreeSpace::reset(const Vessel& vessel, const Pose& home, const Vec3& up,
                      const Box<Vec3>& places) {
  outline_ = vessel.outline();
  cavity_ = &vessel.shape();
  home_ = home;
  up_ = up;
  places_ = places;
  heedsClaims = true;
  near_.clear();
  startSearch();
  planes_.assign(1, {.up = up, .height = outline_->leastAlong(up, home)});
}

void FreeSpace::add(const Bystander& bystander) {
  const auto [center, radius] = bystander.collider->bounds();
  if (radius == kInfinity) {
    addPlane(bystander);
    return;
  }
  Near near{.bystander = bystander,
            .bounds = {.center = bystander.pose.toWorld(center), .radius = radius},
            .margin = (bystander.isClaim ? kClaimGaps : 1.0) * gap() + bystander.blur};
  const double reach = radius + kFurthestDetour * outline_->radius();
  if (places_.squaredDistanceTo(near.bounds.center) > square(reach)) return;

  if (!bystander.isClaim) {
    // What stands in the vessel, such as a spoon, is taken to go with it.
    const bool isInside = cavity_->contains(home_.toLocal(near.bounds.center));
    if (isInside && radius < 2.0 * outline_->radius()) return;
    const double atHome = slackTo(near, home_, {.low = -kInfinity, .high = gap()});
    near.margin += std::min(atHome - kHomeLeeway * gap(), 0.0);
  }
  near_.push_back(near);
}

void FreeSpace::addPlane(const Bystander& bystander) {
  const auto [distance, normal] = bystander.collider->proximity({});
  const Vec3 out = bystander.pose.directionToWorld(normal);
  const double height = glm::dot(out, bystander.pose.position) - distance;
  planes_.push_back({.up = out, .height = std::min(height, outline_->leastAlong(out, home_))});
}

void FreeSpace::lowerGroundTo(double height) {
  planes_.front().height = std::min(planes_.front().height, height);
}

std::optional<Id> FreeSpace::blockerAt(const Pose& pose) {
  if (slackOverPlanes(pose) < -kHair) return kNoId;
  return slackAt(pose, 0.0) < 0.0 ? std::optional(nearest_) : std::nullopt;
}

double FreeSpace::clearShareOf(const Path& path, double leeway) {
  Pose pose = path(0.0);
  double slack = slackAt(pose, -2.0 * gap());
  const double usual = -leeway * gap() - kHair;
  double least = std::min(slack - kHair, usual);
  const double lowest = std::min(slackOverPlanes(pose) - kHair, usual);
  double share = 0.0;
  double stride = kLongestStride;
  for (int tries = 0; share < 1.0 && tries < kMostStrides; ++tries) {
    const double next = std::min(share + stride, 1.0);
    const Pose nextPose = path(next);
    if (furthestMove(*outline_, pose, nextPose) > std::max(slack, 0.0) + kStrideShare * gap()) {
      stride *= 0.6;
      continue;
    }
    if (slackOverPlanes(nextPose) < lowest) break;
    slack = slackAt(nextPose, least);
    if (slack < least) break;
    least = std::min(slack - kHair, usual);
    share = next;
    pose = nextPose;
    stride = std::min(2.0 * stride, kLongestStride);
  }
  return share;
}

bool FreeSpace::isOverworked() const {
  return outline_->queries > (mayWait ? kMostQueries / 8 : kMostQueries);
}

bool FreeSpace::crosses(const Vec3& from, const Vec3& to, Id except) const {
  return std::ranges::any_of(near_, [&](const Near& near) {
    const auto& [collider, pose, owner, isClaim, blur] = near.bystander;
    return owner != except && (heedsClaims || !isClaim) &&
           collider->trace(pose.toLocal(from), pose.toLocal(to));
  });
}

bool FreeSpace::bears(const Pose& pose) {
  const Vec3 middle = pose.toWorld(outline_->center());
  const Vec3 base = middle + up_ * (outline_->leastAlong(up_, pose) - glm::dot(up_, middle));
  return crosses(middle, base - up_ * gap(), kNoId);
}

double FreeSpace::slackAt(const Pose& pose, double enough) {
  double open = near_.empty() ? 0.0 : kInfinity;
  for (const Near& near : near_) open = std::min(open, leastSlackTo(near, pose));
  double slack = std::max(outline_->radius(), kOpenShare * open);
  for (const Near& near : near_) {
    if (near.bystander.isClaim && !heedsClaims) continue;
    const double toThis = slackTo(near, pose, {.low = enough, .high = slack});
    if (toThis >= slack) continue;
    slack = toThis;
    nearest_ = near.bystander.owner;
    if (slack < enough) break;
  }
  return slack;
}

double FreeSpace::leastSlackTo(const Near& near, const Pose& pose) const {
  return glm::distance(near.bounds.center, pose.toWorld(outline_->center())) - near.bounds.radius -
         outline_->radius() - gap() - near.margin;
}

double FreeSpace::slackTo(const Near& near, const Pose& pose, const Range& wanted) {
  if (leastSlackTo(near, pose) >= wanted.high) return wanted.high;
  const Bystander& other = near.bystander;
  return outline_->slackTo(*other.collider, relativeTo(other.pose, pose), near.margin, wanted);
}

double FreeSpace::slackOverPlanes(const Pose& pose) const {
  // The convex hull is a little too small, which does not show until the vessel is tilted.
  const double tilt = glm::distance(pose.directionToLocal(up_), home_.directionToLocal(up_));
  double slack = kInfinity;
  for (const Plane& plane : planes_) {
    slack = std::min(slack, outline_->leastAlong(plane.up, pose) - plane.height);
  }
  return slack - gap() * std::min(tilt / kTiltForGap, 1.0);
}

}  // namespace decant
