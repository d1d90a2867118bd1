#include "numerics/sweep.h"

namespace decant {
namespace {

// A point that is still hitting things after this many slides is wedged, and stays where it is.
constexpr int kMostSlides = 4;

}  // namespace

std::optional<Contact> sweepPoint(std::span<const Obstacle> obstacles, Vec3& position,
                                  Vec3 target) {
  std::optional<Contact> contact;
  for (int slide = 0; slide < kMostSlides; ++slide) {
    const double pathLength = glm::distance(position, target);
    const Obstacle* struck = nullptr;
    Hit first{.fraction = kInfinity};
    for (const Obstacle& obstacle : obstacles) {
      const Vec3 gap = target - obstacle.reach.center;
      if (glm::dot(gap, gap) > square(obstacle.reach.radius + pathLength)) continue;
      // After the first hit, the point is already where the step leaves it.
      const Pose& startPose = contact ? obstacle.end : obstacle.start;
      const std::optional<Hit> hit =
          obstacle.collider->trace(startPose.toLocal(position), obstacle.end.toLocal(target));
      if (hit && hit->fraction < first.fraction) {
        first = *hit;
        struck = &obstacle;
      }
    }
    if (struck == nullptr) {
      position = target;
      break;
    }

    contact = {.obstacle = struck, .normal = struck->end.directionToWorld(first.normal)};
    position = struck->end.toWorld(first.point);
    target =
        position + alongPlane(target - position, contact->normal) + contact->normal * kContactGap;
  }
  return contact;
}

}  // namespace decant
