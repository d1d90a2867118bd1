#pragma once

#include <algorithm>
#include <cmath>

#include "numerics/grid/grid.h"

namespace decant {

/// The weights of Jacobi sweeps on (1 − ν dt ∇²) u = b with Chebyshev acceleration (Golub and Varga
/// 1961). Air or water needs one or two sweeps; the count grows as √(ν dt) / Δx.
class ViscousSweeps {
 public:
  /// `diffusion` is ν dt / Δx².
  ViscousSweeps(const Grid& grid, double diffusion) {
    // The error left in the viscous change, as a share of that change.
    constexpr double kTolerance = 0.01;
    const double spread = 2.0 * grid.dimensions() * diffusion;
    const Cell& cells = grid.cells();
    // However thick the fluid, the walls hold its smoothest wave back by this much.
    const double slowest = 1.0 - 1.0 / square(std::max({cells.x, cells.y, cells.z}) + 1.0);
    radius_ = std::min(spread / (1.0 + spread), slowest);
    const double gain = radius_ / (1.0 + std::sqrt(1.0 - square(radius_)));
    double error = 2.0 * gain;
    while (error > kTolerance) {
      error *= gain;
      ++left_;
    }
  }

  [[nodiscard]] int left() const { return left_; }

  /// Starts a sweep, whose result is the one before last plus this times the way to Jacobi's.
  [[nodiscard]] float next() {
    --left_;
    const double boost = boost_ == 0.0 ? 1.0 : 1.0 / (1.0 - 0.25 * square(radius_) * boost_);
    boost_ = boost_ == 0.0 ? 2.0 : boost;
    return static_cast<float>(boost);
  }

 private:
  double radius_;  ///< The spectral radius of a plain sweep.
  double boost_ = 0.0;
  int left_ = 1;
};

}  // namespace decant
