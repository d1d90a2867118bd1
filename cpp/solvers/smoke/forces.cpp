#include "solvers/smoke/forces.h"

#include <algorithm>
#include <cmath>

#include "base/vector_lanes.h"

namespace decant {
namespace {

// Confinement adds this share of a vortex's speed in a step at most. A step can lose only a fixed
// share to interpolation, however long it is, so more would grow without bound.
constexpr double kMostConfinement = 0.2;
// Speeds are clamped to this, so that no input can overflow a float. m/s.
constexpr float kSpeedLimit = 1e6F;

/// Writes Δx times the curl at each cell's centre to `scratch.components`, and its size to
/// `scratch.scalar`. In 2-D it lies along z.
template <int Dimensions>
void findCurl(const Substep& step) {
  const auto work = [u = dataOf(step.gas.velocity), strides = step.grid.strides(),
                     x = step.scratch.components[0].data(), y = step.scratch.components[1].data(),
                     z = step.scratch.components[2].data(),
                     size = step.scratch.scalar.data()](Index i) {
    const auto slope = [&](int of, int along) {
      const auto next = [&](int axis) { return axis == 0 ? 1 : strides[axis]; };
      const auto pair = [&](const float* at) { return fourAt(at, 0) + fourAt(at, next(of)); };
      return pair(u[of] + i + next(along)) - pair(u[of] + i - next(along));
    };
    const auto turn = [&](int from, int to) { return 0.25F * (slope(to, from) - slope(from, to)); };
    const Vec3x4 curl{.x = Dimensions == 3 ? turn(1, 2) : 0.0F,
                      .y = Dimensions == 3 ? turn(2, 0) : 0.0F,
                      .z = turn(0, 1)};
    if constexpr (Dimensions == 3) {
      curl.x.store(x + i);
      curl.y.store(y + i);
    }
    curl.z.store(z + i);
    (Dimensions == 3 ? sqrt(dot(curl, curl)) : abs(curl.z)).store(size + i);
  };
  step.grid.forEachGroup(step.threads, work);
  step.boundary.extend(kCentered, step.scratch.scalar.data(), step.gas.velocity);
}

/// Replaces the curl ω with N × ω, where N points to where |ω| is greater.
template <int Dimensions>
void turnAboutCores(const Substep& step) {
  const auto work = [strides = step.grid.strides(), x = step.scratch.components[0].data(),
                     y = step.scratch.components[1].data(), z = step.scratch.components[2].data(),
                     size = step.scratch.scalar.data()](Index i) {
    const auto slope = [&](int along) {
      return fourAt(size, i + strides[along]) - fourAt(size, i - strides[along]);
    };
    constexpr bool kIs3d = Dimensions == 3;
    const Vec3x4 rise{.x = slope(0), .y = slope(1), .z = kIs3d ? slope(2) : 0.0F};
    const Vec3x4 curl{
        .x = kIs3d ? fourAt(x, i) : 0.0F, .y = kIs3d ? fourAt(y, i) : 0.0F, .z = fourAt(z, i)};
    const Vec3x4 push = cross(normalize(rise), curl);
    push.x.store(x + i);
    push.y.store(y + i);
    if constexpr (Dimensions == 3) push.z.store(z + i);
  };
  step.grid.forEachGroup(step.threads, work);
}

/// How much of a cell-sized box at a point a source covers, from 0 to 1.
[[gnu::noinline]] float coverage(const GridFrame& frame, const Sphere& ball, const Vec3& point) {
  const double depth = ball.radius - glm::length(frame.flatten(point - ball.center));
  return static_cast<float>(std::clamp(depth / frame.cellSize + 0.5, 0.0, 1.0));
}

/// Raises a carried field to `value` in a ball, or lowers it to a value that is negative.
[[gnu::noinline]] void hold(const Substep& step, const Sphere& ball, const CellRange& cells,
                            double value, Carried& carried) {
  if (value == 0.0) return;
  const auto held = static_cast<float>(value);
  carried.peak = std::max(carried.peak, std::abs(held));
  step.grid.forEachCell(step.threads, cells, [&](const Cell& cell, Index i) {
    const float wanted = held * coverage(step.frame, ball, step.frame.centerOf(cell));
    float& now = carried.values[i];
    if (wanted != 0.0F && !isSolid(step.solids[i]) && (wanted > now) == (held > 0.0F)) now = wanted;
  });
}

void push(const Substep& step, const Sphere& ball, const CellRange& cells,
          const SmokeSource& source, int axis) {
  const auto kick = static_cast<float>(source.acceleration[axis] * step.dt);
  if (!source.blows && kick == 0.0F) return;
  Sphere fromCenters = ball;
  fromCenters.center[axis] += 0.5 * step.frame.cellSize;
  step.grid.forEachCell(step.threads, cells, [&](const Cell& cell, Index i) {
    const float share =
        step.weights[axis][i] * coverage(step.frame, fromCenters, step.frame.centerOf(cell));
    float& u = step.gas.velocity[axis][i];
    u += share * (source.blows ? static_cast<float>(source.velocity[axis]) - u + kick : kick);
  });
}

}  // namespace

void applyForces(const Substep& step, const Vec3& gravity) {
  const SmokeSettings& settings = step.settings;
  const double confinement = std::min(settings.confinement * step.dt, kMostConfinement);
  if (confinement > 0.0) {
    step.grid.withDimensions([&]<int Dimensions> {
      findCurl<Dimensions>(step);
      turnAboutCores<Dimensions>(step);
    });
  }

  for (int axis = 0; axis < step.grid.dimensions(); ++axis) {
    const double fall = gravity[axis] * step.dt;
    const auto work =
        [&step, u = step.gas.velocity[axis].data(), back = step.grid.strides()[axis],
         weights = step.weights[axis].data(), swirl = step.scratch.components[axis].data(),
         density = step.gas.density.values.data(), warmth = step.gas.warmth.values.data(),
         limit = Float4(kSpeedLimit), perSwirl = static_cast<float>(0.5 * confinement),
         perDensity = static_cast<float>(0.5 * fall / settings.ambientDensity),
         perWarmth =
             static_cast<float>(-0.5 * fall / settings.ambientTemperature)](const Row& row) {
          const bool meetsSolid = step.clearance.leastIn(step.grid.numberOf(row)) == 0.0F;
          for (Index i = row.first; i < row.end; i += Grid::kGroup) {
            const auto both = [&](const float* field) {
              return fourAt(field, i) + fourAt(field, i - back);
            };
            Float4 pushed = fourAt(u, i);
            if (perSwirl > 0.0F) pushed += perSwirl * both(swirl);
            if (perDensity != 0.0F) pushed += perDensity * both(density) + perWarmth * both(warmth);
            pushed = min(limit, max(-limit, pushed));
            // The walls are imposed afterwards, so only solids and padding need to be left alone.
            if (meetsSolid || i + Grid::kGroup > row.end) {
              pushed = select(Float4() < fourAt(weights, i), pushed, fourAt(u, i));
            }
            pushed.store(u + i);
          }
        };
    step.grid.forEachRow(step.threads, step.grid.interior(), work);
  }
}

void applySource(const Substep& step, const SmokeSource& source) {
  const GridFrame& frame = step.frame;
  const Sphere ball{
      .center = source.position,
      .radius = std::max(source.radius, 0.5 * std::sqrt(frame.dimensions) * frame.cellSize)};
  const CellRange cells =
      frame.cellsAround(ball.center, ball.radius + frame.cellSize).within(step.grid.interior());
  hold(step, ball, cells, source.density, step.gas.density);
  if (source.temperature > 0.0) {
    hold(step, ball, cells, source.temperature - step.settings.ambientTemperature, step.gas.warmth);
  }
  for (int axis = 0; axis < frame.dimensions; ++axis) push(step, ball, cells, source, axis);
}

}  // namespace decant
