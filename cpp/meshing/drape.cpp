#include "meshing/drape.h"

#include <algorithm>

#include "geometry/solids/rounded_box.h"
#include "numerics/sweep.h"

namespace decant {
namespace {

// A film is thinnest over an edge, and ice is drawn with round ones. So it cuts a box's corners, on
// a radius that is this share of the box's least half size.
constexpr double kEdgeShare = 0.25;

}  // namespace

Drape::Drape(const Obstacle& solid, const Vec3& origin)
    : solid_(*solid.collider), position_(solid.end.position - origin) {
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 way{0.0};
    way[axis] = 1.0;
    axes_[axis] = Vec3x4::all(solid.end.directionToWorld(way));
  }
  if (const auto* box = dynamic_cast<const RoundedBox*>(solid.collider)) {
    const double radius = std::max(box->radius(), kEdgeShare * box->leastExtent());
    core_ = box->extents() - radius;
    radius_ = static_cast<float>(radius);
  }
}

void Drape::lay(const Vec3f& base, const Vec3f& flat, Vec3x4& points, Vec3x4& normals) const {
  const auto toWorld = [this](const Vec3x4& v) {
    return axes_[0] * v.x + axes_[1] * v.y + axes_[2] * v.z;
  };
  const Vec3x4 up = Vec3x4::all(flat);
  const Float4 heights = dot(points - Vec3x4::all(base), up);
  const Vec3x4 arms = points - up * heights - Vec3x4::all(position_);
  Vec3x4 feet{.x = dot(arms, axes_[0]), .y = dot(arms, axes_[1]), .z = dot(arms, axes_[2])};
  const Vec3x4 outward = toWorld(moveToSurface(feet));
  points = Vec3x4::all(position_) + toWorld(feet) +
           outward * max(heights, static_cast<float>(kContactGap));
  normals = normalize(normals + (outward - up) * dot(normals, up));
}

Vec3x4 Drape::moveToSurface(Vec3x4& points) const {
  if (radius_ > 0.0F) {
    const Vec3x4 onCore{.x = clamp(points.x, -core_.x, core_.x),
                        .y = clamp(points.y, -core_.y, core_.y),
                        .z = clamp(points.z, -core_.z, core_.z)};
    const Vec3x4 outward = normalize(points - onCore);
    points = onCore + outward * radius_;
    return outward;
  }
  std::array<Vec3f, kLaneCount> feet{};
  std::array<Vec3f, kLaneCount> outward{};
  for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
    const auto [distance, normal] = solid_.proximity(points[lane]);
    feet[lane] = Vec3{points[lane]} - normal * distance;
    outward[lane] = normal;
  }
  points = Vec3x4::of(feet);
  return Vec3x4::of(outward);
}

}  // namespace decant
