#include <cmath>
#include <optional>
#include <utility>

#include "bindings/meshes.h"
#include "bindings/vessel.h"
#include "geometry/pouring_lip.h"
#include "meshing/cavity_field.h"

namespace decant::bindings {
namespace {

struct FoundCavityRecord {
  std::uint32_t key = 0;  ///< Names the shape, until a few more have been read.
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

}  // namespace

// clang-format off
void bindVesselShapes(const Class& type) {
  type
    // Leaves what it found in `numbers`.
    .function("readVessel", +[](Self& self, const DoubleView& positions, const IndexView& indices,
                                const DoubleView& lidPositions, const IndexView& lidIndices,
                                int reading, double wallThickness, double mouthHeight,
                                double capacity) {
      return self.attempt([&] {
        const ShapeLibrary::Entry entry = vessels(self).readVessel({
            .mesh = toMesh(positions, indices),
            .lid = toMesh(lidPositions, lidIndices),
            .reading = toEnum<VesselSource::Reading>(reading),
            .wallThickness = unlessNaN(wallThickness),
            .mouthHeight = unlessNaN(mouthHeight),
            .capacity = unlessNaN(capacity)});
        self.pack<FoundCavityRecord>({.key = entry.key,
                                      .scale = entry.findings.scale,
                                      .capacity = entry.mesh->capacity(kUnitY),
                                      .volume = entry.mesh->volume(),
                                      .isPartlyFilled = entry.findings.isPartlyFilled,
                                      .isMereDent = entry.findings.isMereDent});
      });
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
    .function("cavity", +[](Self& self, Id id) {
      CavityField field = sampleCavity(vessels(self).get(id).shape());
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
