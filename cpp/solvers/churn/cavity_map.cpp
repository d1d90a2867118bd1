#include "solvers/churn/cavity_map.h"

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace decant {
namespace {

// The cavity's box has about this many nodes, which is one for each particle of the finest grid.
constexpr double kNodesInBox = 30'000.0;
constexpr int kMargin = 2;  // nodes
constexpr double kPatchCount = 2500.0;

}  // namespace

CavityMap::CavityMap(const Shape& shape) : box_(shape.mesh().box()) {
  const Vec3 size = box_.high - box_.low;
  const double longest = std::max({size.x, size.y, size.z});
  radius_ = std::sqrt(shape.volume() / (kPi * longest));
  cavity_.spacing = static_cast<float>(spacingToFill(size, kNodesInBox));
  // A flat floor is then on nodes, and its corners stay sharp.
  cavity_.origin = box_.low - kMargin * cavity_.spacing;
  cavity_.counts = Cell(glm::ceil(Vec3f(size) / cavity_.spacing)) + 2 * kMargin + 1;
  cavity_.values.resize(cavity_.size());
  cavity_.forEachNode([&](const Cell& node, Index i) {
    cavity_.values[i] = static_cast<float>(shape.distanceTo(cavity_.pointAt(node)));
  });
  open_ = withChimneys(shape, false);
  shut_ = withChimneys(shape, true);
  findPatches(shape.mesh());
}

// Points are spread evenly by area over the triangles, and within each by a lattice (Roberts 2018).
void CavityMap::findPatches(const ClosedMesh& mesh) {
  constexpr Vec2 kSteps{0.7548776662, 0.5698402910};
  const std::span<const Triangle> triangles = mesh.triangles();
  double whole = 0.0;
  for (std::size_t t = 0; t < triangles.size(); ++t) whole += glm::length(mesh.areaVectors()[t]);
  const double each = whole / kPatchCount;
  thickness_ = 2.0 * mesh.volume() / whole;
  double covered = 0.0;
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    const auto corner = [&](int i) { return Vec3{mesh.vertices()[triangles[t][i]].position}; };
    const Vec3 area = mesh.areaVectors()[t];
    covered += glm::length(area);
    while (static_cast<double>(patches_.size()) + 0.5 < covered / each) {
      Vec2 shares = glm::fract(kSteps * static_cast<double>(patches_.size()));
      if (shares.x + shares.y > 1.0) shares = 1.0 - shares;
      patches_.push_back({.point = corner(0) + (corner(1) - corner(0)) * shares.x +
                                   (corner(2) - corner(0)) * shares.y,
                          .area = glm::normalize(area) * each});
    }
  }
  // An even pressure must give no force, so what their areas lack of closing is shared among them.
  Vec3f gap{0.0F};
  glm::mat3 facing{0.0F};
  for (const Patch& patch : patches_) {
    gap += patch.area;
    facing += glm::outerProduct(patch.area, patch.area);
  }
  const Vec3f trim = glm::inverse(glm::dmat3{facing}) * Vec3{gap};
  for (Patch& patch : patches_) patch.area *= 1.0F - glm::dot(patch.area, trim);
}

Voxels CavityMap::withChimneys(const Shape& shape, bool isShut) const {
  const double spacing = cavity_.spacing;
  const std::unique_ptr<Collider> wall = shape.makeWall(0.1 * spacing, isShut);
  Voxels walls;
  for (const Mouth& mouth : shape.mouths()) {
    if (isShut && mouth.hasLid) continue;
    if (walls.values.empty()) walls = cavity_;
    // A mouth is felt from further inside than the margin, and a rim may not be flat.
    const double reach = 0.25 * mouth.perimeter + 4.0 * kMargin * spacing;
    walls.forEachNode([&](const Cell& node, Index i) {
      Vec3 point = walls.pointAt(node);
      const double height = glm::dot(point - mouth.center, mouth.normal);
      if (glm::distance(point, mouth.center) > reach || height < -4.0 * kMargin * spacing) return;
      double distance = cavity_.values[i];
      if (distance > -0.01 * spacing && height > -0.5 * spacing) {
        point -= mouth.normal * (height + 0.5 * spacing);
        distance = shape.distanceTo(point);
      }
      if (distance < 0.0) distance = std::min(distance, -wall->proximity(point).distance);
      walls.values[i] = std::min(walls.values[i], static_cast<float>(distance));
    });
  }
  return walls;
}

double spacingToFill(const Vec3& size, double count) {
  // A box that is thinner than the spacing still has one layer, so this closes in on the answer.
  double spacing = std::cbrt(size.x * size.y * size.z / count);
  for (int pass = 0; pass < 8; ++pass) {
    const Vec3 filled = glm::max(size, spacing);
    spacing = std::cbrt(filled.x * filled.y * filled.z / count);
  }
  return spacing;
}

}  // namespace decant
