#pragma once

#include <array>
#include <cstddef>

#include "laws/medium.h"

namespace decant {

/// √(σ/ρg), m. Needs `gravity` > 0.
[[nodiscard]] double capillaryLength(const Medium& medium, double gravity);

/// The mean height, m, at which liquid stands in a tube over the flat level outside:
/// 2σ cos θ/ρgR (Jurin 1718). Needs `gravity` > 0.
[[nodiscard]] double jurinHeight(const Medium& medium, double radius, double gravity);

/// The surface in an upright round tube, by shooting on the Young-Laplace equation. Heights are
/// over the flat level outside, in the unit of the lengths given.
class TubeMeniscus {
 public:
  /// `wallAngle` is the surface's slope at the wall: π/2 less the contact angle.
  TubeMeniscus(double radius, double capillaryLength, double wallAngle);
  TubeMeniscus(const Medium& medium, double radius, double gravity);

  /// At a distance from the axis, from 0 to the radius.
  [[nodiscard]] double heightAt(double r) const;

 private:
  static constexpr std::size_t kSteps = 64;

  struct Slope {
    double angle = 0.0;
    double sine = 0.0;
    double cosine = 1.0;
  };

  /// Fills `curve_` outwards from the radius at which the slope is `slopes_.front()`.
  void shootFrom(double start);

  double unit_;    ///< The capillary length, in which `curve_` is measured.
  double radius_;  ///< In that unit.
  double sign_ = 0.0;
  std::array<Slope, 2 * kSteps + 1> slopes_;  ///< At each step's ends and middle.
  std::array<Vec2, kSteps + 1> curve_{};      ///< Radius and height.
};

}  // namespace decant
