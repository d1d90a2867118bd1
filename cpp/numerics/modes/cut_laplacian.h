#pragma once

#include <array>
#include <span>

#include "numerics/modes/band_matrix.h"
#include "numerics/modes/mode_shapes.h"
#include "numerics/modes/section_rule.h"
#include "numerics/modes/symmetric_eigen.h"

namespace decant {

/// The lowest eigenfunctions of a cut's Laplacian, with no flow through its outline.
///
/// The splines of a grid that covers the cut are integrated over the cut alone (the finite cell
/// method; Parvizian, Düster and Rank 2007), so dents and holes need no meshing and each function
/// carries on smoothly outside. The eigenproblem is solved by Lanczos iteration on the shifted
/// inverse, from four vectors at once (Ruhe 1979) so that both of a symmetric pair are found.
class CutLaplacian {
 public:
  CutLaplacian();

  /// Fills the nodes of `shapes`, whose grid is set. False if the cut is degenerate.
  [[nodiscard]] bool solve(std::span<const WeightedPoint> cut, ModeShapes& shapes,
                           PerMode& wavenumbers);

  /// Projects functions onto the Krylov space of the last solve. The results have a mean of zero
  /// over the cut, and stay bounded outside it.
  void project(ModeShapes& shapes) const;

 private:
  using NodeVector = std::array<double, SplineGrid::kMostNodes>;
  using Block = std::array<NodeVector, kLaneCount>;

  /// A vector of the Krylov space, and its product with the mass matrix.
  struct Direction {
    NodeVector vector;
    NodeVector weighed;
  };

  void assemble(std::span<const WeightedPoint> cut, const SplineGrid& grid);
  void start(const SplineGrid& grid);
  void applyInverse(Block& block) const;
  /// Takes from `vector` its parts along the first `count` directions, and adds them to `parts`.
  void orthogonalize(NodeVector& vector, std::size_t count, DenseVector& parts) const;
  void accept(const NodeVector& vector, std::size_t index);

  BandMatrix shifted_;
  BandMatrix mass_;
  Diagonals massDiagonals_;
  Direction constant_{};
  std::array<Direction, kDenseSize> directions_{};
  DenseMatrix reduced_{};
};

}  // namespace decant
