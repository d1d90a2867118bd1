// The part of Churn that tells where its liquid is, and finds the solids in it.

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "numerics/grid/sampling.h"
#include "solvers/churn/churn.h"

namespace decant {
namespace {

// The lanes of `flow_` and of `space_`.
constexpr int kFill = 3;
constexpr int kRoom = 0;
constexpr int kSolid = 1;
constexpr int kWetSolid = 2;

// The fill falls from 1 to 0 across a surface in about this many cells.
constexpr double kSurfaceWidth = 1.4;
// The liquid round a solid is looked for this many cells beyond it.
constexpr double kLookingReach = 1.6;
// From this many cells off a wall, the pressure is taken to go on as it has been going.
constexpr double kPressureStandOff = 0.75;
// In cells a second. No particle could keep up with more.
constexpr double kFastestLump = 6000.0;

CellCorners centersAround(const GridFrame& frame, const Vec3& point) {
  return {frame.grid(), glm::clamp(frame.placeOf(point), Vec3(0.0), Vec3(frame.cells - 1))};
}

Float4 wetShare(const Float4& depthInCells) {
  return clamp(0.5F + depthInCells * static_cast<float>(1.0 / kSurfaceWidth), 0.0F, 1.0F);
}

}  // namespace

void Churn::surveyFlow() {
  const Grid& grid = work_->grid;
  flow_.assign(grid.size(), Float4{});
  const Index toRow = grid.strides()[1];
  const Index toLayer = grid.strides()[2];
  const Float4 strides = toLanes({1, toRow, toLayer});
  const Float4 last = toLanes(grid.cells() - 1);
  Float4* const first = flow_.data() + grid.indexOf(Cell(0));
  const auto speed = static_cast<float>(spacing());
  for (const Particle& particle : state_.particles) {
    const Float4 place = clamp(LatticeLanes::placeOf(particle) - 0.5F, 0.0F, last);
    const Float4 past = place - floor(place);
    const auto addPair = [&past](Float4* at, const Float4& value) {
      const Float4 high = value * spread<0>(past);
      at[0] += value - high;
      at[1] += high;
    };
    const auto addSquare = [&](Float4* at, const Float4& value) {
      const Float4 high = value * spread<1>(past);
      addPair(at, value - high);
      addPair(at + toRow, high);
    };
    Float4* const corner = first + static_cast<Index>((floor(place) * strides).sum());
    const Float4 value = toLanes(particle.velocity * speed, 1.0F) * (1.0F / kParticlesInCell);
    const Float4 high = value * spread<2>(past);
    addSquare(corner, value - high);
    addSquare(corner + toLayer, high);
  }
}

void Churn::surveySpace() {
  const Grid& grid = work_->grid;
  space_.resize(grid.size());
  for (Index i = 0; i < grid.size(); ++i) space_[i] = {work_->solids.room[i], 0.0F, 0.0F, 0.0F};
  for (const Lump& lump : state_.lumps) {
    space_[grid.indexOf(Cell(lump.place))] += {0.0F, lump.share, lump.share * lump.wet, 0.0F};
  }
}

void Churn::admit(std::span<const ChurnedSolid> solids) {
  if (solids.empty() && state_.lumps.empty()) return;
  const GridFrame& frame = state_.grid;
  const double size = cellSize();
  std::vector<Lump>& lumps = state_.lumps;
  lumps.clear();
  lumpEnds_.clear();
  for (const ChurnedSolid& each : solids) {
    const Sphere bounds = each.solid->bounds();
    const Vec3 center = each.pose.toWorld(bounds.center);
    const double reach = bounds.radius + 0.5 * size;
    const std::size_t first = lumps.size();
    double sum = 0.0;
    const CellRange near = frame.cellsAround(center, reach).within(work_->grid.interior());
    work_->grid.forEachCell(near, [&](const Cell& cell, Index i) {
      const Vec3 point = frame.centerOf(cell);
      if (work_->solids.room[i] == 0.0F || glm::distance(point, center) > reach) return;
      const double distance = each.solid->roughProximity(each.pose.toLocal(point), size).distance;
      const double share = std::min(0.5 - distance / size, double{work_->solids.room[i]});
      if (share <= 0.0) return;
      sum += share;
      lumps.push_back(
          {.place = Vec3f(cell) + 0.5F,
           .velocity = atMost(each.velocity.at(point - each.pose.position) / size, kFastestLump),
           .share = static_cast<float>(share)});
    });
    // Cells blunt a solid's edges, which swells it.
    const double volume = each.solid->cutBelow({.height = bounds.center.y + 2.0 * reach}).volume;
    const auto scale = static_cast<float>(std::min(volume / (sum * cube(size) + 1e-30), 1.0));
    for (Lump& lump : std::span(lumps).subspan(first)) lump.share *= scale;
    lumpEnds_.push_back(lumps.size());
  }
  surveySpace();

  std::size_t first = 0;
  for (const std::size_t end : lumpEnds_) {
    wet(std::span(lumps).subspan(first, end - first));
    first = end;
  }
  surveySpace();
}

void Churn::wet(std::span<Lump> solid) const {
  double volume = 0.0;
  Vec3 moment{0.0};
  for (const Lump& lump : solid) {
    volume += lump.share;
    moment += lump.place * lump.share;
  }
  if (volume == 0.0) return;
  const auto pointAt = [this](const Vec3& place) {
    return state_.grid.origin + place * cellSize();
  };
  const Plane surface = surfaceAround(
      {.center = pointAt(moment / volume), .radius = std::cbrt(0.75 / kPi * volume) * cellSize()});
  for (Lump& lump : solid) {
    lump.wet = wetShare(static_cast<float>(surface.depthOf(pointAt(lump.place)) / cellSize()))[0];
  }
}

Float4 Churn::interpolate(std::span<const Float4> field, const Vec3& point) const {
  const CellCorners corners = centersAround(state_.grid, point);
  Float4 sum;
  for (unsigned corner = 0; corner < corners.count(); ++corner) {
    sum += field[corners.index(corner)] * corners.weight(corner);
  }
  return sum;
}

double Churn::depthAt(const Vec3& point) const {
  const Float4 space = interpolate(space_, point);
  const double fill = (interpolate(flow_, point)[kFill] + space[kWetSolid]) / (space[kRoom] + 1e-6);
  return (std::min(fill, 1.0) - 0.5) * kSurfaceWidth * cellSize();
}

/// Calls `use(index, arm, weight)` for each cell round a ball. The arm is in cells, and ends in
/// a 1.
void Churn::forCellsAround(const Sphere& solid, const auto& use) const {
  const double reach = solid.radius + kLookingReach * cellSize();
  const Float4 center = toLanes(state_.grid.placeOf(solid.center), -1.0F);
  const auto fade = static_cast<float>(square(cellSize() / reach));
  const CellRange near =
      state_.grid.cellsAround(solid.center, reach).within(work_->grid.interior());
  work_->grid.forEachCell(near, [&](const Cell& cell, Index i) {
    const Float4 arm = toLanes(cell) - center;
    const float weight = 1.0F - squaredLength(arm) * fade;
    if (weight > 0.0F) use(i, arm, weight);
  });
}

Vec3 Churn::flowAround(const Sphere& solid) const {
  Float4 sum{0.0F, 0.0F, 0.0F, 1e-9F};
  forCellsAround(solid,
                 [&](Index i, const Float4& /*arm*/, float weight) { sum += flow_[i] * weight; });
  return toVector(sum / sum[kFill]);
}

// A plane is fitted to the fill by least squares, weighted by the room that each cell has.
Plane Churn::surfaceAround(const Sphere& solid) const {
  Float4 liquid;
  Float4 room;
  std::array<Float4, 3> spreads;
  nearCells_.clear();
  forCellsAround(solid, [&](Index i, const Float4& arm, float weight) {
    // Particles stray a little into solids, and have room there too.
    const float fill = flow_[i][kFill];
    const float free =
        std::max(space_[i][kRoom] - space_[i][kSolid], std::min(fill, space_[i][kRoom]));
    if (free <= 0.0F) return;
    const Float4 own = arm * (weight * free);
    liquid += arm * (weight * fill);
    room += own;
    for (int axis = 0; axis < 3; ++axis) spreads[axis] += own * arm[axis];
    nearCells_.push_back(toLanes(toVector(arm), own[3]));
  });
  const float amount = liquid[3];
  const double reach = solid.radius / cellSize() + kLookingReach + 1.0;
  if (amount < 1e-6F) return {.height = solid.center.y - 1e3 * reach * cellSize()};
  const Vec3f middle = toVector(room / room[3]);
  const glm::mat3 spread =
      glm::mat3{toVector(spreads[0]), toVector(spreads[1]), toVector(spreads[2])} -
      glm::outerProduct(middle, toVector(room)) + glm::mat3{0.01F * room[3]};
  const Vec3 up = directionOr(glm::inverse(spread) * (middle * amount - toVector(liquid)), kUnitY);

  // Its height is that at which the same room would hold as much.
  constexpr int kHalvings = 9;
  nearCells_.resize(padToLanes(nearCells_.size()));
  Range heights{.low = -reach, .high = reach};
  for (int i = 0; i < kHalvings; ++i) {
    const double height = 0.5 * (heights.low + heights.high);
    Float4 held;
    for (auto cell = nearCells_.begin(); cell != nearCells_.end(); cell += kLaneCount) {
      const auto [x, y, z, free] = transpose(cell[0], cell[1], cell[2], cell[3]);
      held += free *
              wetShare(static_cast<float>(height) - dot({.x = x, .y = y, .z = z}, Vec3x4::all(up)));
    }
    (held.sum() < amount ? heights.low : heights.high) = height;
  }
  return {.up = up,
          .height = glm::dot(up, solid.center) + 0.5 * (heights.low + heights.high) * cellSize()};
}

double Churn::presentPressureAt(const Vec3& point) const {
  return pressureIn(state_.cells.pressure, point);
}

std::optional<double> Churn::meanPressureAt(const Vec3& point) const {
  if (state_.pressureTime <= 0.0) return std::nullopt;
  if (!balance_) balance_ = findBalance();
  const Voxels& cavity = map_->cavity();
  const double nearWall = std::clamp(1.5 + cavity.valueAt(point) / spacing(), 0.0, 1.0);
  const double spray = std::max(glm::dot(Vec3{cavity.normalAt(point)}, balance_->spray), 0.0);
  return (balance_->scale * pressureIn(state_.pressureSum, point) + nearWall * spray) /
         state_.pressureTime;
}

Churn::Balance Churn::findBalance() const {
  constexpr double kMostScaling = 2.0;
  const Voxels& walls = map_->walls(state_.isShut);
  const auto isWall = [&walls](const CavityMap::Patch& patch) {
    return walls.valueAt(patch.point) > -0.5F * walls.spacing;
  };
  Vec3 impulse{0.0};
  double size = 0.0;
  for (const CavityMap::Patch& patch : map_->patches()) {
    if (!isWall(patch)) continue;
    const Vec3 own = Vec3{patch.area} * pressureIn(state_.pressureSum, patch.point);
    impulse += own;
    size += glm::length(own);
  }
  // Where the forces on the walls cancel, they tell nothing of the scale.
  const double doubt = square(0.03 * size) + 1e-300;
  const double scale =
      std::clamp((doubt - glm::dot(state_.given, impulse)) / (doubt + glm::dot(impulse, impulse)),
                 0.0, kMostScaling);

  const Vec3 rest = -state_.given - scale * impulse;
  const Vec3 way = directionOr(rest * 1e12, kUnitY);
  double facing = 0.0;
  for (const CavityMap::Patch& patch : map_->patches()) {
    const double shadow = glm::dot(Vec3{patch.area}, way);
    if (shadow > 0.0 && isWall(patch)) facing += square(shadow) / glm::length(patch.area);
  }
  // With hardly a wall that way, it was friction.
  return {.scale = scale, .spray = facing > square(cellSize()) ? rest / facing : Vec3{0.0}};
}

double Churn::pressureIn(const Field& field, const Vec3& point) const {
  const auto amongCells = [&](const Vec3& at) {
    const CellCorners corners = centersAround(state_.grid, at);
    double sum = 0.0;
    double total = 1e-9;
    for (unsigned corner = 0; corner < corners.count(); ++corner) {
      const Index i = corners.index(corner);
      if (work_->solids.gap[i] < SolidField::kBuried) continue;
      sum += corners.weight(corner) * field[i];
      total += corners.weight(corner);
    }
    return sum / total * square(cellSize());
  };
  const Voxels& walls = map_->walls(state_.isShut);
  const double beyond = std::min(walls.valueAt(point) / cellSize(), 0.5) + kPressureStandOff;
  if (beyond <= 0.0) return amongCells(point);
  const Vec3 inward = Vec3{walls.normalAt(point)} * -cellSize();
  const double near = amongCells(point + inward * beyond);
  const double extended = near + (near - amongCells(point + inward * (beyond + 1.0))) * beyond;
  // A wall that is dry feels nothing of the liquid further in.
  return extended * near > 0.0 ? extended : 0.0;
}

Vec3 Churn::centroid() const {
  if (state_.particles.empty()) return 0.5F * (map_->box().low + map_->box().high);
  Vec3 sum{0.0};
  for (const Particle& particle : state_.particles) sum += particle.position;
  return state_.grid.origin + sum * (spacing() / static_cast<double>(state_.particles.size()));
}

Churn::Stir Churn::stirAbout(const Vec3& axis) const {
  if (state_.particles.empty()) return {};
  const Vec3f center = (centroid() - state_.grid.origin) / spacing();
  const Vec3f way = axis;
  Vec3 mean{0.0};
  double energy = 0.0;
  double momentum = 0.0;
  double inertia = 1e-9;
  for (const Particle& particle : state_.particles) {
    const Vec3f round = glm::cross(way, particle.position - center);
    mean += particle.velocity;
    energy += glm::dot(particle.velocity, particle.velocity);
    momentum += glm::dot(round, particle.velocity);
    inertia += glm::dot(round, round);
  }
  const auto count = static_cast<double>(state_.particles.size());
  const double rest = (energy - square(momentum) / inertia) / count;
  const auto speedOf = [this](double squared) {
    return std::sqrt(std::max(squared, 0.0)) * spacing();
  };
  return {.spin = momentum / inertia,
          .speed = speedOf(rest),
          .eddies = speedOf(rest - glm::dot(mean, mean) / square(count))};
}

double Churn::shareOver(const Plane& plane) const {
  const Vec3f up = plane.up;
  const auto height = static_cast<float>(plane.depthOf(state_.grid.origin) / spacing());
  const auto over = std::ranges::count_if(state_.particles, [&](const Particle& particle) {
    return glm::dot(up, particle.position) > height;
  });
  return static_cast<double>(over) / static_cast<double>(std::max(state_.particles.size(), 1UZ));
}

Vec2 Churn::surfaceOver(const Vec3& point, const Vec3& up, double reach) const {
  // The walk starts where the surface should be, so it takes no splash or bubble for that.
  double height = 0.0;
  double depth = depthAt(point);
  const double stride = std::copysign(0.5 * cellSize(), depth);
  while (std::abs(height) < reach && map_->cavity().valueAt(point + up * height) < spacing()) {
    const double next = depthAt(point + up * (height + stride));
    const bool crosses = (next < 0.0) != (depth < 0.0);
    height += crosses ? stride * depth / (depth - next) : stride;
    if (crosses) break;
    depth = next;
  }
  const Float4 flow = interpolate(flow_, point + up * height);
  return {height, glm::dot(Vec3{toVector(flow)}, up) / std::max(flow[kFill], 0.05F)};
}

}  // namespace decant
