#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "world/world_state.h"

// Holes belong to their vessels. This is how a world finds them, and meters doses out of them.

namespace decant {

inline constexpr std::size_t kMostHolesInBody = 256;
inline constexpr std::size_t kMostPours = 10'000;

/// The vessel that has this hole, or null.
[[nodiscard]] auto* ownerOfHole(auto& state, Id hole) {
  const auto owner = std::ranges::find_if(state.vessels, [hole](const Vessel& vessel) {
    return findById(vessel.state().holes, hole) != nullptr;
  });
  return owner != state.vessels.end() ? std::to_address(owner) : nullptr;
}

/// Gives the hole its id. Throws `Error` if it is nowhere near the vessel, or one too many.
Id addHole(WorldState& state, Vessel& vessel, Hole hole);
/// Whether there was such a hole.
bool removeHole(WorldState& state, Id hole);

/// Shuts the hole, and has it let out `volume` m³ once its earlier doses are out.
Id startDose(WorldState& state, Id hole, double volume);
/// Before the vessels step, this tells each hole how much it may let out.
void allowDoses(WorldState& state);
/// After that, this counts what left, and ends the doses that have landed.
void countDoses(WorldState& state);

}  // namespace decant
