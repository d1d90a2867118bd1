#pragma once

#include <cstdint>
#include <span>

#include "world/snapshot_file.h"
#include "world/world_state.h"

// docs/snapshots.md describes the format.

namespace decant {

[[nodiscard]] std::vector<Section> saveSections(const WorldState& state);
/// Throws `Error` if they do not fit together.
[[nodiscard]] WorldState loadSections(const std::vector<Section>& sections);

[[nodiscard]] inline Bytes saveSnapshot(const WorldState& state) {
  return packSections(saveSections(state));
}

/// Throws `Error` if the bytes are not a whole snapshot in a format that this release knows.
[[nodiscard]] inline WorldState loadSnapshot(std::span<const std::uint8_t> bytes) {
  return loadSections(unpackSections(bytes));
}

}  // namespace decant
