#include <cmath>
#include <optional>
#include <utility>

#include "bindings/meshes.h"
#include "bindings/preparation.h"
#include "bindings/vessel.h"
#include "geometry/pouring_lip.h"
#include "meshing/cavity_field.h"
#include "meshing/glass/wall_texels.h"

namespace decant::bindings {
namespace {

struct FoundCavityRecord {
  std::uint32_t key = 0;  ///< Names the shape, which lasts as long as its preparation.
  double scale = 1.0;     ///< By which it was rescaled to the capacity that was asked for.
  double capacity = 0.0;  ///< Upright, m³.
  double volume = 0.0;    ///< Of the whole cavity, m³.
  bool isPartlyFilled = false;
  bool isMereDent = false;
};

struct MouthRecord {
  Vec3 center{0.0};
  Vec3 normal{0.0};
  double area = 0.0;
  bool hasLid = false;
  std::vector<Vec3> rim;
};

/// `source` has all but its meshes.
Task<> findCavity(Preparation& into, const Self& self, Task<TriangleMesh> mesh,
                  Task<TriangleMesh> lid, VesselSource source) {
  source.mesh = co_await mesh;
  source.lid = co_await lid;
  const ShapeLibrary::Entry entry = co_await vessels(self).readVessel(std::move(source));
  into.shape = entry.shape.lock();
  into.pack<FoundCavityRecord>({.key = entry.key,
                                .scale = entry.findings.scale,
                                .capacity = entry.mesh->capacity(kUnitY),
                                .volume = entry.mesh->volume(),
                                .isPartlyFilled = entry.findings.isPartlyFilled,
                                .isMereDent = entry.findings.isMereDent});
}

std::vector<WallFacet> toFacets(const FloatView& numbers) {
  std::vector<WallFacet> facets(numbers["byteLength"].as<std::size_t>() / sizeof(WallFacet));
  viewOf<FloatView, float>(facets).call<void>("set", numbers);
  return facets;
}

Task<> sampleWall(Preparation& into, GlassWall wall) {
  into.texels = co_await texelsOf(std::move(wall));
}

}  // namespace

// clang-format off
void bindVesselShapes(const Class& type) {
  type
    // Begins a preparation, which gives a `FoundCavityRecord`.
    .function("readVessel", +[](Self& self, std::uint32_t id, const DoubleView& positions,
                                const IndexView& indices, const DoubleView& lidPositions,
                                const IndexView& lidIndices, int reading, double wallThickness,
                                double mouthHeight, double capacity) {
      return self.attempt([&] {
        Preparation& preparation = preparationOf(self, id);
        preparation.begin(findCavity(preparation, self, toMesh(positions, indices),
                                     toMesh(lidPositions, lidIndices), {
            .reading = toEnum<VesselSource::Reading>(reading),
            .wallThickness = unlessNaN(wallThickness),
            .mouthHeight = unlessNaN(mouthHeight),
            .capacity = unlessNaN(capacity)}));
      });
    })
    // Begins a preparation for `wallTexels`.
    .function("readWall", +[](Self& self, std::uint32_t id, const FloatView& facets,
                              const Vec3& first, float cell, const Vec3& counts, float inset,
                              float floor) {
      return self.attempt([&] {
        Preparation& preparation = preparationOf(self, id);
        preparation.begin(sampleWall(preparation, {.facets = toFacets(facets),
                                                   .first = first,
                                                   .cell = cell,
                                                   .counts = counts,
                                                   .inset = inset,
                                                   .floor = floor}));
      });
    })
    .function("wallTexels", +[](Self& self, std::uint32_t preparation) {
      return viewOf<ByteView, std::uint8_t>(preparationOf(self, preparation).texels);
    })
    .function("shapeKey", +[](const Self& self, Id id) {
      return vessels(self).shapes().entryOf(vessels(self).get(id).shape()).key;
    })
    .function("mouthCount", +[](const Self& self, Id id) {
      return vessels(self).get(id).shape().mouths().size();
    })
    .function("mouth", +[](Self& self, Id id, std::size_t index) {
      const Shape& shape = vessels(self).get(id).shape();
      const Mouth& mouth = shape.mouths()[index];
      MouthRecord record{
          .center = mouth.center, .normal = mouth.normal, .area = mouth.area, .hasLid = mouth.hasLid};
      for (const RimEdge& edge : wholeRim(shape, index)) record.rim.push_back(edge.from);
      return self.pack<MouthRecord>(record);
    })
    .function("cavityTriangles", +[](Self& self, Id id) {
      const ClosedMesh& mesh = vessels(self).get(id).shape().mesh();
      self.points.clear();
      for (const Triangle& triangle : mesh.triangles()) {
        for (const std::uint32_t vertex : triangle) self.points.push_back(mesh.positions()[vertex]);
      }
      return viewOf<FloatView, float>(self.points);
    })
    .function("likeness", +[](Self& self, Id id) {
      const std::optional<Likeness> found = vessels(self).likeness(id);
      return self.packEach<Likeness>(found ? std::span{&*found, 1} : std::span<const Likeness>{});
    })
    .function("cavity", +[](Self& self, std::uint32_t shapeKey) {
      CavityField field = sampleCavity(*vessels(self).shapes().find(shapeKey));
      self.bytes = std::move(field.samples);
      return CavityRecord{.low = field.box.low,
                          .high = field.box.high,
                          .cells = {field.cells[0], field.cells[1], field.cells[2]},
                          .range = field.range,
                          .samples = viewOf<ByteView, std::uint8_t>(self.bytes)};
    });
}
// clang-format on

}  // namespace decant::bindings
