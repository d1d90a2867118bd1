#pragma once

#include <array>

#include "numerics/flip/lattices.h"
#include "numerics/flip/solid_field.h"
#include "numerics/grid/pressure_solver.h"

namespace decant {

/// The part of a substep that is taken on the grid.
///
/// Pressure is solved for with cut cells (Batty, Bertails and Bridson 2007), and is 0 where the
/// surface passes between two centres (Gibou and others 2002). A second solve on the same matrix
/// shifts particles, without speeding them, from where they crowd (Kugelstadt and others 2019).
class LiquidFlow {
 public:
  /// The solids and the lattices must outlive it.
  LiquidFlow(const Grid& grid, const SolidField& solids, Lattices& lattices);

  /// Finds the fill, from the mass that the lattices hold.
  void measure(ThreadPool& threads, LiquidCells& cells);

  /// Solves for the flow, and leaves it in the lattices for the particles to read.
  ///
  /// Each face's momentum and mass are replaced by two numbers: how far liquid there moves, and
  /// what to add to the share of its velocity that a particle keeps. Each centre gets the fill and
  /// the distance to the nearest solid. The work is confined to a box round the `occupied` cells.
  void solve(const FlipSubstep& step, const CellRange& occupied, LiquidCells& cells);

 private:
  void confineTo(const CellRange& occupied);
  void findVelocity(ThreadPool& threads, int axis);
  void weighFaces(ThreadPool& threads, const Field& fill);
  void findInflow(const FlipSubstep& step, Field& sources) const;
  void findCrowding(ThreadPool& threads, const Field& fill, Field& sources);
  void findFall(ThreadPool& threads, int axis, const Field& potential, float scale,
                Field& fall) const;
  void diffuse(const FlipSubstep& step, int axis, Field& push,
               const std::array<Field*, 2>& iterates);
  void publish(const FlipSubstep& step, int axis, const Field& push, const Field& shift);
  void extend(ThreadPool& threads, const Field& from, Field& to) const;

  Grid whole_;
  Grid grid_;         ///< A window on it. Outside that, all that is read is 0.
  CellRange filled_;  ///< Outside these cells, the fill and the pressure are 0.
  CellRange window_;
  const SolidField& solids_;
  Lattices& storage_;
  LatticeLanes lattices_;
  PressureSolver solver_;
  FaceField velocity_;  ///< As the particles brought it.
  /// A potential whose drop across a face is how far crowded particles are shifted.
  Field crowding_;
  Field sources_;  ///< The right-hand side of the solve in hand.
  CellFlags isAir_;
  /// Lent to the pressure solver, and used for passing results outside its solves, to save memory.
  PressureSolver::Scratch scratch_;
};

}  // namespace decant
