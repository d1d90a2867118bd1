#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "solvers/common/particle_liquid.h"
#include "solvers/particles/particle_index.h"
#include "solvers/particles/time_scales.h"

namespace decant {

/// What a particle fluid meets in one step.
struct ParticleStep {
  Vec3 gravity;
  std::span<const Obstacle> obstacles;
  double dt;
  int mostRounds;
};

/// Particles that push and pull on their neighbours, and can go anywhere.
class ParticleFluid : public ParticleLiquid {
 public:
  static constexpr std::size_t kMostParticles = 500'000;
  /// Liquid that joins looks this many spacings away for free places.
  static constexpr int kFarthestPlace = 6;

  ParticleFluid() = default;
  /// `recipe` is a cubic metre of what `fillBox` adds.
  ParticleFluid(Id id, double spacing, const Portion& recipe)
      : ParticleLiquid(id, recipe, {.unit = spacing}) {}
  /// One that the world makes of what `source` poured. It has no recipe.
  [[nodiscard]] static ParticleFluid spill(Id id, double spacing, Id source) {
    ParticleFluid fluid(id, spacing, {});
    fluid.source_ = source;
    return fluid;
  }

  /// How many places a box has for particles along each axis.
  [[nodiscard]] Vec3 sitesIn(const Box<Vec3>& box) const;
  /// Whether particles in the box could be measured from the same origin as the others.
  [[nodiscard]] bool canReach(const Box<Vec3>& box) const;
  /// Puts a particle at each of those places that no solid or particle takes. Returns what it
  /// added.
  Portion fillBox(const Box<Vec3>& box, const Vec3& velocity, std::span<const Obstacle> obstacles);
  /// Comes before any `receive` in each of the world's steps.
  void beginStep() { failedSearches_ = 0; }
  /// Stirs in liquid, and makes as many as `room` particles of it in free places near `point`.
  void receive(const Portion& liquid, const Vec3& point, const Vec3& velocity,
               std::span<const Obstacle> obstacles, std::size_t room);
  /// Removes `surplus` of its particles, but not all, and lets the rest grow to hold all its
  /// liquid.
  void coarsen(std::size_t surplus);

  void step(const ParticleStep& step, ParticleSolver& solver, ThreadPool& threads);
  /// Stops it where it is, until something wakes it.
  void sleep();

  /// Removes the particles for which `leaves(particle)` holds, each time calling `take(liquid)` for
  /// each phase. The last to go takes what was waiting too.
  void extract(const auto& leaves, const auto& take) {
    if (release(leaves, take)) finishRemoval();
  }

  /// Makes `contains` fast until the particles next change.
  void index() { index_.build(particles_); }
  [[nodiscard]] bool contains(const Vec3& point) const;
  /// Whether floats can no longer tell where it is to a hundredth of a spacing.
  [[nodiscard]] static bool isAstray(const Particle& particle);

  [[nodiscard]] Id source() const { return source_; }
  /// Holds every place where particles were made.
  [[nodiscard]] const Box<Vec3>& birthplace() const { return birthplace_; }
  /// Holds all that the particles can feel in the coming step.
  [[nodiscard]] Box<Vec3> reach(const Vec3& gravity, double dt) const;

  /// Completes a fluid whose fields have been read. Returns whether they make sense.
  [[nodiscard]] bool finishLoading();

  static void fields(auto& self, auto& visit) {
    ParticleLiquid::fields(self, visit);
    visit(self.source_, self.birthplace_.low, self.birthplace_.high, self.cohesionOwed_);
  }

 private:
  void noteBirths(const Box<Vec3>& box);
  void finishRemoval();
  void recenter();
  void noteChanged();

  Id source_ = kNoId;
  Box<Vec3> birthplace_{.low = Vec3{0.0}, .high = Vec3{0.0}};
  double cohesionOwed_ = 0.0;  ///< s.

  int failedSearches_ = 0;  ///< For free places, in the step in hand.

  // These follow from the rest.
  ParticleStats stats_;
  ParticleIndex index_;
};

}  // namespace decant
