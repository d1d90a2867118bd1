#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numerics/flip/substep.h"
#include "numerics/particle.h"
#include "numerics/point_lanes.h"

namespace decant {

/// Transfers between particles and the grid. There are four lattices: the faces across x, y and z,
/// and the cell centres. Each node holds a pair of numbers, so two neighbouring nodes are one load,
/// and the four lattices are worked on as four lanes.
///
/// Weights are trilinear. What would fall behind a side of the grid goes to the nodes before it.
class LatticeLanes {
 public:
  static constexpr int kCenters = 3;

  /// The first and the second of each pair.
  struct Pairs {
    Float4 first;
    Float4 second;
  };

  LatticeLanes(const Grid& grid, float* pairs);

  [[nodiscard]] static Float4 placeOf(const Particle& particle) {
    return toLanes(particle.position) * (1.0F / kSpacingsInCell);
  }
  [[nodiscard]] bool isOutside(const Float4& place) const {
    return Float4::bitsOf((place < 0.0F) | (place > cells_)) != 0;
  }
  /// The cell that a place is in, or is nearest to.
  [[nodiscard]] Float4 cellOf(const Float4& place) const {
    return floor(clamp(place, 0.0F, lastFace_));
  }
  [[nodiscard]] std::int32_t rowOf(const Float4& cell) const {
    return static_cast<std::int32_t>(cell[1] + cell[2] * cells_[1]);
  }

  /// Four nodes of one lattice, from `index` on.
  [[nodiscard]] Pairs load(int lattice, Index index) const {
    const float* at = pairs_ + 2 * (lattice * size_ + index);
    const Float4 low = Float4::load(at);
    const Float4 high = Float4::load(at + kLaneCount);
    return {.first = Float4::shuffle<0, 2, 4, 6>(low, high),
            .second = Float4::shuffle<1, 3, 5, 7>(low, high)};
  }
  void store(int lattice, Index index, const Pairs& pairs) const {
    float* at = pairs_ + 2 * (lattice * size_ + index);
    Float4::shuffle<0, 4, 1, 5>(pairs.first, pairs.second).store(at);
    Float4::shuffle<2, 6, 3, 7>(pairs.first, pairs.second).store(at + kLaneCount);
  }

  /// Adds (weight × the lattice's lane of `values`, weight) to the nodes round a place.
  /// `mass` is in particles.
  [[gnu::always_inline]] void deposit(const Float4& place, const Float4& values,
                                      float mass = 1.0F) const {
    const Stencil stencil = stencilAt(place);
    const Float4 high = stencil.x * mass;
    const Float4 low = mass - high;
    const auto rows = transpose(low * values, low, high * values, high);
    forEachLattice([&]<int Lattice> {
      float* at = pairs_ + stencil.nodes[Lattice];
      const auto add = [&](float* near, const Float4& layer) {
        const Float4 upper = layer * spread<Lattice>(stencil.y);
        (Float4::load(near) + (layer - upper)).store(near);
        (Float4::load(near + toNextRow_) + upper).store(near + toNextRow_);
      };
      const Float4 front = rows[Lattice] * spread<Lattice>(stencil.z);
      add(at, rows[Lattice] - front);
      add(at + toNextLayer_, front);
    });
  }

  /// Each lattice's pair at a place.
  [[nodiscard, gnu::always_inline]] Pairs sample(const Float4& place) const {
    const Stencil stencil = stencilAt(place);
    const auto mix = [](const Float4& a, const Float4& b, const Float4& share) {
      return a + share * (b - a);
    };
    std::array<Float4, kLaneCount> rows;
    forEachLattice([&]<int Lattice> {
      const float* at = pairs_ + stencil.nodes[Lattice];
      const auto layer = [&](const float* near) {
        return mix(Float4::load(near), Float4::load(near + toNextRow_), spread<Lattice>(stencil.y));
      };
      rows[Lattice] = mix(layer(at), layer(at + toNextLayer_), spread<Lattice>(stencil.z));
    });
    const auto [a, b, nextA, nextB] = transpose(rows[0], rows[1], rows[2], rows[3]);
    return {.first = mix(a, nextA, stencil.x), .second = mix(b, nextB, stencil.x)};
  }

 private:
  /// For each lattice, the node below a place and how far past it the place is.
  struct Stencil {
    Int4 nodes;
    Float4 x;
    Float4 y;
    Float4 z;
  };

  [[gnu::always_inline]] static void forEachLattice(const auto& work) {
    work.template operator()<0>();
    work.template operator()<1>();
    work.template operator()<2>();
    work.template operator()<3>();
  }

  [[nodiscard, gnu::always_inline]] Stencil stencilAt(const Float4& place) const {
    const Float4 amongFaces = clamp(place, 0.0F, lastFace_);
    const Float4 amongCenters = clamp(place - 0.5F, 0.0F, lastCenter_);
    const Float4 face = floor(amongFaces);
    const Float4 center = floor(amongCenters);
    const Float4 along = center * strides_;
    const Float4 nodes =
        spread<0>(along) + spread<1>(along) + spread<2>(along) + (face - center) * strides_;
    const Float4 pastFace = amongFaces - face;
    const Float4 pastCenter = amongCenters - center;
    return {.nodes = nodes.as<std::int32_t>() + origins_,
            .x = Float4::shuffle<0, 4, 4, 4>(pastFace, pastCenter),
            .y = Float4::shuffle<5, 1, 5, 5>(pastFace, pastCenter),
            .z = Float4::shuffle<6, 6, 2, 6>(pastFace, pastCenter)};
  }

  float* pairs_;
  Index size_;
  Index toNextRow_;
  Index toNextLayer_;
  Int4 origins_;
  Float4 strides_;
  Float4 cells_;
  Float4 lastFace_;
  Float4 lastCenter_;
};

/// The lattices' storage, and the way from particles to them.
class Lattices {
 public:
  explicit Lattices(const Grid& grid);

  [[nodiscard]] LatticeLanes lanes() { return {grid_, pairs_.data()}; }

  /// Sorts the particles by row, and leaves their momentum and mass in the pairs.
  void collect(ThreadPool& threads, std::vector<Particle>& particles);
  /// The cells that those were in.
  [[nodiscard]] const CellRange& occupied() const { return occupied_; }

 private:
  void sort(ThreadPool& threads, std::vector<Particle>& particles);

  Grid grid_;
  Field pairs_;
  CellRange occupied_;
  std::vector<std::uint32_t> cursors_;  ///< By part of the particles, then by row.
  std::vector<std::uint32_t> layerStarts_;
  std::vector<Particle> sorted_;
};

}  // namespace decant
