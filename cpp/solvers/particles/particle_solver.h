#pragma once

#include <span>
#include <vector>

#include "numerics/particle.h"
#include "numerics/particle_walls.h"
#include "solvers/particles/neighbors.h"

namespace decant {

/// The settings of a round, which is one search for neighbours and walls and the substeps that use
/// it. A step of the world takes one or more rounds. Lengths are in particle spacings.
struct Round {
  static constexpr int kSubsteps = 4;

  LocalFrame frame;
  float duration = 0.0F;  ///< s.
  Vec3f gravity{0.0F};
  float tension = 0.0F;  ///< σ/ρ.
  /// How many rounds' worth of cohesion this one gives, which may be none.
  float cohesionRounds = 1.0F;
  float adhesion = 0.0F;   ///< A wall's strongest pull.
  float viscosity = 0.0F;  ///< Kinematic.
  float grip = 1.0F;       ///< The share of that viscosity that acts on walls.
  /// Pressure and still walls speed no particle up beyond this, so none can be fired off.
  float speedLimit = 0.0F;
  float settlingSpeed = 0.0F;  ///< The same, round a particle that is settling.
};

/// Position-based fluids (Macklin and Müller 2013), with one iteration in each of several small
/// substeps (Macklin et al. 2019). It keeps nothing between rounds but storage, so fluids share
/// one.
class ParticleSolver {
 public:
  /// Set its obstacles before each round.
  [[nodiscard]] ParticleWalls& walls() { return walls_; }

  /// Moves the particles, and reorders them. There must be some.
  void run(const Round& round, std::span<Particle> particles, ThreadPool& threads);

 private:
  void load(std::span<const Particle> particles, ThreadPool& threads);
  void predict(std::size_t i);
  void findPressure(std::size_t i);
  void applyPressure(std::size_t i);
  void diffuse(float duration, ThreadPool& threads);
  void relaxViscosity(std::size_t i, float rate);
  void collide(std::size_t i);
  void store(std::size_t i, Particle& particle) const;
  [[nodiscard]] Vec3f velocityAround(std::size_t i) const;
  void settle(std::size_t i, std::span<Particle> particles) const;
  void forEach(ThreadPool& threads, const auto& work);

  // The passes take turns with two scratch arrays, which keeps a round's data in the cache.

  /// Where the particles are taken to be in the search for neighbours.
  std::vector<Float4>& searchPositions() { return sharedScratch_; }
  /// How far each particle is moved by its own pressure.
  std::vector<Float4>& ownShifts() { return ownScratch_; }
  /// Each position times its particle's pressure, with that pressure in the last lane.
  std::vector<Float4>& weightedPositions() { return sharedScratch_; }
  /// The velocities before viscosity acts on them.
  std::vector<Float4>& undiffusedVelocities() { return ownScratch_; }
  /// The velocities that the viscous pass in hand is writing.
  std::vector<Float4>& nextVelocities() { return sharedScratch_; }

  Round round_;
  float dt_ = 0.0F;    ///< Of a substep, s.
  float time_ = 0.0F;  ///< From the round's start to the substep's end, s.
  Neighbors neighbors_;
  ParticleWalls walls_;
  std::vector<Particle> starts_;
  std::vector<Float4> positions_;  ///< With 1 in the last lane.
  std::vector<Float4> velocities_;
  std::vector<Float4> accelerations_;
  std::vector<Float4> ownScratch_;     ///< Each particle reads only its own entry.
  std::vector<Float4> sharedScratch_;  ///< Neighbours read each other's entries.
};

}  // namespace decant
