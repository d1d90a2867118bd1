#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "laws/sloshing.h"
#include "numerics/modes/mode_shapes.h"
#include "numerics/modes/section_rule.h"

namespace decant {

/// One way in which a surface can stand and swing. Its shape φ has a mean of 0 and a mean square
/// of 1 over the cut. Vectors are in the vessel's frame, and r is from the cut's centroid.
struct Mode {
  double kappa = 0.0;  ///< ω² over gravity, 1/m.
  WaveConfinement confinement;
  double peak = 0.0;  ///< The greatest |φ|.
  Vec3 tilt{0.0};     ///< The mean of rφ, m: its amplitude in a plane of unit slope.
  Vec3 turn{0.0};     ///< ∫r × ∇φ dV over the cut's area, m: how turning the vessel drives it.
};

/// The lowest modes of the liquid under one plane. It depends on the geometry alone.
struct ModeSet {
  std::size_t count = 0;  ///< 0 if the cut is too small to have any.
  std::array<Mode, kModeCount> modes;
  ModeShapes shapes;
  /// How the amplitudes change for each radian that the pattern turns about the centroid.
  std::array<PerMode, kModeCount> swirl{};

  CutFrame frame;                      ///< At the centroid. Its scale is half the cut's length.
  std::vector<WeightedPoint> samples;  ///< Of the cut; the weights add up to 1.
  double area = 0.0;                   ///< m².
  double depth = 0.0;                  ///< Volume over area, m.
  double radius = 0.0;                 ///< Area over half the perimeter, m.
  double meanSquareArm = 0.0;          ///< The mean of r², m².
  double mostSquareArm = 0.0;

  [[nodiscard]] std::size_t byteCount() const {
    return sizeof(ModeSet) + samples.capacity() * sizeof(WeightedPoint);
  }
};

}  // namespace decant
