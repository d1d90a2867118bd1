#pragma once

#include <vector>

#include "numerics/grid/laplacian.h"

namespace decant {

/// A symmetric V-cycle, to precondition conjugate gradients (Tatebe 1993).
///
/// A coarse cell joins 2 × 2 (× 2) fine ones, and a coarse face has the mean weight of its fine
/// faces. So walls, cut cells and fixed cells reach every level, on a grid of any size.
class Multigrid {
 public:
  /// The fields of one level's equation, A x = b. Sweeps alternate between `x` and `previous`.
  struct Equation {
    const float* b;
    float* x;
    float* previous;
  };

  explicit Multigrid(const Grid& grid);

  /// Makes the coarse levels those of a window with this many cells.
  void confineTo(Cell cells);

  /// Builds the coarse levels. `leaks` is each cell's weight towards cells of fixed pressure.
  void prepare(ThreadPool& threads, const Laplacian& finest, const Field& leaks);

  /// Writes an estimate of x, and returns b · x. The ghosts of `x` and `previous` must be 0.
  double estimate(ThreadPool& threads, const Laplacian& finest, const Equation& equation);

 private:
  struct Level {
    Laplacian matrix;
    Field b;  ///< The right-hand side. During `prepare` it holds the level's leaks instead.
    Field x;
    Field previous;

    [[nodiscard]] Equation equation() {
      return {.b = b.data(), .x = x.data(), .previous = previous.data()};
    }
  };

  std::vector<Level> coarse_;
};

}  // namespace decant
