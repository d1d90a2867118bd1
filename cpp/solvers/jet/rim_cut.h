#pragma once

#include <vector>

#include "solvers/jet/parcel.h"

namespace decant {

/// If the coming step takes a falling parcel from `source` onto a rim, moves it clear of the rim,
/// and appends the parts of it that go down the other side.
void cutByRim(Parcel& parcel, Id source, const Surroundings& surroundings, double dt,
              std::vector<Offcut>& offcuts);

}  // namespace decant
