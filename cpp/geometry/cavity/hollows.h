#pragma once

#include <vector>

#include "geometry/cavity/region.h"

namespace decant {

/// The hollows of a model that stands along +y, each as the sides that line it from rim to rim.
///
/// A hollow starts from a level section that runs round air. It takes in all that liquid would wet
/// before it spilled, and all that air would fill from below. Then each of its rims moves out, as
/// long as the wall still faces into that mouth.
Task<std::vector<Region>> findHollows(const Skin& skin);

}  // namespace decant
