#include "meshing/churn/churn_field.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// Lengths are in the particles' spacings, which is also that of the lattice.
constexpr int kMarginNodes = 3;
// The lowest nodes are just over a flat floor, so that the thinnest pool on it has some.
constexpr float kOverFloor = 0.1F;
constexpr int kBlurs = 2;
// Across a surface, the blurred fill falls as if it went from 1 to 0 in this distance.
constexpr float kFallWidth = 2.7F;
constexpr float kLeastRoom = 0.004F;
// A surface at less than this fill would wrap lone particles in great balls.
constexpr float kThinnestFill = 0.12F;
constexpr float kThickestFill = 0.85F;
// The net stands off a wall, and its flat faces cut across the wall's curve. So it lacks a layer
// about this thick, which is much of the liquid where that is spread over the wall.
constexpr float kLostAtWall = 0.04F;
constexpr int kLevelTries = 4;

}  // namespace

float ChurnField::range() const { return 0.5F * kFallWidth * liquid_.spacing; }

void ChurnField::layLattice(const Churn& churn) {
  const GridFrame& grid = churn.state().grid;
  liquid_.spacing = static_cast<float>(churn.spacing());
  liquid_.origin = Vec3f{grid.origin} + (kOverFloor - kMarginNodes) * liquid_.spacing;
  liquid_.counts = 2 * grid.cells + 2 * kMarginNodes;
  // Whole groups of lanes may be read from any node, and from its neighbours.
  const Index size = liquid_.size() + 2 * Grid::kGroup;
  for (Field* field : {&liquid_.values, &cavity_, &inside_, &scratch_}) field->assign(size, 0.0F);
  const Voxels& map = churn.map().cavity();
  liquid_.forEachNode([&](const Cell& node, Index i) {
    const bool isOnEdge = node != glm::clamp(node, Cell(2), liquid_.counts - 3);
    cavity_[i] = std::max(map.valueAt(liquid_.pointAt(node)), isOnEdge ? liquid_.spacing : -1e9F);
    inside_[i] = std::clamp(0.5F - cavity_[i] / liquid_.spacing, 0.0F, 1.0F);
  });
  perRoom_ = inside_;
  blur(perRoom_);
  for (float& room : perRoom_) room = room > kLeastRoom ? 1.0F / room : 0.0F;
}

void ChurnField::measure(const Churn& churn, double volume, const CalmSurface& calm,
                         double seconds) {
  if (liquid_.values.empty() || liquid_.spacing != static_cast<float>(churn.spacing())) {
    layLattice(churn);
  }
  Field& fill = liquid_.values;
  std::ranges::fill(fill, 0.0F);
  const Float4 shift = kMarginNodes - kOverFloor;
  const auto time = static_cast<float>(seconds);
  for (const Particle& particle : churn.state().particles) {
    spreadPoint(toLanes(particle.position + particle.velocity * time) + shift, 1.0F);
  }
  for (const Lump& lump : churn.state().lumps) {
    const float mass = lump.share * lump.wet;
    if (mass == 0.0F) continue;
    volume += mass * cube(churn.cellSize());
    const Vec3f first = (lump.place + lump.velocity * time) * kSpacingsInCell - 0.5F;
    for (int octant = 0; octant < 8; ++octant) {
      spreadPoint(toLanes(first + Vec3f{octant % 2, octant / 2 % 2, octant / 4}) + shift, mass);
    }
  }
  blur(fill);
  for (Index i = 0; i < liquid_.size(); i += Grid::kGroup) {
    min(fourAt(fill.data(), i) * fourAt(perRoom_.data(), i), 1.0F).store(&fill[i]);
  }
  if (calm.weight > 0.0) blendWith(calm);

  volume = std::lerp(volume, calm.volume, calm.weight);
  const float level = levelFor(static_cast<float>(volume / churn.particleVolume()),
                               static_cast<float>(1.0 - calm.weight) * kLostAtWall);
  const float farthest = range();
  for (Index i = 0; i < liquid_.size(); i += Grid::kGroup) {
    clamp((level - fourAt(fill.data(), i)) * (2.0F * farthest), -farthest, farthest)
        .store(&fill[i]);
  }
}

