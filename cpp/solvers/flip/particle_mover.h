#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/solids/plane_collider.h"
#include "numerics/flip/lattices.h"
#include "numerics/flip/solid_field.h"
#include "numerics/particle_walls.h"

namespace decant {

/// The part of a substep in which particles take the grid's change and move.
///
/// One that is out of the liquid flies freely instead. One that may reach a solid has its path
/// traced exactly, is jittered if that fails, and is given the grid's velocity if that fails too.
class ParticleMover {
 public:
  struct Tally {
    float topSpeed = 0.0F;
    float topLiquidSpeed = 0.0F;  ///< Of those that the grid carries.
    std::uint32_t slowed = 0;     ///< By the speed limit.
    bool hasStuck = false;        ///< Some particle has needed a recovery in this step.
  };

  /// The solids and the lattices must outlive it.
  ParticleMover(const GridFrame& frame, const OpenSides& sides, const SolidField& solids,
                Lattices& lattices);

  /// `obstacles` are as they move in this substep.
  Tally move(const FlipSubstep& step, std::span<const GridObstacle> obstacles,
             std::span<Particle> particles);
  [[nodiscard]] std::span<const PlaneCollider> closedSides() const { return sides_; }

 private:
  /// A particle on its way.
  struct Trip {
    Vec3f start;
    Vec3f end;
    Vec3f velocity;
    float slipping;  ///< The share of a wall's friction that the grid has not applied.
  };

  [[nodiscard]] Tally moveChunk(const FlipSubstep& step, std::span<Particle> particles) const;
  void meetSides(const FlipSubstep& step, const Float4& slipping, ParticleLanes& moved) const;
  [[nodiscard]] Recovery passSolids(const FlipSubstep& step, Trip& trip) const;
  void standOff(const FlipSubstep& step, Trip& trip, const Vec3f& solidMove) const;
  [[nodiscard]] Recovery sweep(Trip& trip) const;
  [[nodiscard]] bool isBuried(const Vec3f& place) const;
  [[nodiscard]] Vec3f nearestFree(const Vec3f& place) const;
  [[nodiscard]] Cell cellOf(const Vec3f& place) const;

  Grid grid_;
  LocalFrame frame_;  ///< Its unit is a cell.
  const SolidField& solids_;
  LatticeLanes lattices_;
  Float4 low_;  ///< Of the box that the closed sides keep particles in.
  Float4 high_;
  std::array<Vec3x4, 2> pastLayer_;  ///< The same for the box in which they feel no side.
  std::vector<PlaneCollider> sides_;
  std::vector<Obstacle> obstacles_;  ///< Then the closed sides.
  float solidTravel_ = 0.0F;
  std::vector<Tally> tallies_;
};

}  // namespace decant
