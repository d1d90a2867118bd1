#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "geometry/obstacle.h"
#include "solvers/floating/contact_solver.h"

namespace decant {

/// Where an obstacle would have begun the step, to end it at the velocity that it has.
[[nodiscard]] inline Pose startPoseOf(const Obstacle& obstacle, double dt) {
  return drifted(obstacle.end, obstacle.velocity, -dt);
}

/// No part of a body gets further than this from where its centre is, within a step. m.
[[nodiscard]] double reachOf(const FloatingBody& body, const Vec3& gravity, double dt);

/// A wall that holds in one body of a group, and that the others pass through.
struct OwnWall {
  std::size_t body = 0;  ///< Its place in the group.
  Obstacle wall;
};

/// Moves a group of bodies among each other and the world's solids. It keeps only scratch storage.
class RigidSolver {
 public:
  /// `immersions` has one entry for each of `bodies`, which are in id order.
  void step(std::span<FloatingBody* const> bodies, std::span<const Immersion> immersions,
            std::span<const Obstacle> obstacles, std::span<const OwnWall> ownWalls,
            const Vec3& gravity, double dt);
  /// Those of the last step.
  [[nodiscard]] std::span<const Knock> knocks() const { return contacts_.knocks(); }

 private:
  /// A solid that a body may meet in this step.
  struct Encounter {
    std::size_t body = 0;
    const Obstacle* obstacle = nullptr;
    Pose obstaclePose;
    Mover mover;
    Vec3 start{0.0};      ///< The body's centre, in the solid's frame.
    double travel = 0.0;  ///< How far the two may close, m.
  };

  void findEncounter(std::size_t index, const Obstacle& obstacle, double dt);
  void addPair(std::size_t first, std::size_t second, const Vec3& up, double dt);
  void addEncounter(Encounter& encounter);
  void holdBack(const Encounter& encounter);
  void liftOut(const Encounter& encounter, double dt);

  std::span<FloatingBody* const> bodies_;
  std::vector<Mover> movers_;
  std::vector<double> pushes_;  ///< How far a solid may push each body, m.
  std::vector<Encounter> encounters_;
  ContactPoints found_;
  ContactSolver contacts_;
};

}  // namespace decant