void ChurnField::spreadPoint(const Float4& place, float mass) {
  const Float4 within = clamp(place, 2.0F, toLanes(liquid_.counts - 3, 2.0F));
  const Int4 node = floor(within).as<std::int32_t>();
  const Float4 past = within - floor(within);
  const Index toRow = liquid_.strides()[1];
  const Index toLayer = liquid_.strides()[2];
  const Float4 square = Float4::shuffle<0, 4, 0, 4>(1.0F - past, past) *
                        Float4::shuffle<1, 1, 5, 5>(1.0F - past, past) * mass;
  const auto add = [toRow](float* at, const Float4& weights) {
    at[0] += weights[0];
    at[1] += weights[1];
    at[toRow] += weights[2];
    at[toRow + 1] += weights[3];
  };
  float* corner = &liquid_.values[node[0] + node[1] * toRow + node[2] * toLayer];
  const Float4 front = square * spread<2>(past);
  add(corner, square - front);
  add(corner + toLayer, front);
}

void ChurnField::blur(Field& field) {
  for (int pass = 0; pass < 3 * kBlurs; ++pass) {
    const Index next = liquid_.strides()[pass % 3];
    const Index end = liquid_.size() - next;
    const float* from = field.data();
    float* to = scratch_.data();
    for (Index i = next; i < end; i += Grid::kGroup) {
      (0.5F * fourAt(from, i) + 0.25F * (fourAt(from, i - next) + fourAt(from, i + next)))
          .store(to + i);
    }
    std::fill(to, to + next, 0.0F);
    std::fill(scratch_.begin() + end, scratch_.end(), 0.0F);
    field.swap(scratch_);
  }
}

void ChurnField::blendWith(const CalmSurface& calm) {
  const float width = kFallWidth * liquid_.spacing;
  const auto weight = static_cast<float>(calm.weight);
  liquid_.forEachNode([&](const Cell& node, Index i) {
    if (perRoom_[i] == 0.0F) return;
    const Vec3f point = liquid_.pointAt(node);
    auto depth = static_cast<float>(calm.plane.depthOf(point));
    if (std::abs(depth) < calm.relief.bound() + 0.5F * width) depth += calm.relief.heightAt(point);
    float& fill = liquid_.values[i];
    fill += weight * (std::clamp(0.5F + depth / width, 0.0F, 1.0F) - fill);
  });
}

// A node's cube is cut where its own fill and slope say. Newton's method finds the level.
float ChurnField::levelFor(float nodes, float lostAtWall) {
  const float* fill = liquid_.values.data();
  const float* inside = inside_.data();
  float* perSlope = scratch_.data();
  const std::array strides = liquid_.strides();
  const Index first = strides[2];
  const Index end = liquid_.size() - strides[2];
  for (Index i = first; i < end; i += Grid::kGroup) {
    Float4 squared = 1e-3F;
    for (const Index next : strides) {
      const Float4 rise = fourAt(fill, i + next) - fourAt(fill, i - next);
      squared += rise * rise;
    }
    (2.0F / sqrt(squared)).store(perSlope + i);
  }
  float level = kHalfFull;
  for (int tries = 0; tries < kLevelTries; ++tries) {
    Float4 enclosed;
    Float4 loss = 1e-3F;
    for (Index i = first; i < end; i += Grid::kGroup) {
      const Float4 depth = (fourAt(fill, i) - level) * fourAt(perSlope, i);
      // Across a wall, 6 s (1 − s) of the shares s that are inside sums to 1.
      const Float4 room =
          fourAt(inside, i) * (1.0F - 6.0F * lostAtWall * (1.0F - fourAt(inside, i)));
      enclosed += room * clamp(0.5F + depth, 0.0F, 1.0F);
      loss += select(abs(depth) < 0.5F, room * fourAt(perSlope, i), 0.0F);
    }
    const float change = std::clamp((enclosed.sum() - nodes) / loss.sum(), -0.15F, 0.15F);
    level = std::clamp(level + change, kThinnestFill, kThickestFill);
    if (std::abs(change) < 0.01F) break;
  }
  return level;
}

}  // namespace decant
