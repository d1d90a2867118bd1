#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/id.h"
#include "numerics/particle.h"
#include "numerics/particle_walls.h"
#include "solvers/common/layers.h"

namespace decant {

/// Liquid as particles of one size, whichever solver moves them. It is well stirred: each particle
/// is a cubed spacing of the whole, solutes and all. What has joined it and is not yet enough for a
/// particle waits unseen.
class ParticleLiquid {
 public:
  void wake() {
    quietTime_ = 0.0;
    asleep_ = particles_.empty();
  }
  void clearCollisions() { collisions_ = {}; }

  [[nodiscard]] Id id() const { return id_; }
  [[nodiscard]] bool isSpill() const { return recipe_.volume == 0.0; }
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

  static void fields(auto& self, auto& visit) {
    visit(self.id_, self.recipe_, self.frame_, self.particles_, self.liquid_, self.quietTime_,
          self.asleep_, self.revision_);
  }

 protected:
  /// The rank of a particle that `removeGone` is to remove.
  static constexpr std::uint32_t kGone = ~std::uint32_t{0};

  ParticleLiquid() = default;
  /// `recipe` is a cubic metre of what filling it adds, or nothing for a spill.
  ParticleLiquid(Id id, const Portion& recipe, const LocalFrame& frame)
      : id_(id), recipe_(recipe), frame_(frame) {}

  [[nodiscard]] double particleVolume() const { return cube(frame_.unit); }
  /// How many particles its liquid is enough for, with at most `room` more than there are.
  [[nodiscard]] std::size_t particlesDue(std::size_t room) const;

  void add(const Vec3& point, const Vec3& velocity);
  /// Stirs in enough of the recipe for `count` particles, and returns that.
  Portion supply(std::size_t count);

  /// Marks as gone the particles for which `leaves(particle)` holds, each time calling
  /// `take(liquid)` for each phase. The last to go takes what was waiting too. Returns whether any
  /// has gone.
  bool release(const auto& leaves, const auto& take) {
    std::size_t left = particles_.size();
    for (Particle& particle : particles_) {
      if (!leaves(particle)) continue;
      const double share = --left > 0 ? particleVolume() / liquid_.volume() : 1.0;
      for (std::size_t layer = liquid_.size(); layer-- > 0;) {
        take(liquid_.take(layer, liquid_[layer].volume * share));
      }
      particle.rank = kGone;
    }
    return left < particles_.size();
  }
  /// The others keep their order.
  void removeGone();

  /// Whether fields that have been read make sense.
  [[nodiscard]] bool isWellFormed() const;

  Id id_ = kNoId;
  Portion recipe_;
  LocalFrame frame_;  ///< Its unit is the spacing.
  std::vector<Particle> particles_;
  Layers liquid_;
  double quietTime_ = 0.0;  ///< s.
  bool asleep_ = true;
  double revision_ = 0.0;
  CollisionCounts collisions_;  ///< Affects nothing.

 private:
  std::vector<std::uint32_t> newRanks_;
};

}  // namespace decant
