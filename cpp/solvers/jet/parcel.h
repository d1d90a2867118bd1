#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "laws/threads.h"
#include "solvers/common/flight.h"

namespace decant {

/// The liquid that left an outlet in one step, as it flies or runs down a wall. Neighbouring
/// parcels may have merged into it.
struct Parcel : Flight {
  Portion liquid;
  Vec3 across{0.0};        ///< The way in which it is widest.
  double halfWidth = 0.0;  ///< Of the sheet that it left as, m; the sheet draws in to a thread.
  double section = 0.0;    ///< As it left, m².
  double flow = 0.0;       ///< As it left, m³/s.
  /// How many more factors of e its ripples must grow by before it breaks into drops.
  double growthLeft = kQuietGrowth;
  /// Where it lies along those ripples, in wavelengths. Only drawing reads this.
  double ripplePhase = 0.0;
  bool dribbles = false;      ///< It may cling to the body that poured it.
  bool drips = false;         ///< It has just left a wall, too slowly to make a thread.
  bool divided = false;       ///< A rim has cut it, or it is part of a sheet.
  bool followsOlder = false;  ///< The stream is unbroken from here to the parcel before.
  /// Its liquid has been handed on. It is kept while the next parcel falls, so that the stream is
  /// drawn all the way down.
  bool landed = false;
  double spreading = 0.0;  ///< How fast its half width grows, as part of a sheet on a solid, m/s.
  double gas = 0.0;        ///< See `Outlet`.

  /// Of a round thread that carries its flow at its present speed, m.
  [[nodiscard]] double diameter() const {
    return std::sqrt(4.0 / kPi * flow / std::max(glm::length(velocity), flow / section));
  }
  /// Whether it is more gas than liquid.
  [[nodiscard]] bool isFoam() const { return gas > 1.0; }
  [[nodiscard]] bool isFalling() const { return !landed && !isOnWall(); }

  static void fields(auto& self, auto& visit) {
    Flight::fields(self, visit);
    visit(self.liquid, self.across, self.halfWidth, self.section, self.flow, self.growthLeft,
          self.ripplePhase, self.dribbles, self.drips, self.divided, self.followsOlder,
          self.landed);
    visit.added("Parcel.spreading", self.spreading);
    visit.added("Parcel.gas", self.gas);
  }
};

/// Part of a parcel that goes on as a strand of its own.
struct Offcut {
  /// What is cut off in the same way from the parcels that follow has the same number.
  std::uint32_t branch = 0;
  Parcel parcel;
};

/// Carries a parcel from `source` through one step, and `shift` farther.
[[nodiscard]] Outcome stepParcel(Parcel& parcel, const Vec3& shift, Id source,
                                 const Surroundings& surroundings, double dt);

}  // namespace decant
