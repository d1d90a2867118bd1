#include "geometry/cavity/openings.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/cavity/rim.h"
#include "geometry/mesh/skin.h"

namespace decant {
namespace {

/// How far the wall reaches out past a rim, just under it. A handle must not count, so this is the
/// median round the rim.
Task<double> lipWidthOf(const VesselModel& model, const Rim& rim) {
  constexpr std::size_t kSamples = 9;
  const double radius = std::sqrt(rim.mouth.area / kPi);
  const double reach = std::max(radius, 0.05 * model.lining.extent());
  // Only the triangles near the rim can be hit, and a dense model has many more.
  Box<Vec3> near;
  for (const std::uint32_t vertex : rim.vertices) near.include(model.lining.points[vertex]);
  const Vec3 margin = reach * (1.1 - glm::abs(rim.mouth.normal));
  near = {.low = near.low - margin, .high = near.high + margin};
  Barrier lip{.mesh = {.points = model.wall.mesh.points}};
  co_await forEach(model.wall.mesh.size(), [&](std::uint32_t t) {
    if (boxRound(model.wall.mesh.corners(t)).overlaps(near)) {
      lip.mesh.triangles.push_back(model.wall.mesh.triangles[t]);
    }
  });
  const MeshCollider wall = co_await MeshCollider::of(std::move(lip));

  std::array<double, kSamples> widths{};
  for (std::size_t i = 0; i < kSamples; ++i) {
    const Vec3& onRim = model.lining.points[rim.vertices[i * rim.vertices.size() / kSamples]];
    const Vec3 under = onRim - rim.mouth.normal * (0.02 * radius);
    const Vec3 outward = directionOr(alongPlane(onRim - rim.mouth.center, rim.mouth.normal), {});
    widths[i] = reach * (1.0 - wall.cast(under + outward * reach, under).fraction);
  }
  std::ranges::nth_element(widths, widths.begin() + kSamples / 2);
  co_return double{widths[kSamples / 2]};
}

bool covers(const MeshCollider& lid, const TriangleMesh& lining, const Rim& rim) {
  const Vec3 reach = rim.mouth.normal * (2.0 * std::sqrt(rim.mouth.area));
  const std::vector<Vec3> points = pointsAcross(lining, rim);
  const auto isUnderLid = [&](const Vec3& point) {
    return lid.cast(point + reach, point - reach).exists() || lid.contains(point);
  };
  return std::cmp_greater(2 * std::ranges::count_if(points, isUnderLid), points.size());
}

}  // namespace

Task<> fitOpenings(VesselModel& model, const TriangleMesh& lid) {
  const std::vector<Rim> rims = rimsOf(model.lining);
  const Skin skin = co_await Skin::of(lid);
  const MeshCollider cover = co_await MeshCollider::of(co_await skin.barrier());
  for (const Rim& rim : rims) {
    model.openings.push_back({.hasLid = lid.size() == 0 || covers(cover, model.lining, rim),
                              .lipWidth = co_await lipWidthOf(model, rim)});
  }
  const bool isOn = std::ranges::any_of(model.openings, &VesselModel::Opening::hasLid);
  if (isOn) {
    model.lid = cover.barrier();
  } else {
    const auto gap = [&](const Rim& rim) { return cover.proximity(rim.mouth.center).distance; };
    model.openings[std::ranges::min_element(rims, {}, gap) - rims.begin()].hasLid = true;
  }

  TriangleMesh caps{.points = model.lining.points};
  for (std::size_t i = 0; i < rims.size(); ++i) {
    if (model.openings[i].hasLid) cap(caps, rims[i]);
  }
  caps.compact();
  model.lid.mesh.append(caps);
}

Task<TriangleMesh> clearOfCavity(TriangleMesh mesh, const TriangleMesh& lining) {
  const double mouthHeight = rimsOf(lining).front().mouth.center.y - 1e-3 * lining.extent();
  const MeshCollider cavity(cappedSolid(lining));
  const auto intrudes = [&](const Vec3& point) {
    return cavity.contains({point.x, std::min(point.y, mouthHeight), point.z});
  };
  const auto check = [&](std::uint32_t t) {
    const Corners corners = mesh.corners(t);
    if (intrudes(centerOf(corners)) || std::ranges::any_of(corners, intrudes)) mesh.discard(t);
  };
  co_await forEach(mesh.size(), check, kHeavyStride);
  co_await mesh.compactInSteps();
  co_return mesh;
}

}  // namespace decant
