#pragma once

#include <vector>

#include "base/id.h"
#include "geometry/primitives.h"
#include "solvers/common/outlet.h"
#include "solvers/jet/parcel.h"

namespace decant {

/// The parcels that have left one spout, oldest first.
struct Strand {
  Spout spout;
  bool flowing = false;     ///< The last parcel left in the last step.
  bool wasFlowing = false;  ///< Likewise, one step earlier.
  std::vector<Parcel> parcels;

  static void fields(auto& self, auto& visit) {
    visit(self.spout, self.flowing, self.wasFlowing, self.parcels);
  }
};

/// Liquid that a jet hands on.
struct Arrival {
  Fate fate;
  Portion liquid;
  Vec3 position;
  Vec3 normal;  ///< Of the surface that it landed on.
};

/// All that one body has poured, as parcels of one step's flow each. A stream thins as it falls
/// because its parcels move apart, which is the continuity equation.
class Jet {
 public:
  Jet() = default;
  Jet(Id id, Id source) : id_(id), source_(source) {}

  /// Moves every parcel, and appends what has arrived somewhere.
  void step(const Surroundings& surroundings, double dt, std::vector<Arrival>& arrivals);
  /// Starts a parcel at its lip. Follows `step`.
  void emit(const Outlet& outlet, double dt);
  /// Parts every strand from its lip, for when the lip is suddenly somewhere else.
  void detach();

  [[nodiscard]] Id id() const { return id_; }
  [[nodiscard]] Id source() const { return source_; }
  [[nodiscard]] const std::vector<Strand>& strands() const { return strands_; }
  [[nodiscard]] bool isIdle() const;
  /// Holds all that its parcels can touch in the coming step.
  [[nodiscard]] Box<Vec3> reach(const Vec3& gravity, double dt) const;

  // emitted = inFlight + landed + brokenUp, in m³. What escapes counts as broken up.
  [[nodiscard]] double emitted() const { return emitted_; }
  [[nodiscard]] Amount inFlight() const;
  [[nodiscard]] double landed() const { return landed_; }
  [[nodiscard]] double brokenUp() const { return brokenUp_; }

  static void fields(auto& self, auto& visit) {
    visit(self.id_, self.source_, self.emitted_, self.landed_, self.brokenUp_, self.strands_);
  }

 private:
  Id id_ = kNoId;
  Id source_ = kNoId;
  double emitted_ = 0.0;
  double landed_ = 0.0;
  double brokenUp_ = 0.0;
  std::vector<Strand> strands_;
};

}  // namespace decant
