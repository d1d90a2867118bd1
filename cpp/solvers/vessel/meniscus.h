#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "geometry/mesh_slicer.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// How a surface curls to meet the wall: its height over its mean plane, by distance from the
/// waterline. It holds no volume.
struct Meniscus {
  static constexpr std::size_t kIntervals = 24;
  using Heights = std::array<float, kIntervals + 1>;

  /// Beyond this distance it is flat, m.
  float width = 1.0F;
  /// At distances of `width` × (i / kIntervals)², m.
  Heights heights{};

  [[nodiscard]] bool isFlat() const { return heights.front() == heights.back(); }
  [[nodiscard]] Float4 heightsAt(const Float4& distances) const;
  [[nodiscard]] float heightAt(float distance) const { return heightsAt(distance)[0]; }
  /// Its heights, and their change with distance.
  [[nodiscard]] std::array<Float4, 2> samplesAt(const Float4& distances) const;
};

/// Fits a meniscus to any vessel: that of the round tube with as much wall for its area, at the
/// angle that the wall's mean lean gives. That is exact for an upright tube and for any wide vessel
/// with upright walls. It is lowered where it would reach the rim, the floor or the next layer.
class MeniscusFitter {
 public:
  /// `slicer` is oriented on the vessel's mesh by `surface.up`.
  [[nodiscard]] Meniscus fit(const Vessel& vessel, const MeshSlicer& slicer, const Plane& surface);

 private:
  [[nodiscard]] Meniscus ofTube(double radius, double length, double wallAngle);
  [[nodiscard]] const Meniscus::Heights& tabulated(std::size_t column, std::size_t row);

  /// Tubes' shapes by width and by angle, each solved when it is first needed.
  std::vector<Meniscus::Heights> table_;
};

}  // namespace decant
