#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/mesh/skin.h"

// A spout is often modelled as a tube of its own, pushed through the pot's wall with no hole cut
// for it. Newell's teapot is one such.

namespace decant {

/// A spout holds no more than this share of what its pot does.
inline constexpr double kLargestSpoutShare = 0.25;

struct SpoutedPot {
  TriangleMesh lining;  ///< Of the pot and its spouts, as one cavity.
  TriangleMesh wall;    ///< The model, with a hole behind each spout.
};

/// Opens a lining into each separate tube of a mended model that starts inside it, leaves through
/// its side and rises to a free end. Nothing if there is no such tube.
Task<std::optional<SpoutedPot>> joinSpouts(const TriangleMesh& model, const TriangleMesh& lining);

/// The largest space that a model seals in.
struct SealedPot {
  TriangleMesh lining;  ///< Empty if there is none.
  /// Marks the triangles of a top that meets the rest in a groove. Empty if there is none.
  std::vector<std::uint8_t> isInLid;
};

/// Only a pot of more than `leastVolume` is looked for.
Task<SealedPot> findSealedPot(const Skin& skin, double leastVolume);

}  // namespace decant
