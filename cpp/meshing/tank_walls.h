#pragma once

#include <algorithm>

#include "geometry/primitives.h"
#include "meshing/render_mesh.h"

namespace decant {

/// Flattens a surface where it lies against the sides of a box, as liquid does against glass, and
/// keeps it inside. Bumps as deep as `reach` go. The box is in world space, and may be infinite.
inline void pressAgainstWalls(const Box<Vec3>& box, float reach, RenderMesh& mesh) {
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const float out = side % 2 == 0 ? -1.0F : 1.0F;
    const auto wall = static_cast<float>(((out < 0.0F ? box.low : box.high) - mesh.origin)[axis]);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      float& along = mesh.positions.begin()[i][axis];
      const float inside = out * (wall - along);
      if (inside >= 2.0F * reach) continue;
      Vec3f& normal = mesh.normals.begin()[i];
      const float pressed = glm::smoothstep(0.2F, 0.7F, out * normal[axis]) *
                            glm::smoothstep(-2.0F * reach, -reach, -inside);
      along = wall - out * std::max(inside, 0.0F) * (1.0F - pressed);
      normal *= 1.0F - pressed;
      normal[axis] += out * pressed;
      normal = glm::normalize(normal);
    }
  }
}

}  // namespace decant
