#include "solvers/flip/solid_field.h"

#include <algorithm>
#include <cmath>

#include "solvers/flip/nodes.h"

namespace decant {
namespace {

// One query bounds the distances of the next few cells, but never those past a multiple of this.
// So a cell's values do not depend on the range that was marked.
constexpr int kRunLength = 8;
// A face that is less open than this is shut, or its pressure would mean nothing.
constexpr float kLeastOpen = 0.05F;

Cell octantOf(unsigned number) { return {number & 1U, (number >> 1U) & 1U, number >> 2U}; }

}  // namespace

[[gnu::cold]] SolidField::SolidField(const GridFrame& frame, const OpenSides& sides)
    : frame_(frame), grid_(frame.grid()), sides_(sides), freeSites_(grid_.size()) {
  clearance = gap = room = makeNodeField(grid_);
  normal = motion = open = makeNodeFields(grid_);
  touched_ = grid_.withGhosts();
  ThreadPool alone(1);
  mark(alone, {}, touched_);
  touched_ = {};
}

void SolidField::mark(ThreadPool& threads, std::span<const Obstacle> obstacles, CellRange range) {
  for (const Obstacle& obstacle : obstacles) touched_.include(cellsNear(obstacle));
  range = range.within(touched_);
  if (range.isEmpty()) return;
  range.low.x = range.low.x / kRunLength * kRunLength - (range.low.x < 0 ? 1 : 0);
  grid_.forEachRow(threads, range, [&](const Row& row) { markRow(row, obstacles); });

  range = grid_.widen(range);
  for (int axis = 0; axis < 3; ++axis) {
    grid_.forEachCell(threads, range.within(grid_.faces(axis)),
                      [&](const Cell& /*cell*/, Index i) { open[axis][i] = openShare(axis, i); });
  }
  grid_.forEachCell(threads, range.within(grid_.interior()),
                    [&](const Cell& cell, Index i) { room[i] = roomAt(cell, i); });
}

void SolidField::markRow(const Row& row, std::span<const Obstacle> obstacles) {
  for (Index i = row.first; i < row.end; ++i) {
    clearance[i] = gap[i] = kFar;
    for (int axis = 0; axis < 3; ++axis) normal[axis][i] = motion[axis][i] = 0.0F;
  }
  const CellRange whole{.low = row.start, .high = row.start + Cell{row.end - row.first, 1, 1}};
  for (const Obstacle& obstacle : obstacles) {
    const CellRange part = whole.within(cellsNear(obstacle));
    if (part.isEmpty()) continue;
    const Index first = grid_.indexOf(part.low);
    measureFrom(obstacle,
                {.start = part.low, .first = first, .end = first + part.high.x - part.low.x});
  }
  Cell cell = row.start;
  for (Index i = row.first; i < row.end; ++i, ++cell.x) finishCell(cell, i);
}

void SolidField::measureFrom(const Obstacle& obstacle, const Row& row) {
  const double size = frame_.cellSize;
  const Collider& collider = *obstacle.collider;
  const Sphere bounds = collider.bounds();
  float distance = 0.0F;
  float worthAsking = kExactWithin;
  Vec3f out{0.0F};
  Cell cell = row.start;
  for (Index i = row.first; i < row.end; ++i, ++cell.x) {
    const Vec3 center = frame_.centerOf(cell);
    float thickening = 0.0F;
    if (cell.x % kRunLength != 0 && std::abs(distance) - 1.0F > worthAsking) {
      distance -= std::copysign(1.0F, distance);
    } else {
      const Vec3 local = obstacle.start.toLocal(center);
      Proximity near{.distance = glm::distance(local, bounds.center) - bounds.radius};
      if (near.distance < 2.0 * kExactWithin * size) near = collider.proximity(local);
      distance = static_cast<float>(std::clamp(near.distance / size, -1e4, 1e4));
      out = obstacle.start.directionToWorld(near.normal);
      worthAsking = std::max(kExactWithin, 0.6F * std::min(std::abs(distance), kFar));
      if (std::abs(distance) < kExactWithin) {
        const Vec3 behind = local - near.normal * (near.distance + size);
        const double beyond = collider.proximity(behind).distance / size;
        thickening = 0.5F * static_cast<float>(std::clamp(beyond, 0.0, 1.0));
      }
    }
    clearance[i] = std::min(clearance[i], distance);
    if (distance - thickening >= gap[i]) continue;
    gap[i] = distance - thickening;
    const Vec3f velocity = obstacle.velocity.at(center - obstacle.start.position) / size;
    for (int axis = 0; axis < 3; ++axis) {
      normal[axis][i] = out[axis];
      motion[axis][i] = velocity[axis];
    }
  }
}

void SolidField::finishCell(const Cell& cell, Index i) {
  for (int axis = 0; axis < 3; ++axis) {
    const bool isHigh = cell[axis] == frame_.cells[axis];
    if ((cell[axis] >= 0 && !isHigh) || sides_[2 * axis + (isHigh ? 1 : 0)]) continue;
    gap[i] = -kFar;
    for (int other = 0; other < 3; ++other) normal[other][i] = motion[other][i] = 0.0F;
    normal[axis][i] = 1.0F;
  }
  freeSites_[i] = gap[i] > 0.0F ? 0xFFU : 0U;
  if (std::abs(gap[i]) > 0.5F) return;
  unsigned sites = 0;
  for (unsigned octant = 0; octant < 8; ++octant) {
    const Vec3f arm = 0.5F * Vec3f(octantOf(octant)) - 0.25F;
    sites |= gap[i] + glm::dot(vectorAt(normal, i), arm) > kStandOff ? 1U << octant : 0U;
  }
  freeSites_[i] = static_cast<std::uint8_t>(sites);
}

float SolidField::openShare(int axis, Index i) const {
  const Index back = i - grid_.strides()[axis];
  const float least = std::min(gap[i], gap[back]);
  if (least < kBuried) return 0.0F;
  if (least > 1.0F) return 1.0F;
  const Vec3f here = vectorAt(normal, i);
  const Vec3f there = vectorAt(normal, back);
  const bool hasWallBetween =
      glm::dot(here, there) < -0.3F && here[axis] > there[axis] && gap[i] + gap[back] < 0.5F;
  if (hasWallBetween) return 0.0F;

  // The plane of the nearer solid, across the width of the face as that plane sees it.
  const bool isHere = gap[i] < gap[back];
  const Vec3f out = isHere ? here : there;
  const float distance = least + (isHere ? -0.5F : 0.5F) * out[axis];
  const float width = std::abs(out[(axis + 1) % 3]) + std::abs(out[(axis + 2) % 3]);
  const float share = 0.5F + distance / std::max(width, 0.1F);
  return share < kLeastOpen ? 0.0F : std::min(share, 1.0F);
}

// The free sites, weighted as particles on them would be. So liquid at rest fills it exactly.
float SolidField::roomAt(const Cell& cell, Index i) const {
  if (std::abs(gap[i]) > 1.5F) return gap[i] > 0.0F ? 1.0F : 0.0F;
  constexpr std::array kWeights{0.125F, 0.375F, 0.375F, 0.125F};
  const Cell first = 2 * cell - 1;
  float sum = 0.0F;
  for (int number = 0; number < 64; ++number) {
    const Cell step{number % 4, number / 4 % 4, number / 16};
    if (isFree(glm::clamp(first + step, Cell(0), 2 * frame_.cells - 1))) {
      sum += kWeights[step.x] * kWeights[step.y] * kWeights[step.z];
    }
  }
  return sum;
}

CellRange SolidField::cellsNear(const Obstacle& obstacle) const {
  const Sphere bounds = obstacle.collider->bounds();
  return frame_.cellsAround(obstacle.start.toWorld(bounds.center),
                            bounds.radius + kFar * frame_.cellSize);
}

}  // namespace decant
