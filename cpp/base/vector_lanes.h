#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "base/lanes.h"
#include "base/vectors.h"

namespace decant {

/// Four 3-D vectors, one in each lane.
struct Vec3x4 {
  Float4 x;
  Float4 y;
  Float4 z;

  [[nodiscard]] static Vec3x4 all(const Vec3f& v) { return {.x = v.x, .y = v.y, .z = v.z}; }
  [[nodiscard]] static Vec3x4 of(const std::array<Vec3f, kLaneCount>& v) {
    return {.x = {v[0].x, v[1].x, v[2].x, v[3].x},
            .y = {v[0].y, v[1].y, v[2].y, v[3].y},
            .z = {v[0].z, v[1].z, v[2].z, v[3].z}};
  }
  [[nodiscard]] Vec3f operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
  void store(std::span<Vec3f> four) const {
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) four[lane] = (*this)[lane];
  }

  friend Vec3x4 operator+(const Vec3x4& a, const Vec3x4& b) {
    return {.x = a.x + b.x, .y = a.y + b.y, .z = a.z + b.z};
  }
  friend Vec3x4 operator-(const Vec3x4& a, const Vec3x4& b) {
    return {.x = a.x - b.x, .y = a.y - b.y, .z = a.z - b.z};
  }
  friend Vec3x4 operator*(const Vec3x4& a, const Float4& scale) {
    return {.x = a.x * scale, .y = a.y * scale, .z = a.z * scale};
  }
  friend Float4 dot(const Vec3x4& a, const Vec3x4& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Vec3x4 cross(const Vec3x4& a, const Vec3x4& b) {
    return {.x = a.y * b.z - a.z * b.y, .y = a.z * b.x - a.x * b.z, .z = a.x * b.y - a.y * b.x};
  }
  /// A vector of no length stays zero.
  friend Vec3x4 normalize(const Vec3x4& a) { return a * (1.0F / sqrt(max(dot(a, a), 1e-36F))); }
};

/// Vectors kept one array to a coordinate, and padded with zeros to whole groups of lanes.
class Vec3Array {
 public:
  void resize(std::size_t count) {
    for (auto* coordinate : {&x_, &y_, &z_}) coordinate->resize(padToLanes(count));
  }
  void set(std::size_t index, const Vec3f& v) {
    x_[index] = v.x;
    y_[index] = v.y;
    z_[index] = v.z;
  }

  [[nodiscard]] std::size_t paddedSize() const { return x_.size(); }
  [[nodiscard]] Vec3f operator[](std::size_t index) const {
    return {x_[index], y_[index], z_[index]};
  }
  [[nodiscard]] Vec3x4 fourFrom(std::size_t first) const {
    return {.x = Float4::load(&x_[first]),
            .y = Float4::load(&y_[first]),
            .z = Float4::load(&z_[first])};
  }

 private:
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> z_;
};

}  // namespace decant
