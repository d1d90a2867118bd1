#pragma once

#include <memory>
#include <span>

#include "numerics/grid/obstacle_tracks.h"
#include "numerics/grid/pressure_solver.h"
#include "solvers/smoke/substep.h"

namespace decant {

/// A gas on a grid, with the smoke and the heat that it carries.
class Smoke {
 public:
  static constexpr std::int64_t kMostCells = 1 << 22;
  /// The explicit solver hands what is left of a step to the stable one after this many.
  static constexpr int kMostSubsteps = 256;

  /// For a snapshot to fill, and `build` to finish.
  Smoke() = default;
  /// Still, clear air. Throws `Error` if the grid is too large.
  Smoke(Id id, const GridFrame& frame, const SmokeWalls& walls, double step,
        const SmokeSettings& settings);

  /// Whether `build` may trust a state that was read from bytes.
  [[nodiscard]] bool isWellFormed() const;
  void build();

  /// Takes in one step of the world, and takes those of its own that fall due.
  void advance(ThreadPool& threads, const Vec3& gravity, std::span<const GridObstacle> near,
               double dt);

  void wake() {
    state_.stillFor = 0.0;
    ++revision_;
  }
  /// These wake it.
  [[nodiscard]] SmokeSettings& editSettings() {
    wake();
    return state_.settings;
  }
  [[nodiscard]] std::vector<SmokeSource>& editSources() {
    wake();
    return state_.sources;
  }
  /// Lets a source act once, now.
  void puff(const SmokeSource& source);
  /// Makes solid, or frees, the cells whose centres are within `radius` of a box. The box is taken
  /// to be at least a cell thick.
  void paint(const Box<Vec3>& box, double radius, bool solid);
  /// One value for each of `Grid::faces`, x first. Walls and solids keep their own.
  void setVelocity(int axis, std::span<const float> values);
  /// One value for each cell, x first.
  void setDensity(std::span<const float> values) { setCarried(state_.gas.density, values, 0.0); }
  void setTemperature(std::span<const float> values) {
    setCarried(state_.gas.warmth, values, state_.settings.ambientTemperature);
  }

  [[nodiscard]] Id id() const { return state_.id; }
  [[nodiscard]] const SmokeState& state() const { return state_; }
  [[nodiscard]] bool isAsleep() const;
  /// Rises whenever it may have changed.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }

  static void fields(auto& self, auto& visit) { visit(self.state_); }

 private:
  /// What follows from the state, and scratch.
  struct Workspace {
    Workspace(const Grid& layout, const SmokeWalls& walls);

    Grid grid;
    Boundary boundary;
    PressureSolver pressure;
    Clearance clearance;
    SmokeScratch scratch;
    bool knowsSolids = false;  ///< `pressure` and `clearance` are up to date.
  };

  [[nodiscard]] Substep substep(ThreadPool& threads, double dt);
  void step(ThreadPool& threads, const Vec3& gravity, std::span<const GridObstacle> near);
  /// `speeds` are the `topSpeedsAlongAxes` as it begins.
  void flow(const Substep& step, bool isExplicit, const Vec3& speeds, const Vec3& gravity,
            std::span<const GridObstacle> near);
  void project(const Substep& step);
  void followObstacles(const Substep& step, std::span<const GridObstacle> near);
  void openFaces(ThreadPool& threads, const CellRange& range);
  void learnSolids(ThreadPool& threads);
  void completeEdit(const Substep& step);
  void setCarried(Carried& carried, std::span<const float> values, double zero);
  [[nodiscard]] Vec3 topSpeedsAlongAxes(ThreadPool& threads) const;
  [[nodiscard]] double topSpeed(ThreadPool& threads) const;

  SmokeState state_;
  std::unique_ptr<Workspace> work_;
  std::uint32_t revision_ = 0;
};

}  // namespace decant
