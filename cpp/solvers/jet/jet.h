#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/id.h"
#include "geometry/primitives.h"
#include "solvers/jet/pile.h"
#include "solvers/jet/strand.h"

namespace decant {

/// All that one body, tap or puddle has poured, as parcels of one step's flow each. A stream thins
/// as it falls because its parcels move apart, which is the continuity equation.
class Jet {
 public:
  Jet() = default;
  Jet(Id id, Id source) : id_(id), source_(source) {}

  /// Moves every parcel, and appends what has arrived somewhere. The drops among those arrivals
  /// are as the step began, and have yet to take it.
  void step(const Surroundings& surroundings, double dt, std::vector<Arrival>& arrivals);
  /// Starts a parcel at its lip, or swells the drop that hangs there. Follows `step`.
  void emit(const Outlet& outlet, double gravity, double dt);
  /// Parts every strand from its lip, for when the lip is suddenly somewhere else.
  void detach();

  [[nodiscard]] Id id() const { return id_; }
  [[nodiscard]] Id source() const { return source_; }
  [[nodiscard]] const std::vector<Strand>& strands() const { return strands_; }
  [[nodiscard]] const Pile& pile() const { return pile_; }
  [[nodiscard]] Pile& pile() { return pile_; }
  /// Whether any of its liquid is still on its way.
  [[nodiscard]] bool isStreaming() const;
  [[nodiscard]] bool isIdle() const { return !isStreaming() && !pile_.exists(); }
  /// Holds all that its parcels can touch in the coming step.
  [[nodiscard]] Box<Vec3> reach(const Vec3& gravity, double dt) const;

  // emitted = inFlight + landed + brokenUp, in m³. Drops and what escapes count as broken up.
  [[nodiscard]] double emitted() const { return emitted_; }
  [[nodiscard]] Amount inFlight() const;
  [[nodiscard]] double landed() const { return landed_; }
  [[nodiscard]] double brokenUp() const { return brokenUp_; }

  static void fields(auto& self, auto& visit) {
    visit(self.id_, self.source_, self.emitted_, self.landed_, self.brokenUp_, self.strands_);
    visit.added("Jet.pile", self.pile_);
  }

 private:
  /// A new strand goes last, and so a branch comes after the strand that it is cut from.
  Strand& strandFor(Spout spout, std::optional<std::uint32_t> branch);

  Id id_ = kNoId;
  Id source_ = kNoId;
  double emitted_ = 0.0;
  double landed_ = 0.0;
  double brokenUp_ = 0.0;
  std::vector<Strand> strands_;
  Pile pile_;

  // Scratch.
  Stretching stretching_;
  Offcuts offcuts_;
  std::vector<std::pair<Spout, Offcut>> sheets_;
};

}  // namespace decant
