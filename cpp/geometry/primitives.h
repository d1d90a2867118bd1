#pragma once

#include <algorithm>
#include <limits>

#include "base/vectors.h"

namespace decant {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The points p with up·p = height. `up` has unit length.
struct Plane {
  Vec3 up = kUnitY;
  double height = 0.0;

  /// How far under the plane a point lies; negative above it.
  [[nodiscard]] double depthOf(const Vec3& point) const { return height - glm::dot(up, point); }

  static void fields(auto& self, auto& visit) { visit(self.up, self.height); }
};

/// Whether a surface with this normal is within 5° of level, which is enough to hold a puddle.
[[nodiscard]] inline bool isLevel(const Vec3& normal, const Vec3& up) {
  return glm::dot(normal, up) > 0.996;
}

struct Range {
  double low = kInfinity;
  double high = -kInfinity;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  [[nodiscard]] double size() const { return high - low; }
};

struct Sphere {
  Vec3 center{0.0};
  double radius = 0.0;
};

/// An axis-aligned box, empty until it includes a point.
template <class Vector>
struct Box {
  Vector low{std::numeric_limits<typename Vector::value_type>::infinity()};
  Vector high = -low;

  void include(const Vector& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  [[nodiscard]] bool overlaps(const Box& other) const {
    for (int axis = 0; axis < Vector::length(); ++axis) {
      if (low[axis] > other.high[axis] || high[axis] < other.low[axis]) return false;
    }
    return true;
  }
  [[nodiscard]] auto squaredDistanceTo(const Vector& point) const {
    const Vector gap = glm::max(glm::max(low - point, point - high), Vector{0});
    return glm::dot(gap, gap);
  }
};

/// What a plane cuts off a solid.
struct Cut {
  double volume = 0.0;  ///< Under the plane, m³.
  double area = 0.0;    ///< Of the section, m²: the volume's rate of change with height.
};

}  // namespace decant
