#pragma once

#include <vector>

#include "solvers/vessel/vessel.h"

namespace decant {

/// Whether a point of the vessel's frame is within `margin` metres of the cavity, or of the heap
/// that may stand over it.
[[nodiscard]] bool isInLiquidSpace(const Shape& shape, const Vec3& up, const Vec3& point,
                                   double margin);

/// The mass of liquid over each square metre at a point's height, kg/m², in the vessel's frame.
[[nodiscard]] double massOver(const Shape& shape, const Layers& layers, const Plane& surface,
                              const Vec3& point);

/// Above the air's, Pa, at a point of the vessel's frame with the free surface at `surface`. Zero
/// where there is no liquid; the wall counts as part of the vessel. While the liquid churns, it is
/// `ChurnQuery::meanPressureAt`.
[[nodiscard]] double pressureUnder(const Vessel& vessel, const Plane& surface, const Vec3& point);

/// Of all its layers, kg.
[[nodiscard]] double liquidMass(const Vessel& vessel);

/// All that lies under the top of one of `Vessel::strata`, liquid and solid, m³.
[[nodiscard]] double bulkUpToStratum(const Vessel& vessel, std::size_t stratum);

// The rest describe a vessel in its pose at the end of the last frame. Points are in world space.

/// The free surface's mean plane, in the vessel's frame.
[[nodiscard]] Plane presentSurface(const Vessel& vessel);

/// The heights along `up` at which the strata would stand at rest, bottom first.
[[nodiscard]] std::vector<double> layerTops(const Vessel& vessel, const Vec3& up);

/// From the free surface to the top of the foam on it, m. A dome counts as a column on the mouth.
[[nodiscard]] double foamHeight(const Vessel& vessel);

/// The last of `layerTops`, or the height of the cavity's lowest point if there is no liquid.
[[nodiscard]] double level(const Vessel& vessel, const Vec3& up);

/// `pressureUnder` the present surface.
[[nodiscard]] double pressureAt(const Vessel& vessel, const Vec3& point);

}  // namespace decant
