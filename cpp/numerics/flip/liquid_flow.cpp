#include "numerics/flip/liquid_flow.h"

#include <algorithm>
#include <span>
#include <utility>

#include "numerics/flip/nodes.h"
#include "numerics/grid/viscous_sweeps.h"

namespace decant {
namespace {

constexpr float kParticleShare = 1.0F / kParticlesInCell;
// A cell is solved for only if its centre is some way under the surface, which bounds the matrix's
// weights. The surface may then lie beyond the centre of the next cell. It is taken to be at most
// `kFarthestSurface` cells away.
constexpr float kSolvedFill = kHalfFull + 0.03F;
constexpr float kFarthestSurface = 8.0F;
constexpr int kMostIterations = 40;
// Crowding is solved for only roughly, since the next substep deals with what is left.
constexpr PressureSolver::Limits kCrowdingLimits{
    .tolerance = 0.3, .mostIterations = 2, .startsFromZero = true};
constexpr float kCrowdingRelieved = 0.6F;
constexpr float kMostShift = 0.5F;
// A face inside a solid takes the solid's velocity if the solid's normal is within 25° of the
// face's axis. On other faces the liquid slips.
constexpr float kFacingCosine = 0.9F;

/// In a field that is to be extended, exactly 0 marks a node where nothing is known, which saves a
/// second field of flags. This turns a known value of 0 into a negligible one.
Float4 asKnown(const Float4& value) { return select(equal(value, 0.0F), 1e-12F, value); }

/// How far under a flat surface a centre with this fill is: the inverse of the weights' integral.
Float4 depthOf(const Float4& fill) {
  const Float4 excess = min(fill, 1.0F) - kHalfFull;
  const Float4 depth = 1.0F - sqrt(1.0F - 2.0F * abs(excess));
  return select(excess > 0.0F, depth, -depth);
}

/// The solids as the faces across one axis meet them.
class FaceSolids {
 public:
  FaceSolids(const Grid& grid, const SolidField& solids, int axis)
      : open_(solids.open[axis].data()),
        gap_(solids.gap.data()),
        motion_(solids.motion[axis].data()),
        normal_(solids.normal[axis].data()),
        back_(grid.strides()[axis]) {}

  [[nodiscard]] Float4 open(Index i) const { return fourAt(open_, i); }
  [[nodiscard]] Float4 velocity(Index i) const { return ofNearer(motion_, i); }
  [[nodiscard]] Float4 normal(Index i) const { return ofNearer(normal_, i); }

 private:
  [[nodiscard]] Float4 ofNearer(const float* field, Index i) const {
    return select(fourAt(gap_, i) < fourAt(gap_, i - back_), fourAt(field, i),
                  fourAt(field, i - back_));
  }

