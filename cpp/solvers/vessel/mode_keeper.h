#pragma once

#include <memory>
#include <span>
#include <vector>

#include "numerics/modes/mode_solver.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// Keeps the modes of a world's vessels up with their fill and tilt.
///
/// A solve takes a millisecond or two, so solves are rationed. A surface with no modes gets them at
/// once. Otherwise the world has one solve every `kPause`, for the surface that needs it most, and
/// vessels of the same shape, fill and tilt share it. The keeper has no state of its own that could
/// change a result.
class ModeKeeper {
 public:
  /// The least time between two rationed solves, s.
  static constexpr double kPause = 0.1;

  /// Before each step.
  void refresh(std::span<Vessel* const> awake);
  /// Sees that a vessel's free surface has modes that nearly fit it, whatever the ration.
  void serveNow(Vessel& vessel);
  /// After a snapshot has been loaded.
  void restore(std::span<Vessel> vessels);

  /// Gives up the room that each set keeps for a larger solve, as is worth it when a clip holds
  /// many.
  void trim();

  /// Of a vessel's free surface in its present fill and pose, in Hz, ascending.
  [[nodiscard]] std::vector<double> frequenciesOf(const Vessel& vessel);

 private:
  struct Need {
    const Shape* shape = nullptr;
    Pool pool;

    bool operator==(const Need&) const = default;
  };

  struct Solution {
    Need need;
    std::shared_ptr<ModeSet> modes = std::make_shared<ModeSet>();

    [[nodiscard]] bool isHeld() const { return modes.use_count() > 1; }
  };

  /// A solve depends on the need alone, so one that is still held is not made again.
  [[nodiscard]] std::shared_ptr<const ModeSet> solve(const Need& need);
  void serve(const Need& need, std::span<Vessel* const> vessels);

  std::unique_ptr<ModeSolver> solver_;
  /// Those that no surface or keyframe holds are filled again, so that a steady pour allocates
  /// nothing. Whatever holds one keeps its shape too.
  std::vector<Solution> solutions_;
};

}  // namespace decant
