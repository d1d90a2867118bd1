// Two boxes are parted along the best of their fifteen separating axes (Gottschalk 1996).

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "geometry/solids/solid_cut.h"
#include "solvers/floating/contacts.h"

namespace decant {
namespace {

struct PlacedBox {
  Vec3 half;
  Vec3 center;
  std::array<Vec3, 3> axes;

  PlacedBox(const RoundedBox& box, const Pose& pose)
      : half(box.halfSize()),
        center(pose.position),
        axes{pose.directionToWorld({1.0, 0.0, 0.0}), pose.directionToWorld(kUnitY),
             pose.directionToWorld({0.0, 0.0, 1.0})} {}

  [[nodiscard]] const Vec3& axis(int index) const { return axes[static_cast<std::size_t>(index)]; }
  [[nodiscard]] Vec3 along(const Vec3& direction) const {
    return {glm::dot(axes[0], direction), glm::dot(axes[1], direction),
            glm::dot(axes[2], direction)};
  }
  [[nodiscard]] Vec3 pointAt(const Vec3& local) const {
    return center + axes[0] * local.x + axes[1] * local.y + axes[2] * local.z;
  }
  /// The middle of that edge along an axis which is furthest in a direction.
  [[nodiscard]] Vec3 edgeTowards(const Vec3& direction, int edge) const {
    Vec3 local = half * glm::sign(along(direction));
    local[edge] = 0.0;
    return pointAt(local);
  }
};

struct SeparatingAxis {
  Vec3 normal{0.0};  ///< From the second box to the first.
  double gap = -kInfinity;
  int first = -1;  ///< The axis of each box that it comes from, if any.
  int second = -1;
};

SeparatingAxis bestSeparatingAxis(const PlacedBox& a, const PlacedBox& b, double preference,
                                  double margin) {
  SeparatingAxis best;
  const auto consider = [&](const Vec3& axis, int first, int second) {
    const double offset = glm::dot(a.center - b.center, axis);
    const double gap = std::abs(offset) - glm::dot(a.half, glm::abs(a.along(axis))) -
                       glm::dot(b.half, glm::abs(b.along(axis)));
    // Faces come first and win ties, since a face gives a whole patch to rest on.
    if (gap <= best.gap + preference) return;
    best = {.normal = offset < 0.0 ? -axis : axis, .gap = gap, .first = first, .second = second};
  };
  for (const int i : {1, 0, 2}) consider(a.axis(i), i, -1);
  for (const int i : {1, 0, 2}) consider(b.axis(i), -1, i);
  const SeparatingAxis byFaces = best;
  for (int pair = 0; pair < 9 && best.gap <= margin; ++pair) {
    const Vec3 across = glm::cross(a.axis(pair / 3), b.axis(pair % 3));
    if (glm::dot(across, across) > 1e-6) consider(glm::normalize(across), pair / 3, pair % 3);
  }
  // Where edges cross at a shallow angle the face is used instead. Its patch holds the crossing
  // too, and a box would rock on a single point.
  return best.gap <= margin && glm::dot(best.normal, byFaces.normal) > 0.97 ? byFaces : best;
}

/// Adds the corners of the face of `box` that is turned most towards `base`, clipped to the outline
/// of the face of `base`.
void addPatch(const PlacedBox& box, const PlacedBox& base, int baseAxis, const Vec3& normal,
              double margin, ContactPoints& found) {
  const Vec3 facing = box.along(-normal);
  int axis = 0;
  for (const int other : {1, 2}) {
    if (std::abs(facing[other]) > std::abs(facing[axis])) axis = other;
  }
  Facet patch = faceOfBox(box.half, axis, std::copysign(1.0, facing[axis]));
  for (Vec3& corner : std::span(patch.corners).first(patch.count)) {
    corner = box.pointAt(corner) - base.center;
  }
  for (const int side : {(baseAxis + 1) % 3, (baseAxis + 2) % 3}) {
    // A little wide, so that equal faces keep the same corners from step to step.
    const double half = 1.005 * base.half[side];
    patch = patch.below({.up = base.axis(side), .height = half})
                .below({.up = -base.axis(side), .height = half});
  }
  for (const Vec3& corner : std::span(patch.corners).first(patch.count)) {
    const double gap = glm::dot(corner, normal) - base.half[baseAxis];
    if (gap <= margin)
      found.push_back({.point = base.center + corner, .normal = normal, .gap = gap});
  }
}

void addCrossing(const PlacedBox& a, const PlacedBox& b, const SeparatingAxis& separation,
                 ContactPoints& found) {
  const Vec3 onA = a.edgeTowards(-separation.normal, separation.first);
  const Vec3 toB = b.edgeTowards(separation.normal, separation.second) - onA;
  const Vec3& edge = a.axis(separation.first);
  const Vec3 across = alongPlane(edge, b.axis(separation.second));
  const double half = a.half[separation.first];
  const double along = std::clamp(glm::dot(toB, across) / glm::dot(edge, across), -half, half);
  found.push_back(
      {.point = onA + edge * along, .normal = separation.normal, .gap = separation.gap});
}

void turnRound(ContactPoints& found, std::size_t from) {
  for (ContactPoint& contact : std::span(found).subspan(from)) contact.normal = -contact.normal;
}

}  // namespace

void findBodyContacts(const SolidShape& body, const Pose& pose, const SolidShape& other,
                      const Pose& otherPose, double margin, ContactPoints& found) {
  const std::size_t known = found.size();
  const RoundedBox& first = body.box();
  const RoundedBox& second = other.box();
  const bool hasRound = first.radius() > 0.0 || second.radius() > 0.0;
  if (hasRound || body.convex() != nullptr || other.convex() != nullptr) {
    // The search is exact for whichever is round, and simplest for the shorter. Polyhedra are each
    // searched against the other.
    const bool isFirstEnough = second.radius() == 0.0 ||
                               (first.radius() > 0.0 && first.halfSize().y <= second.halfSize().y);
    if (!hasRound || !isFirstEnough) {
      // NOLINTNEXTLINE(readability-suspicious-call-argument): the two change places on purpose.
      findWallContacts(other, otherPose, body.collider(), pose, margin, found);
      turnRound(found, known);
    }
    if (isFirstEnough) findWallContacts(body, pose, other.collider(), otherPose, margin, found);
    return;
  }

  const PlacedBox a(first, pose);
  const PlacedBox b(second, otherPose);
  const double preference = 2e-3 * std::min(body.leastExtent(), other.leastExtent());
  const SeparatingAxis separation = bestSeparatingAxis(a, b, preference, margin);
  if (separation.gap > margin) return;
  if (separation.first < 0) {
    addPatch(a, b, separation.second, separation.normal, margin, found);
  } else if (separation.second < 0) {
    addPatch(b, a, separation.first, -separation.normal, margin, found);
    turnRound(found, known);
  } else {
    addCrossing(a, b, separation, found);
  }
}

}  // namespace decant
