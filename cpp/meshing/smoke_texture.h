#pragma once

#include <cstdint>
#include <vector>

#include "solvers/smoke/smoke_state.h"

namespace decant {

/// Replaces `texels` with two bytes for each cell, x first. The first is 255 √(density / peak),
/// which keeps faint smoke smooth, and the second is 255 in a painted cell. Returns the cells that
/// hold anything to see.
CellRange fillSmokeTexture(const SmokeState& smoke, std::vector<std::uint8_t>& texels);

}  // namespace decant
