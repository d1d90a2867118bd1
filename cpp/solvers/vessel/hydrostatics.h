#pragma once

#include <optional>
#include <vector>

#include "solvers/vessel/vessel.h"

namespace decant {

/// The mass of liquid over each square metre at a point's height, kg/m², in the vessel's frame.
[[nodiscard]] double massOver(const Shape& shape, const Layers& layers, const Plane& surface,
                              const Vec3& point);

// The rest describe a vessel in its pose at the end of the last frame. Points are in world space.

/// The free surface, in the vessel's frame.
[[nodiscard]] Plane presentSurface(const Vessel& vessel);

/// The heights along `up` at which the layers would stand at rest, bottom first.
[[nodiscard]] std::vector<double> layerTops(const Vessel& vessel, const Vec3& up);

/// The last of `layerTops`, or the height of the cavity's lowest point if there is no liquid.
[[nodiscard]] double level(const Vessel& vessel, const Vec3& up);

/// Above the air's, Pa. Zero where there is no liquid; the wall counts as part of the vessel.
[[nodiscard]] double pressureAt(const Vessel& vessel, const Vec3& point);

/// The y of the free surface over (x, z), if it passes over there.
[[nodiscard]] std::optional<double> surfaceHeightAt(const Vessel& vessel, double x, double z);

}  // namespace decant
