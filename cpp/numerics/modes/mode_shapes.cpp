#include "numerics/modes/mode_shapes.h"

namespace decant {

PerMode ModeShapes::valuesAt(const Vec2& point) const {
  PerMode values{};
  grid.forSplinesAt(point, [&](std::size_t node, float value, float, float) {
    addScaled(values, value, nodes[node]);
  });
  return values;
}

ModeShapes::Sample ModeShapes::sampleAt(const Vec2& point) const {
  Sample sample;
  grid.forSplinesAt(point, [&](std::size_t node, float value, float slopeX, float slopeY) {
    addScaled(sample.values, value, nodes[node]);
    addScaled(sample.slopesX, slopeX, nodes[node]);
    addScaled(sample.slopesY, slopeY, nodes[node]);
  });
  return sample;
}

}  // namespace decant
