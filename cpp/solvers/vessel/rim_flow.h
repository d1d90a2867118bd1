#pragma once

#include "geometry/wet_mouth.h"
#include "laws/medium.h"

namespace decant {

/// What drives liquid out of a vessel, in the vessel's frame.
struct Head {
  Plane surface;
  double gravity = 0.0;  ///< m/s².
  Medium medium;         ///< Of the layer that is leaving.

  /// The flow over one edge of a rim, m³/s.
  [[nodiscard]] double flowOver(const RimEdge& edge) const;
};

/// The flow out of a mouth, m³/s: a weir along its wet rim, or what falls through it where it faces
/// down, and never more than the whole mouth passes as an orifice.
[[nodiscard]] double rimFlow(const Mouth& mouth, const WetMouth& wet, const Head& head);

/// The section, m², of the stream that liquid up to `surface` makes as it leaves.
[[nodiscard]] double streamSection(const Mouth& mouth, const WetMouth& wet, const Plane& surface);

}  // namespace decant
