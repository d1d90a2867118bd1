#pragma once

#include <optional>

#include "world/scenery.h"
#include "world/world_state.h"

namespace decant {

/// Has a hand pour `volume` m³ from one body into another, or as much as suits both. Returns the
/// pour's id. Throws `Error` if it cannot be done.
Id startPour(WorldState& state, Id body, Id target, std::optional<double> volume);

/// Gives each held vessel its pose for the coming step.
void stepHands(WorldState& state, Scenery& scenery);

/// Carries the pose that each held vessel shows on from the last step to the end of the frame.
void leadHands(WorldState& state);

}  // namespace decant
