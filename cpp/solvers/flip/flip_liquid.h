#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "coupling/liquid_locator.h"
#include "geometry/solids/plane_collider.h"
#include "numerics/flip/substep.h"
#include "solvers/common/particle_liquid.h"

namespace decant {

struct FlipWorkspace;

struct FlipSettings {
  double step = 1.0 / 120.0;  ///< s.
  /// The share of its own velocity that a particle trades for the grid's in a step.
  double picRatio = 0.05;
  double speedLimit = 100.0;  ///< m/s.

  static void fields(auto& self, auto& visit) { visit(self.step, self.picRatio, self.speedLimit); }
};

/// Liquid whose particles carry its momentum, and whose pressure is found on a grid (Brackbill and
/// Ruppel 1986; Zhu and Bridson 2005). A full cell holds eight particles.
class FlipLiquid : public ParticleLiquid {
 public:
  static constexpr std::int64_t kMostCells = 1 << 21;
  static constexpr std::size_t kMostParticles = 2'000'000;
  static constexpr int kMostSubsteps = 64;

  /// For a snapshot to fill, and `finishLoading` to finish.
  FlipLiquid() = default;
  /// Throws `Error` if a grid is too large.
  static void requireRoomFor(const GridFrame& grid);
  /// An empty grid, which has passed that check.
  FlipLiquid(Id id, const Portion& recipe, const GridFrame& grid, const OpenSides& sides,
             const FlipSettings& settings);
  /// Returns whether the fields that have been read make sense.
  [[nodiscard]] bool finishLoading();

  /// Puts a particle in each octant of a cell whose middle is in the box, unless a solid or liquid
  /// is there. Returns what it added. Throws `Error` if that could be too many.
  Portion fillBox(ThreadPool& threads, const Box<Vec3>& box, const Vec3& velocity,
                  std::span<const GridObstacle> near);
  /// Stirs in liquid, and makes particles of it round `point`.
  void receive(const Portion& liquid, const Vec3& point, const Vec3& velocity,
               std::span<const Obstacle> obstacles);
  /// Takes in one step of the world, and takes those of its own that fall due. Returns whether any
  /// did.
  bool advance(ThreadPool& threads, const Vec3& gravity, std::span<const GridObstacle> near,
               double dt);
  /// Removes the particles that have left by an open side, and calls `take(particle, liquid)` for
  /// each phase of each.
  void drain(const auto& take) {
    const Particle* leaver = nullptr;
    const auto leaves = [&](const Particle& particle) {
      leaver = &particle;
      return hasLeft(particle);
    };
    if (!hasOpenSide() || !release(leaves, [&](const Portion& part) { take(*leaver, part); }))
      return;
    removeGone();
    if (particles_.empty()) forgetCells();
    wake();
  }
  void setPicRatio(double ratio) { settings_.picRatio = ratio; }
  void beginFrame() {
    clearCollisions();
    slowed_ = 0;
  }

  /// Tells falling liquid whether it has reached this one. A point counts as wet if it is in the
  /// liquid, or at a closed side that liquid would lie on, or up to `stride` metres through that
  /// side.
  [[nodiscard]] std::optional<LiquidSample> locate(const Vec3& point, const Vec3& up,
                                                   double stride) const;
  /// Above the air's, Pa.
  [[nodiscard]] double pressureAt(const Vec3& point, const Vec3& gravity) const;
  /// The y of the highest surface over a point, if there is liquid there.
  [[nodiscard]] std::optional<double> surfaceHeightAt(double x, double z) const;

  /// Each is solid outside the grid.
  [[nodiscard]] std::span<const PlaneCollider> closedSides() const;
  [[nodiscard]] static bool isCeiling(const PlaneCollider& side, const Vec3& up) {
    return glm::dot(side.proximity({}).normal, up) < -0.7;
  }
  /// Whether a solid in this sphere reaches into the grid, and is behind no side but a ceiling.
  [[nodiscard]] bool surrounds(const Sphere& solid, const Vec3& up) const;

  [[nodiscard]] const GridFrame& grid() const { return grid_; }
  [[nodiscard]] const OpenSides& sides() const { return sides_; }
  [[nodiscard]] const FlipSettings& settings() const { return settings_; }
  /// In the last step.
  [[nodiscard]] int substeps() const { return substeps_; }
  /// How often the speed limit has slowed a particle in this frame.
  [[nodiscard]] std::uint32_t slowed() const { return slowed_; }

  static void fields(auto& self, auto& visit) {
    ParticleLiquid::fields(self, visit);
    visit(self.grid_, self.sides_, self.settings_, self.cells_, self.tracks_, self.sinceStep_,
          self.flowSpeed_, self.substeps_);
  }

 private:
  /// Lets the workspace's type stay out of this header.
  struct Disposer {
    void operator()(FlipWorkspace* work) const;
  };

  void step(ThreadPool& threads, const Vec3& gravity, std::span<const GridObstacle> near,
            const Range& shares);
  [[nodiscard]] double longestSubstep(const Vec3& gravity,
                                      std::span<const GridObstacle> near) const;
  void moveObstacles(std::span<const GridObstacle> near, const Range& shares);
  void noteSpeed(const Vec3& gravity, double topSpeed);
  void noteBirths(const Vec3& velocity);
  void forgetCells();
  [[nodiscard]] double fillAt(const Vec3& place) const;
  [[nodiscard]] bool hasOpenSide() const { return sides_ != OpenSides{}; }
  [[nodiscard]] bool hasLeft(const Particle& particle) const;

  GridFrame grid_;
  OpenSides sides_{};
  FlipSettings settings_;
  LiquidCells cells_;
  ObstacleTracks tracks_;
  double sinceStep_ = 0.0;  ///< s.
  double flowSpeed_ = 0.0;  ///< The greatest in the liquid, in cells a second.
  int substeps_ = 0;

  // These follow from the rest, or affect nothing.
  std::unique_ptr<FlipWorkspace, Disposer> work_;
  std::uint32_t slowed_ = 0;
};

}  // namespace decant
