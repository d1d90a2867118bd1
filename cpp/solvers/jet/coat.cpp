#include "solvers/jet/coat.h"

#include <algorithm>
#include <cmath>

#include "laws/thick_flow.h"
#include "numerics/sweep.h"

namespace decant {
namespace {

// The laws of films are for flat walls. On something of a spoon's size, a film that is thicker than
// this falls off as it forms. One that is thinner than this has as good as stopped. m.
constexpr double kThickestCoat = 3e-3;
constexpr double kThinnestCoat = 1.5e-4;
// It gathers into a thread that is this many times as wide as it is thick.
constexpr double kThreadWidth = 4.0;

/// The point of a solid that lies furthest in a direction from `center`, all in its own frame.
Vec3 endToward(const Collider& solid, const Vec3& center, const Vec3& way) {
  const Vec3 far = center + way * (8.0 * solid.bounds().radius);
  const auto [distance, normal] = solid.proximity(far);
  return far - normal * distance;
}

}  // namespace

void Coat::markEdge(const Obstacle& obstacle, const Plane& surface, const Vec3& middle,
                    double wet) {
  edge = surface;
  center = middle;
  area = wet;
  height = std::max(edge.depthOf(endToward(*obstacle.collider, center, -edge.up)), kThickestCoat);
}

double Coat::dragged(const Medium& medium, double bared, double gravity, double dt) const {
  if (!isThick(medium) || gravity <= 0.0) return 0.0;
  const double speed = height * bared / (area * dt);
  return bared * std::min(draggedFilm(medium, speed, gravity), kThickestCoat);
}

double Coat::thickness() const {
  return area > wetArea ? std::min(layers.volume() / (area - wetArea), kThickestCoat) : 0.0;
}

std::optional<Outlet> Coat::drain(const Obstacle& obstacle, const Vec3& gravity, double dt) {
  const double depth = thickness();
  const double weight = glm::length(gravity);
  if (depth <= kThinnestCoat || weight <= 0.0) return std::nullopt;
  const double share = drainedShare(layers.top().medium, depth, height, weight, dt);
  const double volume = std::min(share * layers.volume(), layers.top().volume);
  if (!(volume > 0.0)) return std::nullopt;

  const Vec3 down = gravity / weight;
  const Vec3 way = obstacle.end.directionToLocal(down);
  const Vec3 lip = endToward(*obstacle.collider, center, way) + way * (2.0 * kContactGap);
  const Vec3 position = obstacle.end.toWorld(lip);
  const double bore = kThreadWidth * depth;
  const double section = 0.25 * kPi * square(bore);
  return Outlet{.liquid = layers.take(layers.size() - 1, volume),
                .spout = Spout::round(solid, lip, bore),
                .position = position,
                .velocity = obstacle.velocityAt(position) + down * (volume / (section * dt)),
                .across = basisAcross(down).u,
                .section = section,
                .ledge = solid};
}

}  // namespace decant
