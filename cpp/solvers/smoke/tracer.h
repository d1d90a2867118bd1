#pragma once

#include <algorithm>
#include <array>

#include "numerics/grid/sampling.h"
#include "solvers/smoke/substep.h"

namespace decant {

/// Follows the flow from the nodes of one field for a step, as far as the ghosts.
template <int Dimensions>
class Tracer {
 public:
  /// Paths are found this many groups at a time, and then followed. In one loop, each read would
  /// wait on a long chain of arithmetic.
  static constexpr Index kGroupsInBatch = 32;

  struct Paths {
    PlaceLanes<Dimensions> ends;
    PlaceLanes<Dimensions>::Vector shift;  ///< Only from the cells' centres.
  };

  /// The paths from part of a row.
  struct Batch {
    Row part;
    Float4 longest;  ///< The most of any `shift` along any axis, in cells.
    std::array<Paths, kGroupsInBatch> groups;
  };

  /// `direction` is 1 to go with the flow, and -1 against it.
  Tracer(const Substep& step, int axis, float direction)
      : transport_(step, axis, direction), strides_(step.grid.strides()) {
    constexpr std::array kTraces{&Tracer::trace<kCentered>, &Tracer::trace<0>, &Tracer::trace<1>,
                                 &Tracer::trace<Dimensions - 1>};
    trace_ = kTraces[axis - kCentered];
    for (int along = 0; along < Dimensions; ++along) {
      lowest_[along] = along == axis ? 0.0F : -1.0F;
      highest_[along] = static_cast<float>(step.grid.cells()[along]) - kShortOfEnd;
    }
  }

  /// Calls `work(batch)` for the parts of a row, which must start at a group.
  void forEachBatch(const Row& row, const auto& work) const {
    constexpr Index kSize = kGroupsInBatch * Grid::kGroup;
    thread_local Batch batch;
    for (Index done = 0; done < row.end - row.first; done += kSize) {
      batch.part = {.start = {row.start.x + done, row.start.y, row.start.z},
                    .first = row.first + done,
                    .end = std::min(row.end, row.first + done + kSize)};
      (this->*trace_)(batch);
      work(std::as_const(batch));
    }
  }

 private:
  using Vector = PlaceLanes<Dimensions>::Vector;

  // Keeps the far corner of an interpolation in the field.
  static constexpr float kShortOfEnd = 1.0F / 1024.0F;

  template <int Axis>
  void trace(Batch& batch) const {
    const Transport transport = transport_;
    const auto strides = strides_;
    Vector least;
    Vector most;
    for (int along = 0; along < Dimensions; ++along) {
      const Float4 start = Int4(batch.part.start[along]).template as<float>();
      least[along] = lowest_[along] - start;
      most[along] = highest_[along] - start;
    }
    Float4 x(0.0F, 1.0F, 2.0F, 3.0F);
    Float4 longest;
    Paths* paths = batch.groups.data();
    for (Index i = batch.part.first, end = batch.part.end; i < end; i += Grid::kGroup, ++paths) {
      Vector shift;
      for (int along = 0; along < Dimensions; ++along) {
        const Float4 gone = along == 0 ? x : Float4();
        shift[along] =
            min(most[along] - gone, max(least[along] - gone, transport.atNode<Axis>(along, i)));
        if (Axis == kCentered) longest = max(longest, abs(shift[along]));
      }
      paths->ends = {strides, shift};
      if (Axis == kCentered) paths->shift = shift;
      x += groupWidth_;
    }
    batch.longest = longest;
  }

  Transport transport_;
  std::array<Index, 3> strides_;
  Vector lowest_;
  Vector highest_;
  Float4 groupWidth_ = float{kLaneCount};  ///< V8 would build a constant anew for each group.
  void (Tracer::*trace_)(Batch&) const;
};

}  // namespace decant
