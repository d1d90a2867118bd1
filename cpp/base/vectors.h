#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <numbers>

namespace decant {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Quat = glm::dquat;
using Vec3f = glm::vec3;
using Vec4f = glm::vec4;

inline constexpr double kPi = std::numbers::pi;
inline constexpr Vec3 kUnitY{0.0, 1.0, 0.0};

[[nodiscard]] constexpr double square(double x) { return x * x; }
[[nodiscard]] constexpr double cube(double x) { return x * x * x; }

[[nodiscard]] inline double leastOf(const Vec3& v) { return glm::min(glm::min(v.x, v.y), v.z); }
[[nodiscard]] inline double greatestOf(const Vec3& v) { return glm::max(glm::max(v.x, v.y), v.z); }

/// Twice the signed area of the triangle that two vectors span.
[[nodiscard]] inline double cross2(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

/// The direction of `v`, or `fallback` when it is too short to have one.
[[nodiscard]] inline Vec3 directionOr(const Vec3& v, const Vec3& fallback) {
  const double length = glm::length(v);
  return length > 1e-12 ? v / length : fallback;
}

[[nodiscard]] inline Vec3 atMost(const Vec3& v, double length) {
  const double own = glm::length(v);
  return own > length ? v * (length / own) : v;
}

/// The part of `v` at right angles to the unit vector `normal`.
[[nodiscard]] inline Vec3 alongPlane(const Vec3& v, const Vec3& normal) {
  return v - glm::dot(v, normal) * normal;
}

/// Unit vectors that span a plane, with u × v = its normal.
struct PlaneBasis {
  Vec3 u;
  Vec3 v;
};

[[nodiscard]] inline PlaneBasis basisAcross(const Vec3& normal) {
  const Vec3 helper = std::abs(normal.x) < 0.9 ? Vec3{1.0, 0.0, 0.0} : kUnitY;
  const Vec3 u = glm::normalize(alongPlane(helper, normal));
  return {.u = u, .v = glm::cross(normal, u)};
}

/// The way against gravity; +y where there is none.
[[nodiscard]] inline Vec3 upAgainst(const Vec3& gravity) { return directionOr(-gravity, kUnitY); }

}  // namespace decant
