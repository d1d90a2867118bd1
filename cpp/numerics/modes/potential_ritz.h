#pragma once

#include <array>
#include <span>
#include <vector>

#include "numerics/modes/band_matrix.h"
#include "numerics/modes/mode_shapes.h"
#include "numerics/modes/section_rule.h"
#include "numerics/modes/symmetric_eigen.h"

namespace decant {

/// The sloshing potentials of a body of liquid, by the Rayleigh-Ritz method: those for which
/// κ = ∫|∇φ|² dV / ∫φ² dA is stationary. Walls need no treatment.
///
/// The trial functions are the cut's own eigenfunctions, fading with depth as they would between
/// upright walls, where they are exact; and harmonic functions, which make up for walls that
/// slope or overhang. Lengths are in the units of the cut's frame.
class PotentialRitz {
 public:
  struct Result {
    double kappa = 0.0;
    Vec3 turn{0.0};  ///< ∫r × ∇φ dV, for ∫φ² dA = 1, in the frame's axes.
  };

  PotentialRitz();

  /// Starts afresh, for liquid whose greatest depth is `depth`.
  void begin(const ModeShapes& cutModes, const PerMode& wavenumbers, double depth);
  void addSurface(std::span<const WeightedPoint> surface);
  void addSlice(std::span<const WeightedPoint> slice, double depth, double thickness);
  /// Gives the potentials at the surface, lowest κ first. False if the liquid is degenerate.
  [[nodiscard]] bool solve(ModeShapes& shapes, std::array<Result, kModeCount>& results);

 private:
  using PerTrial = std::array<float, kDenseSize>;

  [[nodiscard]] PerTrial surfaceValuesAt(const Vec2& point) const;
  /// Adds the products of each two columns of `rows_`.
  void addProductsTo(DenseMatrix& sums) const;
  void combine(const std::array<PerMode, kDenseSize>& weights, ModeShapes& shapes) const;

  ModeShapes cutModes_;
  PerMode wavenumbers_{};
  double depth_ = 0.0;
  float lift_ = 0.0F;  ///< Of the surface over the polynomials' origin.
  std::vector<PerTrial> rows_;
  DenseMatrix energy_{};
  DenseMatrix mass_{};
  std::array<PerTrial, 3> turns_{};
  BandMatrix factor_;
};

}  // namespace decant
