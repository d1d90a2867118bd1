#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/id.h"
#include "solvers/common/layers.h"
#include "solvers/particles/pace.h"
#include "solvers/particles/particle_index.h"

namespace decant {

/// What a particle fluid meets in one step.
struct ParticleStep {
  Vec3 gravity;
  std::span<const Obstacle> obstacles;
  double dt;
  int mostRounds;
};

/// Liquid as particles of one size. It is well stirred: each particle is a cubed spacing of the
/// whole, solutes and all. What has joined it and is not yet enough for a particle waits unseen.
class ParticleFluid {
 public:
  static constexpr std::size_t kMostParticles = 500'000;

  ParticleFluid() = default;
  /// `recipe` is a cubic metre of what `fillBox` adds.
  ParticleFluid(Id id, double spacing, const Portion& recipe)
      : id_(id), recipe_(recipe), frame_{.unit = spacing} {}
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
  /// Stirs in liquid, and makes as many as `room` particles of it in free places near `point`.
  void receive(const Portion& liquid, const Vec3& point, const Vec3& velocity,
               std::span<const Obstacle> obstacles, std::size_t room);
  /// Removes `surplus` of its particles, but not all, and lets the rest grow to hold all its
  /// liquid.
  void coarsen(std::size_t surplus);

  void step(const ParticleStep& step, ParticleSolver& solver, ThreadPool& threads);
  void wake();
  void clearCollisions() { collisions_ = {}; }

  /// Removes the particles for which `leaves(particle)` holds, each time calling `take(liquid)` for
  /// each phase. The last to go takes what was waiting too.
  void extract(const auto& leaves, const auto& take) {
    std::size_t left = particles_.size();
    for (Particle& particle : particles_) {
      if (!leaves(particle)) continue;
      const double share = --left > 0 ? particleVolume() / liquid_.volume() : 1.0;
      for (std::size_t layer = liquid_.size(); layer-- > 0;) {
        take(liquid_.take(layer, liquid_[layer].volume * share));
      }
      particle.rank = kGone;
    }
    if (left < particles_.size()) sweepUp();
  }

  /// Makes `contains` fast until the particles next change.
  void index() { index_.build(particles_); }
  [[nodiscard]] bool contains(const Vec3& point) const;
  /// Whether floats can no longer tell where it is to a hundredth of a spacing.
  [[nodiscard]] static bool isAstray(const Particle& particle);

  [[nodiscard]] Id id() const { return id_; }
  [[nodiscard]] bool isSpill() const { return recipe_.volume == 0.0; }
  [[nodiscard]] Id source() const { return source_; }
  [[nodiscard]] double spacing() const { return frame_.unit; }
  [[nodiscard]] const LocalFrame& frame() const { return frame_; }
  [[nodiscard]] std::span<const Particle> particles() const { return particles_; }
  [[nodiscard]] const Layers& liquid() const { return liquid_; }
  [[nodiscard]] const Portion& recipe() const { return recipe_; }
  [[nodiscard]] bool isAsleep() const { return asleep_; }
  /// Rises whenever the particles change.
  [[nodiscard]] double revision() const { return revision_; }
  /// Since they were last cleared.
  [[nodiscard]] const CollisionCounts& collisions() const { return collisions_; }
  /// Holds every place where particles were made.
  [[nodiscard]] const Box<Vec3>& birthplace() const { return birthplace_; }
  /// Holds all that the particles can feel in the coming step.
  [[nodiscard]] Box<Vec3> reach(const Vec3& gravity, double dt) const;

  /// Completes a fluid whose fields have been read. Returns whether they make sense.
  [[nodiscard]] bool finishLoading();

  static void fields(auto& self, auto& visit) {
    visit(self.id_, self.source_, self.recipe_, self.frame_, self.particles_, self.liquid_,
          self.birthplace_.low, self.birthplace_.high, self.quietTime_, self.asleep_,
          self.revision_);
  }

 private:
  static constexpr std::uint32_t kGone = ~std::uint32_t{0};

  [[nodiscard]] double particleVolume() const { return cube(frame_.unit); }
  [[nodiscard]] bool isFree(const Vec3& point, std::span<const Particle> others,
                            std::span<const Obstacle> obstacles) const;
  void noteBirths(const Box<Vec3>& box);
  void add(const Vec3& point, const Vec3& velocity);
  void sweepUp();
  void recenter();
  void noteChanged();

  Id id_ = kNoId;
  Id source_ = kNoId;
  Portion recipe_;
  LocalFrame frame_;  ///< Its unit is the spacing.
  std::vector<Particle> particles_;
  Layers liquid_;
  Box<Vec3> birthplace_{.low = Vec3{0.0}, .high = Vec3{0.0}};
  double quietTime_ = 0.0;  ///< s.
  bool asleep_ = true;
  double revision_ = 0.0;

  // These follow from the rest, or affect nothing.
  Census census_;
  ParticleIndex index_;
  CollisionCounts collisions_;
  std::vector<std::uint32_t> newRanks_;
};

}  // namespace decant
