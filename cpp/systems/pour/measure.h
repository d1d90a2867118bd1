#pragma once

#include <optional>
#include <string>

#include "coupling/solids.h"
#include "solvers/vessel/hand/approach.h"

// How much a hand is to pour, and what to say if it cannot.

namespace decant {

/// What `pourInto` is asked for. The hand chooses whatever is left out.
struct PourRequest {
  std::optional<double> volume;  ///< m³.
  std::optional<double> fill;    ///< The share of its capacity that the target's level is to reach.
  std::optional<double> flow;    ///< At most, m³/s.
  std::optional<double> height;  ///< Of the lip over the target's mouth, m.
};

/// A vessel that is to be poured into.
struct Receiver {
  const Vessel& vessel;
  Pose pose;
  Vec3 up = kUnitY;

  /// Whether it has an open mouth that faces up.
  [[nodiscard]] bool canReceive() const;
  /// As it stands, m³. A funnel's is all of its cavity.
  [[nodiscard]] double capacity() const;
};

[[nodiscard]] bool hasOpenMouth(const Vessel& vessel);

/// The volume to pour, m³. `promised` is what other pours have yet to bring. Throws `Error` if the
/// one has too little, or the other too little room.
[[nodiscard]] double settleVolume(const Vessel& source, const Receiver& target, double promised,
                                  const PourRequest& request, const Solids& solids);

/// Throws `Error` with the code for an impossible pour, unless something holds.
void requirePossible(bool holds, const std::string& otherwise);
[[nodiscard]] std::string explain(Hindrance hindrance, const Receiver& target,
                                  const PourRequest& request);

}  // namespace decant
