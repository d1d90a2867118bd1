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
  /// The fields of one level's equation, A x = b.
  struct Equation {
    const float* b;
    float* x;
    float* spare;
  };

  explicit Multigrid(const Grid& grid);

  /// Makes the coarse levels those of a window with this many cells.
  void confineTo(Cell cells);

  /// Builds the coarse levels. `leaks` is each cell's weight towards cells of fixed pressure.
  void prepare(ThreadPool& threads, const Laplacian& finest, const Field& leaks);

  /// Writes an estimate of x. The ghosts of `x` and `spare` must be 0.
  void estimate(ThreadPool& threads, const Laplacian& finest, const Equation& equation);

 private:
  struct Level {
    Laplacian matrix;
    Field b;  ///< The level's leaks, while it is prepared.
    Field x;
    Field spare;

    [[nodiscard]] Equation equation() {
      return {.b = b.data(), .x = x.data(), .spare = spare.data()};
    }
  };

  std::vector<Level> coarse_;
};

}  // namespace decant
