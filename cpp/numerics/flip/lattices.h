#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numerics/flip/particle_lanes.h"

namespace decant {

/// Transfers between particles and the grid. There are four lattices: the faces across x, y and z,
/// and the cell centres. Each node holds a pair of numbers, so two neighbouring nodes are one load.
///
/// Weights are trilinear. What would fall behind a side of the grid goes to the nodes before it.
class LatticeLanes {
 public:
  static constexpr int kCenters = 3;
  /// Particles are taken at most this many groups of lanes at a time, each stage of the work for
  /// all of them before the next. Then no read waits on a long chain of arithmetic.
  static constexpr std::size_t kGroupsInBatch = 16;
  static constexpr std::size_t kBatchSize = kGroupsInBatch * kLaneCount;

  /// The first and the second of each pair.
  struct Pairs {
    Float4 first;
    Float4 second;
  };

  /// What `LiquidFlow` has left at four places.
  struct Sample {
    std::array<Pairs, 4> pairs;  ///< By lattice.

    /// How far liquid there moves.
    [[nodiscard]] Vec3x4 carry() const {
      return {.x = pairs[0].first, .y = pairs[1].first, .z = pairs[2].first};
    }
    /// What to add to the share of its velocity that a particle keeps.
    [[nodiscard]] Vec3x4 kick() const {
      return {.x = pairs[0].second, .y = pairs[1].second, .z = pairs[2].second};
    }
    [[nodiscard]] const Float4& fill() const { return pairs[kCenters].first; }
    [[nodiscard]] const Float4& clearance() const { return pairs[kCenters].second; }
  };

  /// Particles with their samples.
  struct Batch {
    std::array<ParticleLanes, kGroupsInBatch> groups;
    std::array<Sample, kGroupsInBatch> samples;
  };

  LatticeLanes(const Grid& grid, float* pairs);

  [[nodiscard]] static Float4 placeOf(const Particle& particle) {
    return toLanes(particle.position) * (1.0F / kSpacingsInCell);
  }
  [[nodiscard]] Float4::Mask isOutside(const Vec3x4& place) const {
    return (min(place.x, min(place.y, place.z)) < 0.0F) | (place.x > cells_.x) |
           (place.y > cells_.y) | (place.z > cells_.z);
  }
  [[nodiscard]] bool isOutside(const Vec3f& place) const {
    return Float4::any(isOutside(Vec3x4::all(place)));
  }
  /// The cell that a place is in, or is nearest to.
  [[nodiscard]] Vec3x4 cellOf(const Vec3x4& place) const {
    const auto along = [](const Float4& x, const Float4& last) {
      return floor(clamp(x, 0.0F, last));
    };
    return alongEachAxis(along, place, lastFace_);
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

  /// Adds (weight × velocity, weight) to the nodes round each particle of at most a batch.
  /// `masses` are in particles.
  void deposit(std::span<const ParticleLanes> groups, const Float4* masses) const;

  /// Each lattice's pair at the places of at most a batch.
  void sample(std::span<const ParticleLanes> groups, Sample* samples) const;
  /// Loads and samples at most `kBatchSize` particles. The result lasts until this thread's next
  /// call.
  [[nodiscard]] const Batch& sample(std::span<const Particle> particles) const;

 private:
  /// For one lattice, the node below each of four places and how far past it the place is.
  struct Stencil {
    std::array<std::int32_t, kLaneCount> nodes;
    Float4 x;
    std::array<float, kLaneCount> y;
    std::array<float, kLaneCount> z;
  };

  /// Four for each group, by lattice. They last until this thread's next call.
  [[nodiscard]] const Stencil* stencilsOf(std::span<const ParticleLanes> groups) const;

  float* pairs_;
  Index size_;
  Index origin_;
  Index toNextRow_;
  Index toNextLayer_;
  Vec3x4 cells_;
  Vec3x4 lastFace_;
  Vec3x4 lastCenter_;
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
  /// Whoever else writes to the pairs must say in which cells, for only those are cleared.
  void noteWritten(const CellRange& cells);
  /// Outside these nodes every pair is 0. Along x they start at a group.
  [[nodiscard]] const CellRange& written() const { return written_; }

 private:
  void sort(ThreadPool& threads, std::vector<Particle>& particles);
  [[nodiscard]] CellRange countRows(std::span<const Particle> particles, std::int32_t* rows,
                                    std::uint32_t* counts);
  void depositSlab(std::span<const Particle> particles);

  Grid grid_;
  Field pairs_;
  CellRange occupied_;
  CellRange written_;
  std::vector<std::uint32_t> cursors_;  ///< By part of the particles, then by row.
  std::vector<std::uint32_t> layerStarts_;
  std::vector<std::int32_t> rows_;  ///< Of each particle, before the sort.
  std::vector<Particle> sorted_;
};

}  // namespace decant
