#pragma once

#include <vector>

#include "geometry/cavity/region.h"

namespace decant {

/// For each node of a region's shell, the height along `up` to which liquid standing there would
/// rise before it ran off over the skin, without crossing the region. Infinite where it cannot.
///
/// A priority flood (Barnes, Lehman and Mulla 2014) from the shell's lowest outer point.
Task<std::vector<double>> floodLevels(const Region& region, const Vec3& up);

}  // namespace decant
