#pragma once

#include <span>
#include <vector>

#include "meshing/render_mesh.h"
#include "world/world.h"

namespace decant {

/// The buffers into which any of a world's things is drawn. What a call returns is valid until the
/// next of the same name.
class Drawing {
 public:
  /// By system, and within a kind in id order.
  std::span<const Drawable> list(const World& world) {
    drawables_.clear();
    world.listDrawables(drawables_);
    return drawables_;
  }

  /// The thing as it is at the end of the last frame.
  const RenderMesh& draw(const World& world, Id id, float unitsPerMeter = 1.0F) {
    return drawAll(world, {&id, 1}, unitsPerMeter);
  }

  /// Several things in one mesh, which only puddles can share.
  const RenderMesh& drawAll(const World& world, std::span<const Id> ids, float unitsPerMeter) {
    mesh_.clear();
    for (const Id id : ids) world.ownerOf(id).draw(id, mesh_);
    mesh_.finish(unitsPerMeter);
    return mesh_;
  }

 private:
  std::vector<Drawable> drawables_;
  RenderMesh mesh_;
};

}  // namespace decant
