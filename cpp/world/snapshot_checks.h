#pragma once

#include "world/world_state.h"

namespace decant {

/// A checksum catches accidents. This keeps bytes that pass it from indexing out of bounds, by
/// throwing `Error`.
void checkRestored(const WorldState& state);

}  // namespace decant
