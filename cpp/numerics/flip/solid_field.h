#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "numerics/flip/substep.h"

namespace decant {

/// The tangent plane of the nearest solid to each cell's centre.
struct SolidPlanes {
  Field clearance;   ///< To the solid; negative inside.
  Field gap;         ///< The same once it has been thickened.
  FaceField normal;  ///< Out of it.
};

/// The solids as a grid sees them. A closed side
/// of the grid is a solid that fills the ghosts behind it.
///
/// A wall thinner than a cell is thickened to one, so that the liquid on one side does not feel the
/// other. The field depends only on where the obstacles are, and so is no part of a snapshot.
class SolidField : public SolidPlanes {
 public:
  /// No distance is recorded as more than this.
  static constexpr float kFar = 5.0F;
  /// Within this of a solid, distances are exact. Further off they are lower bounds.
  static constexpr float kExactWithin = 1.6F;
  /// Particles keep this far from a solid.
  static constexpr float kStandOff = 0.05F;
  /// A cell whose centre is deeper than this in a solid is shut on every side.
  static constexpr float kBuried = -0.3F;

  SolidField(const GridFrame& frame, const OpenSides& sides);

  /// Takes the obstacles at their `start`. Only those that move, come or go are measured again.
  void mark(ThreadPool& threads, std::span<const GridObstacle> obstacles);
  /// In place of obstacles, one solid that never moves and is thicker than a cell.
  /// `proximityAt(point)` is in metres.
  void enclose(const std::function<Proximity(const Vec3&)>& proximityAt);

  /// Whether a particle may rest at the middle of an octant. Sites are counted in spacings.
  [[nodiscard]] bool isFree(const Cell& site) const {
    const unsigned octant = (site.x & 1) + 2 * (site.y & 1) + 4 * (site.z & 1);
    return ((freeSites_[grid_.indexOf(site / 2)] >> octant) & 1U) != 0;
  }
  [[nodiscard]] static Vec3f vectorAt(const FaceField& field, Index i) {
    return {field[0][i], field[1][i], field[2][i]};
  }

  // At the centres, with the planes.
  FaceField motion;  ///< The solid's velocity.
  Field room;        ///< The share of the space round the centre that is free; 0 in ghosts.
  // On the faces.
  FaceField open;  ///< The share of each face that liquid can pass.

 private:
  /// An obstacle that was at rest.
  struct Fixture {
    Id owner;
    double stamp;
    Pose pose;
    CellRange cells;

    bool operator==(const Fixture&) const = default;
  };

  [[nodiscard]] CellRange findFixtures(std::span<const GridObstacle> obstacles);
  void markStill(const Row& row, std::span<const GridObstacle> obstacles);
  void markAll(const Row& row, std::span<const GridObstacle> obstacles);
  void measureFrom(const Obstacle& obstacle, Row row, SolidPlanes& planes);
  void refresh(ThreadPool& threads, std::span<const GridObstacle> obstacles, CellRange changed,
               CellRange range);
  void measureRoom(ThreadPool& threads, const CellRange& range);
  void finishCell(const Cell& cell, Index i);
  [[nodiscard]] float openShare(int axis, Index i) const;
  [[nodiscard]] float roomAt(const Cell& cell, Index i) const;
  [[nodiscard]] CellRange cellsNear(const Obstacle& obstacle) const;

  GridFrame frame_;
  Grid grid_;
  OpenSides sides_;
  CellFlags freeSites_;  ///< A bit for each octant of a cell.
  SolidPlanes still_;    ///< Of the fixtures alone.
  std::vector<Fixture> fixtures_;
  std::vector<Fixture> formerFixtures_;
  CellRange stirred_;  ///< All that moving obstacles were near.
};

}  // namespace decant
