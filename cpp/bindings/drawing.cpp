#include <cstdint>
#include <span>

#include "bindings/fluid_world.h"
#include "systems/common/distance_slice.h"

namespace decant::bindings {
namespace {

struct DrawableRecord {
  Id id = kNoId;
  int kind = 0;
  double stamp = 0.0;
};

/// All of a `RenderMesh` but its vertices and triangles.
struct DrawnFrameRecord {
  Vec3f low{0.0F};
  Vec3f high{0.0F};
  Vec3 origin{0.0};
  Vec3 up{0.0};
  bool opaque = false;
  bool hasOneLook = false;
  std::span<const DrawnLayer> layers;
  std::span<const DrawnStratum> strata;
  DrawnSurface surface;
  DrawnChurn churn;
};

}  // namespace

// clang-format off
void bindDrawing(const Class& type) {
  type
    .function("drawables", +[](Self& self) {
      return self.packEach<DrawableRecord>(self.drawing.list(*self.world), [](const auto& thing) {
        return DrawableRecord{
            .id = thing.id, .kind = static_cast<int>(thing.kind), .stamp = thing.stamp};
      });
    })
    .function("draw", +[](Self& self, Id id, float unitsPerMeter) {
      return self.attempt([&] { self.drawn = &self.drawing.draw(*self.world, id, unitsPerMeter); });
    })
    .function("drawAll", +[](Self& self, const IndexView& ids, float unitsPerMeter) {
      return self.attempt([&] {
        const auto things = emscripten::convertJSArrayToNumberVector<Id>(ids);
        self.drawn = &self.drawing.drawAll(*self.world, things, unitsPerMeter);
      });
    })
    .function("drawnPositions", +[](const Self& self) {
      return viewOf<FloatView, float>(self.drawn->positions);
    })
    .function("drawnNormals", +[](const Self& self) {
      return viewOf<FloatView, float>(self.drawn->normals);
    })
    .function("drawnTints", +[](const Self& self) {
      return viewOf<FloatView, float>(self.drawn->tints);
    })
    .function("drawnTraits", +[](const Self& self) {
      return viewOf<FloatView, float>(self.drawn->traits);
    })
    .function("drawnLayerSpans", +[](const Self& self) {
      return viewOf<FloatView, float>(self.drawn->layerSpans);
    })
    .function("drawnSitting", +[](const Self& self) {
      return viewOf<FloatView, float>(self.drawn->sitting);
    })
    .function("drawnChurn", +[](const Self& self) {
      return viewOf<ByteView, std::uint8_t>(self.drawn->churnTexels);
    })
    .function("drawnIndices", +[](const Self& self) {
      return viewOf<IndexView, std::uint32_t>(self.drawn->triangles);
    })
    .function("solidDistances", +[](Self& self, const Vec3& corner, const Vec3& across,
                                    const Vec3& down, int side) {
      measureDistances({.corner = corner, .across = across, .down = down, .side = side},
                       self.world->solids().kinematic(), self.floats);
      return viewOf<FloatView, float>(self.floats);
    })
    .function("drawnFrame", +[](Self& self) {
      const RenderMesh& mesh = *self.drawn;
      return self.pack<DrawnFrameRecord>({.low = mesh.box.low,
                                          .high = mesh.box.high,
                                          .origin = mesh.origin,
                                          .up = mesh.up,
                                          .opaque = mesh.opaque,
                                          .hasOneLook = mesh.hasOneLook,
                                          .layers = mesh.layers,
                                          .strata = mesh.strata,
                                          .surface = mesh.surface,
                                          .churn = mesh.churn});
    });
}
// clang-format on

}  // namespace decant::bindings
