#pragma once

#include <array>
#include <utility>

#include "solvers/smoke/boundary.h"
#include "solvers/smoke/footprint.h"
#include "solvers/smoke/solid_mask.h"

namespace decant {

/// Fields that any part of a step may overwrite. Memory limits a grid's size, so they are shared.
struct SmokeScratch {
  explicit SmokeScratch(const Grid& grid)
      : components{grid.makeField(), grid.makeField(), grid.makeField()},
        scalar(grid.makeField()),
        upperBound(grid.makeField()),
        footprint(grid) {}

  /// A vector at each node: a new velocity, the curl, or the velocity of an obstacle. All three
  /// exist in 2-D too, since they are also lent to the pressure solver.
  std::array<Field, 3> components;
  Field scalar;         ///< A number at each node, for use while `components` is taken.
  Field upperBound;     ///< The limit on each value of a second-order advection.
  Footprint footprint;  ///< Of the field that is being carried.
};

/// What every part of one step or substep of smoke works with.
struct Substep {
  ThreadPool& threads;
  const Grid& grid;
  const GridFrame& frame;
  const SmokeSettings& settings;
  const Boundary& boundary;
  const FaceField& weights;  ///< 1 on faces that gas may cross, and 0 on the others.
  const CellFlags& solids;
  const Clearance& clearance;
  Gas& gas;
  SmokeScratch& scratch;
  double dt;

  /// The cells crossed at 1 m/s.
  [[nodiscard]] float courant() const { return static_cast<float>(dt / frame.cellSize); }
  /// ν dt / Δx².
  [[nodiscard]] double diffusion() const {
    return settings.kinematicViscosity * dt / square(frame.cellSize);
  }

  /// Sets what the walls decide of a field that has just been computed.
  void complete(int axis, float* field) const {
    if (axis != kCentered) boundary.imposeFlow(axis, field);
    boundary.extend(axis, field, gas.velocity);
  }
};

/// The flow past the nodes of one field, in cells a step.
class Transport {
 public:
  /// The field is the velocity along `axis`, or is `kCentered`.
  Transport(const Substep& step, int axis, float direction = 1.0F)
      : velocity_(dataOf(std::as_const(step.gas.velocity))),
        strides_(step.grid.strides()),
        back_(axis == kCentered ? 0 : strides_[axis]),
        halfCourant_(0.5F * direction * step.courant()) {}

  /// Through the low side of the cell-sized box round a node.
  [[nodiscard]] Float4 low(int along, Index i) const { return halfCourant_ * pair(along, i); }
  [[nodiscard]] Float4 high(int along, Index i) const { return low(along, i + strides_[along]); }
  /// At the node itself. `Axis` must be the field's, and lets the compiler share reads.
  template <int Axis>
  [[nodiscard]] Float4 atNode(int along, Index i) const {
    const float* u = velocity_[along] + i;
    const auto across = [&](const float* at) { return fourAt(at, 0) + fourAt(at, next(along)); };
    if constexpr (Axis == kCentered) {
      return halfCourant_ * across(u);
    } else {
      if (along == Axis) return (2.0F * halfCourant_) * fourAt(u, 0);
      return (0.5F * halfCourant_) * (across(u) + across(u - next(Axis)));
    }
  }

 private:
  [[nodiscard]] Index next(int along) const { return along == 0 ? 1 : strides_[along]; }
  [[nodiscard]] Float4 pair(int along, Index i) const {
    return fourAt(velocity_[along], i) + fourAt(velocity_[along], i - back_);
  }

  std::array<const float*, 3> velocity_;
  std::array<Index, 3> strides_;
  Index back_;
  float halfCourant_;
};

}  // namespace decant
