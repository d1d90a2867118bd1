#pragma once

#include <optional>

#include "solvers/jet/parcel.h"

namespace decant {

/// If the coming step takes a falling parcel from `source` onto a rim, moves it clear of the rim on
/// the side that its middle is on, and returns the part of it that goes down the other side.
[[nodiscard]] std::optional<Parcel> cutByRim(Parcel& parcel, Id source,
                                             const Surroundings& surroundings, double dt);

}  // namespace decant
