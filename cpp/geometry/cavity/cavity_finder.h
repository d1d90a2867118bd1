#pragma once

#include "geometry/mesh/skin.h"

namespace decant {

struct FoundCavity {
  TriangleMesh lining;  ///< Empty if there is no cavity.
  /// Separate parts of the model that shut its mouth. If there are any, nothing else is given: take
  /// them out and look again.
  std::vector<std::uint8_t> isInLid;
  /// A part of the model takes up much of the vessel, as a modelled drink does.
  bool isPartlyFilled = false;
};

/// The largest cavity that opens upwards, in a mended model that stands along +y. It is made of the
/// model's own triangles, unless its wall is of parts that pass through each other.
Task<FoundCavity> findCavity(const Skin& skin);

}  // namespace decant
