#pragma once

#include <vector>

#include "solvers/common/outlet.h"
#include "solvers/jet/parcel.h"
#include "solvers/jet/pendant.h"
#include "solvers/jet/stretching.h"

namespace decant {

struct Offcuts {
  std::vector<Offcut> byRims;    ///< These have yet to take the step.
  std::vector<Offcut> inSheets;  ///< These have taken it.
};

/// The liquid that has left one spout and is still a stream.
struct Strand {
  Spout spout;
  bool isBranch = false;  ///< It is what a rim or a floating body has cut off that spout's stream.
  std::uint32_t branch = 0;  ///< See `Offcut`.
  bool flowing = false;      ///< The last parcel left in the last step.
  bool wasFlowing = false;   ///< Likewise, one step earlier.
  double ripplePhase = 0.0;  ///< Of the last parcel.
  /// How much of its travel a retracting tail had left when it merged with the parcel ahead, m. It
  /// is carried over to the next step.
  double tailLead = 0.0;
  std::vector<Parcel> parcels;  ///< Oldest first.
  Pendant pendant;

  void emit(const Outlet& outlet, Id source, double gravity, double dt);
  void append(Parcel parcel);
  /// Appends what has arrived somewhere or become drops, and what is to go on in other strands.
  void step(Id source, const Surroundings& surroundings, double dt, std::vector<Arrival>& arrivals,
            Offcuts& offcuts, Stretching& stretching);

  [[nodiscard]] bool isIdle() const { return parcels.empty() && pendant.layers.empty(); }

  static void fields(auto& self, auto& visit) {
    visit(self.spout, self.isBranch, self.flowing, self.wasFlowing, self.ripplePhase, self.tailLead,
          self.parcels, self.pendant);
    visit.added("Strand.branch", self.branch);
  }
};

}  // namespace decant
