#include "solvers/vessel/drink/wall_film.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "laws/thick_flow.h"

namespace decant {
namespace {

// A real film thins for hours. This one also thins at this rate, and so is gone within a minute.
// m/s.
constexpr double kLeastThinning = 3.5e-5;
// A surface that draws back by less than its meniscus is high leaves nothing behind. m.
constexpr double kLeastFall = 2e-3;
// A film is no thicker than this share of the mean depth of the pool that left it.
constexpr double kThickestShare = 0.4;

}  // namespace

void WallFilm::follow(const ClosedMesh& cavity, const Pool& pool, double dt) {
  const Plane before = std::exchange(surface, pool.now);
  const bool hasMoved = std::exchange(isFollowing, true) &&
                        (before.up != surface.up || before.height != surface.height);
  if (!hasMoved && volume == 0.0) return;

  const std::span<const MeshVertex> vertices = cavity.vertices();
  const auto depthUnder = [&](const Plane& plane, std::uint32_t vertex) {
    return static_cast<float>(plane.depthOf(vertices[vertex].position));
  };
  const double covered =
      cavity.wallAreaWhere([&](std::uint32_t v) { return depthUnder(surface, v); });
  const double bared = cavity.wallAreaWhere([&](std::uint32_t v) {
    return std::max(depthUnder(before, v), depthUnder(surface, v));
  }) - covered;
  const double width = 2.0 * std::sqrt(kPi * pool.area);
  if (volume == 0.0 && bared < kLeastFall * width) {
    // A slow fall adds up, since it is measured from where it began.
    if (bared > 0.0) surface = before;
    return;
  }

  if (reach.size() != vertices.size()) {
    reach.resize(vertices.size());
    for (std::uint32_t v = 0; v < reach.size(); ++v) reach[v] = depthUnder(before, v);
  }
  for (std::uint32_t v = 0; v < reach.size(); ++v)
    reach[v] = std::max(reach[v], depthUnder(surface, v));
  const double coated = cavity.wallAreaWhere([&](std::uint32_t v) { return reach[v]; }) - covered;

  // What the pool has risen over is part of it again.
  if (area > 0.0) volume *= std::clamp((coated - bared) / area, 0.0, 1.0);
  area = std::max(coated, 0.0);
  if (bared > 0.0) {
    volume += bared * std::min(draggedFilm(pool.medium, bared / (width * dt), pool.gravity),
                               kThickestShare * (pool.volume - volume) / pool.area);
  }
  if (area > 0.0) {
    const double height = area / std::max(width, std::sqrt(area));
    volume *= 1.0 - drainedShare(pool.medium, volume / area, height, pool.gravity, dt);
  }
  volume = std::min(volume - kLeastThinning * area * dt, pool.volume);
  if (volume > 0.0 && area > 0.0) return;
  clear();
  isFollowing = true;
}

}  // namespace decant
