#include "solvers/smoke/advection.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "solvers/smoke/tracer.h"

namespace decant {
namespace {

// Less than this is dropped, before it becomes a denormal, which is slow.
constexpr float kTrace = 1e-15F;

/// The fields of one advection.
struct Passes {
  int axis;
  const float* from;
  float* rough;  ///< The first-order result.
  float* least;  ///< The lower bound on the corrected result, which is then written over it.
  float* greatest;
};

/// Holds a node at a value that was found another way.
void pin(const Passes& passes, Index i, float value) {
  passes.rough[i] = passes.least[i] = passes.greatest[i] = value;
}

/// Redoes the paths from the cells' centres that come near a solid.
[[gnu::noinline]] void retraceNearSolids(const Substep& step, const Passes& passes,
                                         const auto& batch) {
  const Row& part = batch.part;
  const auto* paths = batch.groups.data();
  for (Index first = part.first; first < part.end; first += Grid::kGroup, ++paths) {
    const auto& shift = paths->shift;
    Float4 length;
    for (const Float4& along : shift) length = max(length, abs(along));
    unsigned near = Float4::bitsOf(step.clearance.fourAt(first) <= length);
    for (; near != 0; near &= near - 1) {
      const int lane = std::countr_zero(near);
      const Index i = first + lane;
      if (i >= part.end) return;
      const Vec3f path{shift[0][lane], shift[1][lane],
                       shift.size() == 3 ? shift.back()[lane] : 0.0F};
      const Cell cell = part.start + Cell{i - part.first, 0, 0};
      pin(passes, i, sampleAmongSolids(step.grid, step.solids, passes.from, cell, path));
    }
  }
}

/// The faces of solids keep their velocity.
[[gnu::noinline]] void pinShutFaces(const Substep& step, const Passes& passes, const Row& part) {
  const float* weights = step.weights[passes.axis].data();
  for (Index first = part.first; first < part.end; first += Grid::kGroup) {
    unsigned shut = Float4::bitsOf(equal(fourAt(weights, first), 0.0F));
    for (; shut != 0; shut &= shut - 1) {
      const Index i = first + std::countr_zero(shut);
      pin(passes, i, passes.from[i]);
    }
  }
}

/// Calls `work(batch)` for all the paths of a field, which go with the flow or against it.
template <int Dimensions>
void forEachBatch(const Substep& step, int axis, float direction, const auto& work) {
  const Tracer<Dimensions> tracer(step, axis, direction);
  step.grid.forEachRow(step.threads, step.grid.interior(), [&](const Row& row) {
    tracer.forEachBatch(axis == kCentered ? step.scratch.footprint.clip(row) : row, work);
  });
}

template <int Dimensions>
void traceBack(const Substep& step, const Passes& passes) {
  forEachBatch<Dimensions>(step, passes.axis, -1.0F, [&](const auto& batch) {
    const Passes p = passes;
    const auto strides = step.grid.strides();
    const auto* paths = batch.groups.data();
    for (Index i = batch.part.first, end = batch.part.end; i < end; i += Grid::kGroup, ++paths) {
      const CornerLanes<Dimensions> corners(p.from + i, strides, paths->ends);
      corners.interpolate().store(p.rough + i);
      corners.least().store(p.least + i);
      corners.greatest().store(p.greatest + i);
    }
    if (!Float4::any(step.clearance.leastIn(step.grid.numberOf(batch.part)) <= batch.longest))
      return;
    p.axis == kCentered ? retraceNearSolids(step, passes, batch)
                        : pinShutFaces(step, passes, batch.part);
  });
}

/// MacCormack's correction. Advecting the first-order result back again doubles its error, so half
/// the difference from the start is that error.
template <int Dimensions>
void correct(const Substep& step, const Passes& passes) {
  forEachBatch<Dimensions>(step, passes.axis, 1.0F, [&, half = Float4(0.5F)](const auto& batch) {
    const Passes p = passes;
    const auto strides = step.grid.strides();
    const auto* paths = batch.groups.data();
    for (Index i = batch.part.first, end = batch.part.end; i < end; i += Grid::kGroup, ++paths) {
      const CornerLanes<Dimensions> returned(p.rough + i, strides, paths->ends);
      const Float4 corrected =
          fourAt(p.rough, i) + half * (fourAt(p.from, i) - returned.interpolate());
      min(fourAt(p.greatest, i), max(fourAt(p.least, i), corrected)).store(p.least + i);
    }
  });
}

/// Leaves the result in `to`, but for what the walls decide. A field that is `kCentered` is
/// advected only within the footprint.
[[gnu::noinline]] void advect(const Substep& step, int axis, const Field& from, Field& to) {
  Passes passes{.axis = axis,
                .from = from.data(),
                .rough = step.scratch.scalar.data(),
                .least = to.data(),
                .greatest = step.scratch.upperBound.data()};
  const bool corrects = step.settings.advectionOrder == 2;
  if (!corrects) std::swap(passes.rough, passes.least);
  if (corrects && axis == kCentered) std::ranges::fill(step.scratch.scalar, 0.0F);
  step.grid.withDimensions([&]<int Dimensions> {
    traceBack<Dimensions>(step, passes);
    if (!corrects) return;
    step.complete(axis, passes.rough);
    correct<Dimensions>(step, passes);
  });
}

}  // namespace

void advectCarried(const Substep& step, Carried& carried, double rate, const Vec3& topSpeeds) {
  if (carried.peak == 0.0F) return;
  step.complete(kCentered, carried.values.data());
  Footprint& footprint = step.scratch.footprint;
  footprint.measure(step.threads, carried.values.data(), topSpeeds * double{step.courant()});
  Field& advected = step.scratch.components.front();
  advect(step, kCentered, carried.values, advected);
  const auto decay = [kept = static_cast<float>(std::exp(-rate * step.dt)), from = advected.data(),
                      to = carried.values.data(), trace = Float4(kTrace)](Index i) {
    const Float4 faded = kept * fourAt(from, i);
    const Float4 value = select(abs(faded) < trace, Float4(), faded);
    value.store(to + i);
    return abs(value);
  };
  carried.peak = step.grid.maxOfGroups(step.threads, decay,
                                       [&](const Row& row) { return footprint.clip(row); });
}

void advectVelocity(const Substep& step) {
  for (int axis = 0; axis < step.grid.dimensions(); ++axis) {
    advect(step, axis, step.gas.velocity[axis], step.scratch.components[axis]);
  }
}

}  // namespace decant
