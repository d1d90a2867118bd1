#pragma once

#include <array>

#include "numerics/grid/multigrid.h"
#include "numerics/grid/sealed_regions.h"

namespace decant {

/// Solves the pressure equation by conjugate gradients, preconditioned by multigrid. For each cell
/// that is not fixed,
///
///     Σ weight × (its pressure − the neighbour's) over its faces = its source.
///
/// A weight is 1 for an open face, 0 for a wall, the open share of a cut face, or that over θ where
/// a free surface lies θ of the way to a fixed cell. Ghost cells are fixed. A cell whose faces are
/// all walls takes no part. A sealed region has a mean pressure of 0, and if its sources do not sum
/// to zero the excess is ignored evenly.
class PressureSolver {
 public:
  /// Fields on the solver's grid that it may overwrite. They are borrowed, to save memory.
  using Scratch = std::array<Field, 3>;

  struct Limits {
    double tolerance = 0.01;  ///< Of the residual's 2-norm over the sources'.
    int mostIterations = 60;
    bool startsFromZero = false;  ///< The pressure that is given is 0 everywhere.
  };

  struct Outcome {
    int iterations = 0;
    double sources = 0.0;   ///< Their 2-norm.
    double residual = 0.0;  ///< Likewise.
  };

  explicit PressureSolver(const Grid& grid) : matrix_(grid), multigrid_(grid) {}

  /// From now on it solves in this window on its grid alone. The weights are cleared.
  void confineTo(const Grid& window) {
    matrix_.moveTo(window);
    multigrid_.confineTo(window.cells());
  }

  /// All 0 at first. Write only `Grid::faces`, and then call `prepare`.
  [[nodiscard]] FaceField& weights() { return matrix_.weights; }
  [[nodiscard]] const FaceField& weights() const { return matrix_.weights; }

  /// Takes in the weights. `isFixed` marks the cells that keep the pressure that `solve` is given,
  /// and may be empty.
  void prepare(ThreadPool& threads, const CellFlags& isFixed, Scratch& scratch);

  /// Improves `pressure`, which may be the last step's, and overwrites `sources`.
  Outcome solve(ThreadPool& threads, Field& pressure, Field& sources, Scratch& scratch,
                const Limits& limits);

  /// Writes the net flow into each cell that is solved for, as a speed, and returns its 2-norm.
  double measureInflow(ThreadPool& threads, const FaceField& velocity, Field& inflow) const;

  /// Takes the rise in pressure across each face that is not a wall from its velocity. With weights
  /// of 0 and 1, and the inflow as the source, that leaves no divergence.
  void subtractGradient(ThreadPool& threads, const Field& pressure, FaceField& velocity) const;

 private:
  double findResidual(ThreadPool& threads, const Field& pressure, const Field& sources,
                      Field& residual) const;
  double multiply(ThreadPool& threads, const Field& x, Field& product) const;
  double copyUnknowns(ThreadPool& threads, const Field& from, Field& to) const;
  void keepFixedCells(ThreadPool& threads, Field& pressure) const;

  Laplacian matrix_;
  Multigrid multigrid_;
  SealedRegions sealed_;
};

}  // namespace decant
