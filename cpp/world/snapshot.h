#pragma once

#include <cstdint>
#include <span>

#include "base/archive.h"
#include "world/world_state.h"

// docs/snapshots.md describes the format.

namespace decant {

[[nodiscard]] Bytes saveSnapshot(const WorldState& state);

/// Throws `Error` if the bytes are not a whole snapshot in a format that this release knows.
[[nodiscard]] WorldState loadSnapshot(std::span<const std::uint8_t> bytes);

}  // namespace decant
