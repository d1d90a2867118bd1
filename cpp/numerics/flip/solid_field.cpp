#include "numerics/flip/solid_field.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/flip/nodes.h"

namespace decant {
namespace {

// One query of a collider bounds the distances of the next few cells in a row. A fresh query is
// made at every multiple of this along x, so that a cell's values do not depend on where the marked
// range starts.
constexpr int kRunLength = 8;
// A face that is less open than this is shut, or its pressure would mean nothing.
constexpr float kLeastOpen = 0.05F;

Cell octantOf(unsigned number) { return {number & 1U, (number >> 1U) & 1U, number >> 2U}; }

}  // namespace

[[gnu::cold]] SolidField::SolidField(const GridFrame& frame, const OpenSides& sides)
    : frame_(frame), grid_(frame.grid()), sides_(sides), freeSites_(grid_.size()) {
  clearance = gap = room = makeNodeField(grid_);
  normal = motion = open = makeNodeFields(grid_);
  still_ = {.clearance = clearance, .gap = gap, .normal = normal};
  ThreadPool alone(1);
  refresh(alone, {}, grid_.withGhosts(), grid_.withGhosts());
}

void SolidField::mark(ThreadPool& threads, std::span<const GridObstacle> obstacles) {
  const CellRange changed = findFixtures(obstacles);
  CellRange range = std::exchange(stirred_, {});
  for (const GridObstacle& each : obstacles) {
    if (each.obstacle.isMoving()) stirred_.include(cellsNear(each.obstacle));
  }
  range.include(stirred_);
  range.include(changed);
  if (!range.isEmpty()) refresh(threads, obstacles, changed, range);
}

/// Returns the cells near those that have come or gone.
CellRange SolidField::findFixtures(std::span<const GridObstacle> obstacles) {
  formerFixtures_.swap(fixtures_);
  fixtures_.clear();
  for (const auto& [obstacle, stamp] : obstacles) {
    if (obstacle.isMoving()) continue;
    fixtures_.push_back({.owner = obstacle.owner,
                         .stamp = stamp,
                         .pose = obstacle.start,
                         .cells = cellsNear(obstacle)});
  }
  CellRange changed;
  if (fixtures_ == formerFixtures_) return changed;
  for (const auto* list : {&fixtures_, &formerFixtures_}) {
    const std::vector<Fixture>& others = list == &fixtures_ ? formerFixtures_ : fixtures_;
    for (const Fixture& fixture : *list) {
      if (!std::ranges::contains(others, fixture)) changed.include(fixture.cells);
    }
  }
  return changed;
}

/// Measures the fixtures in `changed`, and all else in `range`, which holds that.
void SolidField::refresh(ThreadPool& threads, std::span<const GridObstacle> obstacles,
                         CellRange changed, CellRange range) {
  if (!changed.isEmpty()) {
    if (changed.low.x > 0) changed.low.x -= changed.low.x % kRunLength;
    grid_.forEachRow(threads, changed, [&](const Row& row) { markStill(row, obstacles); });
  }
  grid_.forEachRow(threads, range, [&](const Row& row) { markAll(row, obstacles); });
  measureRoom(threads, grid_.widen(range));
}

[[gnu::cold]] void SolidField::enclose(const std::function<Proximity(const Vec3&)>& proximityAt) {
  grid_.forEachCell(grid_.withGhosts(), [&](const Cell& cell, Index i) {
    const Proximity near = proximityAt(frame_.centerOf(cell));
    clearance[i] = gap[i] = std::min(static_cast<float>(near.distance / frame_.cellSize), kFar);
    for (int axis = 0; axis < 3; ++axis) normal[axis][i] = static_cast<float>(near.normal[axis]);
    finishCell(cell, i);
  });
  ThreadPool alone(1);
  measureRoom(alone, grid_.withGhosts());
}

void SolidField::measureRoom(ThreadPool& threads, const CellRange& range) {
  for (int axis = 0; axis < 3; ++axis) {
    grid_.forEachCell(threads, range.within(grid_.faces(axis)),
                      [&](const Cell& /*cell*/, Index i) { open[axis][i] = openShare(axis, i); });
  }
  grid_.forEachCell(threads, range.within(grid_.interior()),
                    [&](const Cell& cell, Index i) { room[i] = roomAt(cell, i); });
}

void SolidField::markStill(const Row& row, std::span<const GridObstacle> obstacles) {
  for (Field* field : {&still_.clearance, &still_.gap}) {
    std::fill(field->data() + row.first, field->data() + row.end, kFar);
  }
  for (Field& field : still_.normal) std::fill(&field[row.first], &field[row.end], 0.0F);
  for (const GridObstacle& each : obstacles) {
    if (!each.obstacle.isMoving()) measureFrom(each.obstacle, row, still_);
  }
}

void SolidField::markAll(const Row& row, std::span<const GridObstacle> obstacles) {
  const auto copy = [&row](const Field& from, Field& to) {
    std::copy(&from[row.first], &from[row.end], &to[row.first]);
  };
  copy(still_.clearance, clearance);
  copy(still_.gap, gap);
  for (int axis = 0; axis < 3; ++axis) {
    copy(still_.normal[axis], normal[axis]);
    std::fill(&motion[axis][row.first], &motion[axis][row.end], 0.0F);
  }
  for (const GridObstacle& each : obstacles) {
    if (each.obstacle.isMoving()) measureFrom(each.obstacle, row, *this);
  }
  Cell cell = row.start;
  for (Index i = row.first; i < row.end; ++i, ++cell.x) finishCell(cell, i);
}

void SolidField::measureFrom(const Obstacle& obstacle, Row row, SolidPlanes& planes) {
  const CellRange part = cellsNear(obstacle).within(
      {.low = row.start, .high = row.start + Cell{row.end - row.first, 1, 1}});
  if (part.isEmpty()) return;
  const Index first = grid_.indexOf(part.low);
  row = {.start = part.low, .first = first, .end = first + part.high.x - part.low.x};

  const double size = frame_.cellSize;
  const Collider& collider = *obstacle.collider;
  const Sphere bounds = collider.bounds();
  const bool isMoving = obstacle.isMoving();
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
      if (near.distance < 2.0 * kExactWithin * size) {
        near = collider.roughProximity(local, kExactWithin * size);
      }
      distance = static_cast<float>(std::clamp(near.distance / size, -1e4, 1e4));
      out = obstacle.start.directionToWorld(near.normal);
      worthAsking = std::max(kExactWithin, 0.6F * std::min(std::abs(distance), kFar));
      if (std::abs(distance) < kExactWithin) {
        const Vec3 behind = local - near.normal * (near.distance + size);
        const double beyond = collider.roughProximity(behind, size).distance / size;
        thickening = 0.5F * static_cast<float>(std::clamp(beyond, 0.0, 1.0));
      }
    }
    planes.clearance[i] = std::min(planes.clearance[i], distance);
    if (distance - thickening >= planes.gap[i]) continue;
    planes.gap[i] = distance - thickening;
    const Vec3f velocity = obstacle.velocity.at(center - obstacle.start.position) / size;
    for (int axis = 0; axis < 3; ++axis) {
      planes.normal[axis][i] = out[axis];
      if (isMoving) motion[axis][i] = velocity[axis];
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

// Counts the free sites round a cell, weighted as particles on them would be. So a cell in liquid
// at rest has a fill of exactly 1.
float SolidField::roomAt(const Cell& cell, Index i) const {
  if (std::abs(gap[i]) > 1.5F) return gap[i] > 0.0F ? 1.0F : 0.0F;
  constexpr std::array kWeights{0.125F, 0.375F, 0.375F, 0.125F};
  const Cell first = 2 * cell - 1;
  float sum = 0.0F;
  const auto siteAlong = [&](int axis, int step) {
    return std::clamp(first[axis] + step, 0, 2 * frame_.cells[axis] - 1);
  };
  for (int row = 0; row < 16; ++row) {
    const Cell site{0, siteAlong(1, row % 4), siteAlong(2, row / 4)};
    const std::uint8_t* cells = &freeSites_[grid_.indexOf(site / 2)];
    const int octant = 2 * (site.y % 2) + 4 * (site.z % 2);
    float along = 0.0F;
    for (int step = 0; step < 4; ++step) {
      const int x = siteAlong(0, step);
      along += kWeights[step] * static_cast<float>((cells[x / 2] >> (octant + x % 2)) & 1);
    }
    sum += along * kWeights[row % 4] * kWeights[row / 4];
  }
  return sum;
}

CellRange SolidField::cellsNear(const Obstacle& obstacle) const {
  const Sphere bounds = obstacle.collider->bounds();
  return frame_.cellsAround(obstacle.start.toWorld(bounds.center),
                            bounds.radius + kFar * frame_.cellSize);
}

}  // namespace decant
