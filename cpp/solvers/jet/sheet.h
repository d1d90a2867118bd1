#pragma once

#include <vector>

#include "solvers/jet/parcel.h"

namespace decant {

/// Whether a parcel that has just taken a step has struck a floating body hard enough to spread.
[[nodiscard]] bool makesSheet(const Parcel& parcel, const Outcome& outcome);

/// Spreads all its liquid over that body, as a fan of wide, thin strands, and ends it there.
/// Appends their parcels, and counts their momentum in `outcome`.
void spreadIntoSheet(Parcel& parcel, Outcome& outcome, std::vector<Offcut>& sheet);

}  // namespace decant
