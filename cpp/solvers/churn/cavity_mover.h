#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "numerics/flip/lattices.h"
#include "solvers/churn/cavity_map.h"

namespace decant {

/// A particle that has gone out by a mouth, in the vessel's frame.
struct Leaver {
  Vec3 position{0.0};
  Vec3 velocity{0.0};
  bool isSpray = false;  ///< It was flying by itself.
};

/// The part of a substep in which particles take the grid's change and move within a cavity. One
/// that ends in a wall is put back by the cavity's distances, so none is lost at any speed.
class CavityMover {
 public:
  /// In one substep, in cells.
  static constexpr float kFarthestMove = 6.0F;

  struct Room {
    const CavityMap& map;
    const GridFrame& grid;
    bool isShut;
  };
  struct Tally {
    float topSpeed = 0.0F;  ///< Of those that the grid carries.
    Float4 given;           ///< The velocity that the walls have given them, summed.
  };

  /// Those that go out are removed, and appended to `leavers`.
  Tally move(const FlipSubstep& step, const LatticeLanes& lattices, const Room& room,
             std::vector<Particle>& particles, std::vector<Leaver>& leavers);

 private:
  /// A particle on its way, in cells.
  struct Trip {
    Float4 start;
    Float4 end;
    Float4 velocity;
    Float4 wall;  ///< The gradient of the distance to it, and that distance.
    float carried;
    bool hasLeft;
  };

  void carry(const FlipSubstep& step, const LatticeLanes& lattices,
             std::span<const Particle> particles);
  void letOut(const Room& room, std::vector<Leaver>& leavers);
  void meetWalls(const FlipSubstep& step, const Room& room);

  std::vector<Trip> trips_;
  /// Those that may meet a wall. Whether one does cannot be foreseen, so each pass lists them for
  /// the next instead of branching.
  std::vector<std::uint32_t> nearWall_;
};

}  // namespace decant