  const float* open_;
  const float* gap_;
  const float* motion_;
  const float* normal_;
  Index back_;
};

}  // namespace

[[gnu::cold]] LiquidFlow::LiquidFlow(const Grid& grid, const SolidField& solids, Lattices& lattices)
    : whole_(grid),
      grid_(grid),
      filled_(grid.interior()),
      solids_(solids),
      storage_(lattices),
      lattices_(lattices.lanes()),
      solver_(grid),
      velocity_(makeNodeFields(grid)),
      crowding_(grid.makeField()),
      sources_(makeNodeField(grid)),
      isAir_(grid.size()) {
  scratch_.fill(makeNodeField(grid));
  solver_.weights() = velocity_;
}

void LiquidFlow::measure(ThreadPool& threads, LiquidCells& cells) {
  const auto work = [lattices = lattices_, strides = grid_.strides(), rooms = solids_.room.data(),
                     gap = solids_.gap.data(), fills = cells.fill.data(),
                     pressure = cells.pressure.data(), isAir = isAir_.data()](Index i) {
    const auto massAt = [&](Index at) { return lattices.load(LatticeLanes::kCenters, at).second; };
    const auto roomAt = [&](Index at) { return fourAt(rooms, at); };
    Float4 mass = massAt(i);
    Float4 room = roomAt(i);
    const auto hasRoom = room > 0.0F;
    // A cell with little room holds too few particles to judge by, so its neighbours count too.
    const Float4 pooled = max(1.0F - 1.5F * room, 0.0F);
    if (Float4::bitsOf(hasRoom & (pooled > 0.0F)) != 0) {
      mass += pooled * sumAround(i, strides, massAt);
      room += pooled * sumAround(i, strides, roomAt);
    }
    const Float4 fill = select(hasRoom, kParticleShare * mass / room, 0.0F);
    fill.store(fills + i);
    const auto isLiquid = (fill > kSolvedFill) & (fourAt(gap, i) >= SolidField::kBuried);
    select(isLiquid, fourAt(pressure, i), 0.0F).store(pressure + i);
    for (Index lane = 0; lane < Grid::kGroup; ++lane) isAir[i + lane] = isLiquid[lane] != 0 ? 0 : 1;
  };
  // Cells beside those with mass may pool some of it, and those that were filled must be emptied.
  CellRange range =
      std::exchange(filled_, whole_.widen(storage_.written()).within(whole_.interior()));
  range.include(filled_);
  range.low.x -= range.low.x % int{Grid::kGroup};
  whole_.forEachRow(threads, range, [work](const Row& row) {
    for (Index i = row.first; i < row.end; i += Grid::kGroup) work(i);
  });
}

void LiquidFlow::solve(const FlipSubstep& step, const CellRange& occupied, LiquidCells& cells) {
  confineTo(occupied);
  storage_.noteWritten(window_);
  ThreadPool& threads = step.threads;
  for (int axis = 0; axis < 3; ++axis) findVelocity(threads, axis);
  weighFaces(threads, cells.fill);

  solver_.prepare(threads, isAir_, scratch_);
  findInflow(step, sources_);
  solver_.solve(threads, cells.pressure, sources_, scratch_,
                {.tolerance = step.tolerance, .mostIterations = kMostIterations});
  if (step.suction < 1.0F) {
    grid_.forEachGroup(threads, [p = cells.pressure.data(), suction = step.suction](Index i) {
      max(fourAt(p, i), fourAt(p, i) * suction).store(p + i);
    });
  }
  findCrowding(threads, cells.fill, sources_);
  solver_.solve(threads, crowding_, sources_, scratch_, kCrowdingLimits);

  // Each solution is known only in the liquid, and is extended into the air for the particles at
  // the surface. It is the change in velocity that is extended, so they keep their own motion.
  auto& [inLiquid, extendedOnce, extendedTwice] = scratch_;
  for (int axis = 0; axis < 3; ++axis) {
    findFall(threads, axis, cells.pressure, step.dt, inLiquid);
    if (step.diffusion() > 0.0F) diffuse(step, axis, inLiquid, {&extendedOnce, &extendedTwice});
    extend(threads, inLiquid, extendedOnce);
    extend(threads, extendedOnce, extendedTwice);
    const Field& push = extendedTwice;

    findFall(threads, axis, crowding_, 1.0F, inLiquid);
    extend(threads, inLiquid, extendedOnce);
    const Field& shift = extendedOnce;
    publish(step, axis, push, shift);
  }
  grid_.forEachGroup(threads, [lattices = lattices_, fill = cells.fill.data(),
                               clearance = solids_.clearance.data()](Index i) {
    lattices.store(LatticeLanes::kCenters, i,
                   {.first = fourAt(fill, i), .second = fourAt(clearance, i)});
  });
}

void LiquidFlow::confineTo(const CellRange& occupied) {
  // Particles fill cells one further than their own, and those need air beside them.
  constexpr int kMargin = 2;
  constexpr int kRounding = kLaneCount;
  const CellRange window = whole_.interior().within(
      {.low = (occupied.low - kMargin) / kRounding * kRounding,
       .high = (occupied.high + kMargin + kRounding - 1) / kRounding * kRounding});
  if (window == window_) return;
  window_ = window;
  grid_ = whole_.window(window);
  solver_.confineTo(grid_);
  for (Field& field : velocity_) std::ranges::fill(field, 0.0F);
  for (Field& field : scratch_) std::ranges::fill(field, 0.0F);
  std::ranges::fill(sources_, 0.0F);
  std::ranges::fill(crowding_, 0.0F);
}

void LiquidFlow::findVelocity(ThreadPool& threads, int axis) {
  Field& nearParticles = scratch_.front();
  forEachNodeGroup(threads, grid_,
                   [lattices = lattices_, axis, to = nearParticles.data()](Index i) {
                     const auto [momentum, mass] = lattices.load(axis, i);
                     select(mass > 1e-6F, asKnown(momentum / mass), 0.0F).store(to + i);
                   });
  extend(threads, nearParticles, velocity_[axis]);
}

void LiquidFlow::weighFaces(ThreadPool& threads, const Field& fill) {
  for (int axis = 0; axis < 3; ++axis) {
    const auto work = [fills = fill.data(), back = grid_.strides()[axis],
                       open = solids_.open[axis].data(),
                       to = solver_.weights()[axis].data()](Index i) {
      const Float4 most = max(fourAt(fills, i), fourAt(fills, i - back));
      const Float4 least = min(fourAt(fills, i), fourAt(fills, i - back));
      Float4 weight = select(most > kSolvedFill, fourAt(open, i), 0.0F);
      if (const auto isCut = (weight > 0.0F) & (least <= kSolvedFill); Float4::bitsOf(isCut) != 0) {
        const Float4 steepness =
            max(1.0F - depthOf(least) / depthOf(most), 1.0F / kFarthestSurface);
        weight = select(isCut, weight * steepness, weight);
      }
      weight.store(to + i);
    };
    forEachNodeGroup(threads, grid_, work);
  }
}

void LiquidFlow::findInflow(const FlipSubstep& step, Field& sources) const {
  for (int axis = 0; axis < 3; ++axis) {
    const auto work = [solids = FaceSolids(grid_, solids_, axis), u = velocity_[axis].data(),
                       next = grid_.strides()[axis], fall = step.fall[axis], rate = 1.0F / step.dt,
                       isFirst = axis == 0, to = sources.data()](Index i) {
      const auto fluxAt = [&](Index at) {
        const Float4 open = solids.open(at);
        const Float4 flux = open * (fourAt(u, at) + fall);
        return Float4::bitsOf(open < 1.0F) == 0 ? flux : flux + (1.0F - open) * solids.velocity(at);
      };
      ((isFirst ? 0.0F : fourAt(to, i)) + rate * (fluxAt(i) - fluxAt(i + next))).store(to + i);
    };
    grid_.forEachGroup(step.threads, work);
  }
}

void LiquidFlow::findCrowding(ThreadPool& threads, const Field& fill, Field& sources) {
  const auto work = [lattices = lattices_, strides = grid_.strides(), fills = fill.data(),
                     room = solids_.room.data(), open = dataOf(solids_.open), to = sources.data(),
                     guess = crowding_.data()](Index i) {
    Float4 excess;
    if (Float4::bitsOf(fourAt(fills, i) > kSolvedFill) != 0) {
      Float4 emptiest = 1.0F;
      for (int axis = 0; axis < 3; ++axis) {
        const auto include = [&](Index face, Index cell) {
          emptiest =
              select(fourAt(open[axis], face) > 0.0F, min(emptiest, fourAt(fills, cell)), emptiest);
        };
        include(i, i - strides[axis]);
        include(i + strides[axis], i + strides[axis]);
      }
      excess = kParticleShare * lattices.load(LatticeLanes::kCenters, i).second - fourAt(room, i);
      // A cell at the surface is meant to be partly empty, so only cells deeper down draw particles
      // in.
      excess = clamp(excess, select(emptiest > kSolvedFill, Float4(-1.0F), 0.0F), 1.0F);
    }
    (kCrowdingRelieved * excess).store(to + i);
    Float4().store(guess + i);
  };
  grid_.forEachGroup(threads, work);
}

/// `scale` times how much a solution falls across each face that was solved for.
void LiquidFlow::findFall(ThreadPool& threads, int axis, const Field& potential, float scale,
                          Field& fall) const {
  const auto work = [p = potential.data(), back = grid_.strides()[axis], scale,
                     weights = solver_.weights()[axis].data(), open = solids_.open[axis].data(),
                     to = fall.data()](Index i) {
    const Float4 weight = fourAt(weights, i);
    const auto isSolved = weight > 0.0F;
    if (Float4::bitsOf(isSolved) == 0) {
      Float4().store(to + i);
      return;
    }
    const Float4 drop = scale * (fourAt(p, i - back) - fourAt(p, i)) * weight / fourAt(open, i);
    select(isSolved, asKnown(drop), 0.0F).store(to + i);
  };
  forEachNodeGroup(threads, grid_, work);
}

/// Adds viscosity to `push`, the change in velocity along an axis. The sweeps alternate between the
/// two `iterates`.
///
/// Liquid sticks to solids, and air does not drag it. Viscosity comes after the pressure, so that
/// liquid at rest has nothing to diffuse.
void LiquidFlow::diffuse(const FlipSubstep& step, int axis, Field& push,
                         const std::array<Field*, 2>& iterates) {
  const auto fallen = [u = velocity_[axis].data(), fall = step.fall[axis]](Index i) {
    return fourAt(u, i) + fall;
  };
  // How strongly a face holds its neighbours: 1 in liquid, 0 in air, and 2 for a wall, which is
  // half a cell away.
  const auto tieAt = [weights = solver_.weights()[axis].data(),
                      open = solids_.open[axis].data()](Index i) {
    return select(fourAt(open, i) > 0.0F, select(fourAt(weights, i) > 0.0F, Float4(1.0F), 0.0F),
                  2.0F);
  };
  float* b = push.data();
  forEachNodeGroup(step.threads, grid_, [=, solids = FaceSolids(grid_, solids_, axis)](Index i) {
    select(equal(tieAt(i), 1.0F), fallen(i) + fourAt(b, i), solids.velocity(i)).store(b + i);
  });

  const float* latest = b;
  const float* earlier = b;
  for (ViscousSweeps sweeps(grid_, step.diffusion()); sweeps.left() > 0;) {
    const float boost = sweeps.next();
    float* next = iterates[sweeps.left() % 2]->data();
    const auto relax = [=, strides = grid_.strides(), diffusion = step.diffusion()](Index i) {
      Float4 value = fourAt(b, i);
      if (const auto isFree = equal(tieAt(i), 1.0F); Float4::bitsOf(isFree) != 0) {
        Float4 ties;
        Float4 pull;
        for (int side = 0; side < 6; ++side) {
          const Index at = side % 2 == 0 ? i - strides[side / 2] : i + strides[side / 2];
          const Float4 tie = min(tieAt(at), side / 2 == axis ? 1.0F : 2.0F);
          ties += tie;
          pull += tie * fourAt(latest, at);
        }
        const Float4 jacobi = (value + diffusion * pull) / (1.0F + diffusion * ties);
        value = select(isFree, fourAt(earlier, i) + boost * (jacobi - fourAt(earlier, i)), value);
      }
      value.store(next + i);
    };
    forEachNodeGroup(step.threads, grid_, relax);
    earlier = std::exchange(latest, next);
  }
  forEachNodeGroup(step.threads, grid_, [=](Index i) {
    select(equal(tieAt(i), 1.0F), asKnown(fourAt(latest, i) - fallen(i)), 0.0F).store(b + i);
  });
}

void LiquidFlow::publish(const FlipSubstep& step, int axis, const Field& push, const Field& shift) {
  const auto work = [lattices = lattices_, axis, solids = FaceSolids(grid_, solids_, axis),
                     u = velocity_[axis].data(), pushes = push.data(), shifts = shift.data(),
                     fall = step.fall[axis], dt = step.dt, kept = step.kept](Index i) {
    Float4 velocity = fourAt(u, i) + fall + fourAt(pushes, i);
    Float4 shifted = clamp(fourAt(shifts, i), -kMostShift, kMostShift);
    if (const auto isShut = equal(solids.open(i), 0.0F); Float4::bitsOf(isShut) != 0) {
      const auto isCarried = isShut & (abs(solids.normal(i)) > kFacingCosine);
      velocity = select(isCarried, solids.velocity(i), velocity);
      shifted = select(isCarried, 0.0F, shifted);
    }
    lattices.store(axis, i,
                   {.first = velocity * dt + shifted, .second = velocity - kept * fourAt(u, i)});
  };
  forEachNodeGroup(step.threads, grid_, work);
}

/// Gives each node where nothing is known the mean of the neighbours where something is.
[[gnu::noinline]] void LiquidFlow::extend(ThreadPool& threads, const Field& from, Field& to) const {
  const auto work = [values = from.data(), result = to.data(), strides = grid_.strides()](Index i) {
    const auto valueAt = [values](Index at) { return fourAt(values, at); };
    Float4 value = valueAt(i);
    if (const auto isUnknown = equal(value, 0.0F); Float4::bitsOf(isUnknown) != 0) {
      const Float4 sum = sumAround(i, strides, valueAt);
      if (Float4::bitsOf(equal(sum, 0.0F)) != 0xFU) {
        const Float4 count = sumAround(
            i, strides, [&](Index at) { return select(equal(valueAt(at), 0.0F), Float4(), 1.0F); });
        value = select(isUnknown, sum / max(count, 1.0F), value);
      }
    }
    value.store(result + i);
  };
  forEachNodeGroup(threads, grid_, work);
}

}  // namespace decant
