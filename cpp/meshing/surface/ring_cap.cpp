#include "meshing/surface/ring_cap.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace decant {
namespace {

// The rest are in radii of the outline. Every convex outline keeps its tangents 0.5 away.
constexpr float kLeastReach = 0.4F;
// Where the reach jumps by more than this, rays from the farther side would graze the nearer one.
constexpr float kSharpestCorner = 1.3F;
constexpr float kWidestGap = 0.2F;
constexpr float kLongestEdge = 0.3F;
// Rings in the meniscus, as shares of its width.
constexpr std::array kCurlRings{0.02F, 0.08F, 0.2F, 0.42F, 1.0F};
// A ring leaves out a point that stands less than this share of the gap off its neighbours' chord.
constexpr float kSagShare = 0.3F;

}  // namespace

bool RingCap::fill(const Loops& loops, const OutlineMeasures& outline, const Vec3f& up, float curl,
                   CapPlan& plan) {
  if (loops.ends.size() != 1 || loops.points.size() < 3) return false;
  center_ = outline.centroid;
  up_ = up;
  radius_ = static_cast<float>(outline.radius());
  rays_.clear();
  for (std::uint32_t i = 0; i < loops.points.size(); ++i) {
    const Vec3f offset = loops.points[i] - center_;
    const Vec3f arm = offset - up * glm::dot(offset, up);
    const Vec3f inwards = plan.points[i].inwards;
    const float reach = std::max(-glm::dot(arm, inwards) / radius_, kLeastReach);
    rays_.push_back({.arm = arm, .inwards = inwards, .reach = reach, .point = i});
  }
  bool isRounded = true;
  forEachEdge(loops, [&](std::uint32_t from, std::uint32_t to) {
    // Edges too short to have a direction are let through.
    const float length = glm::distance(rays_[from].arm, rays_[to].arm) - 1e-3F * radius_;
    isRounded &=
        glm::dot(glm::cross(rays_[from].arm, rays_[to].arm), up) >= kLeastReach * radius_ * length;
    const auto [near, far] = std::minmax(rays_[from].reach, rays_[to].reach);
    isRounded &= far < kSharpestCorner * near;
  });
  if (!isRounded) return false;

  float last = 0.0F;
  const auto addRingsUpTo = [&](float share) {
    const int count = static_cast<int>(std::ceil((share - last) / kWidestGap - 0.2F));
    const float gap = (share - last) / static_cast<float>(std::max(count, 1));
    for (int i = std::max(count, 1) - (share < 1.0F ? 0 : 1); i > 0; --i) {
      addRing(last += gap, gap * radius_, plan);
    }
  };
  for (const float ring : kCurlRings) {
    if (curl > 0.0F && ring * curl < 0.45F * radius_) addRingsUpTo(ring * curl / radius_);
  }
  addRingsUpTo(1.0F);

  const auto middle = static_cast<std::uint32_t>(plan.points.size());
  plan.points.push_back({.position = center_, .inset = radius_});
  for (std::size_t i = 0, before = rays_.size() - 1; i < rays_.size(); before = i++) {
    plan.addTriangle({rays_[before].point, rays_[i].point, middle});
  }
  return true;
}

void RingCap::addRing(float share, float gap, CapPlan& plan) {
  const std::size_t count = rays_.size();
  const auto firstInner = static_cast<std::uint32_t>(plan.points.size());
  plan.points.resize(firstInner + count);
  // Held in locals, since the compiler cannot tell that the writes leave these as they are.
  CapPlan::Point* points = plan.points.data();
  Triangle* const room = plan.triangles.extend(2 * count).data();
  Triangle* triangle = room;
  Ray* rays = rays_.data();
  const Vec3f center = center_;
  const Vec3f up = up_;
  const float inset = share * radius_;
  const float longest = count > 6 ? kLongestEdge * radius_ : 0.0F;
  const float mostSag = kSagShare * gap;
  const auto canLeaveOut = [&](std::uint32_t before, std::uint32_t point, std::uint32_t after) {
    const Vec3f from = points[before].position;
    const Vec3f way = points[after].position - from;
    const float squared = glm::dot(way, way);
    if (!(squared < longest * longest)) return false;
    const float sag = glm::dot(glm::cross(way, points[point].position - from), up);
    return sag * sag <= mostSag * mostSag * squared;
  };

  const std::uint32_t firstOuter = rays[0].point;
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Ray ray = rays[i];
    // Beside the wall every point moves in by the same distance; further in, by the same share.
    const float scale = 1.0F - share / (share + (1.0F - share) * ray.reach);
    const std::uint32_t inner = firstInner + kept;
    points[inner] = {.position = center + ray.arm * scale, .inset = inset, .inwards = ray.inwards};
    rays[kept] = ray;
    rays[kept++].point = inner;

    const auto outerAt = [&](std::size_t j) { return j < count ? rays[j].point : firstOuter; };
    const std::uint32_t outer = outerAt(i + 1);
    *triangle++ = {ray.point, outer, inner};
    const bool skips = i + 1 < count && canLeaveOut(ray.point, outer, outerAt(i + 2));
    if (skips) ++i;
    const std::uint32_t nextInner = i + 1 < count ? inner + 1 : firstInner;
    *triangle++ = {outer, nextInner, inner};
    if (skips) *triangle++ = {outer, outerAt(i + 1), nextInner};
  }
  plan.triangles.retract(2 * count - (triangle - room));
  plan.points.resize(firstInner + kept);
  rays_.resize(kept);
}

}  // namespace decant
