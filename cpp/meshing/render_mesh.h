#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/buffer.h"
#include "base/vector_lanes.h"
#include "geometry/closed_mesh.h"
#include "geometry/primitives.h"
#include "meshing/look.h"

namespace decant {

/// A run of a mesh's vertex indices, three for each triangle.
struct IndexRange {
  std::size_t start = 0;
  std::size_t count = 0;
};

/// One layer in a vessel, which is a closed surface of its own.
struct DrawnLayer {
  std::uint32_t firstVertex = 0;  ///< Its vertices run up to the next layer's first.
  IndexRange indices;
  IndexRange topIndices;  ///< Those of its upper surface; none if it fills the cavity to the top.
  double volume = 0.0;    ///< m³.
  double level = 0.0;     ///< Of its top along `up`, with any foam but no waves or meniscus, m.
  Look look;
  double density = 0.0;         ///< kg/m³.
  double viscosity = 0.0;       ///< Pa·s.
  double surfaceTension = 0.0;  ///< N/m.
  double liveliness = 0.0;
  double fizz = 0.0;
  double foamLife = 0.0;  ///< s.
};

/// One stratum of a vessel whose liquid has yet to mix.
struct DrawnStratum {
  double top = 0.0;  ///< Along `up`, m.
  Look look;
};

/// The free surface in a vessel, which is where the viewer adds bubbles, steam and spreading dye.
struct DrawnSurface {
  double area = 0.0;      ///< m².
  double openArea = 0.0;  ///< Of the mouths that are not shut, m².
  /// Where a stream lands, in metres, and from 0 to 1 how much it ruffles the surface.
  Vec3 splash{0.0};
  double ruffling = 0.0;
  /// How many times air has glugged in, and the volume and place of the last.
  std::uint32_t glugs = 0;
  double glugVolume = 0.0;
  Vec3 glugPoint{0.0};
  double head = 0.0;          ///< How much of the top of the top layer is foam, m.
  double air = 0.0;           ///< In bubbles, for each volume of liquid.
  double airTurbidity = 0.0;  ///< What those add to each layer's, 1/m.
  double dew = 0.0;           ///< On the outside of the vessel, kg/m².
  double vapor = 0.0;         ///< The heat that evaporation takes, W/m².
  Vec3 vent{0.0};             ///< The middle of the mouth that vapour leaves by.
  bool isSettling = false;    ///< It is changing fast enough to be seen, even if its vessel sleeps.
};

/// Where churning liquid is, as texels with x fastest and then y. Their middles are the nodes of a
/// lattice in the vessel's frame. From 0 to 255 they stand for `range` under the surface to `range`
/// over it.
struct DrawnChurn {
  Vec3 low{0.0};  ///< The outer corners of the texels, m.
  Vec3 high{0.0};
  std::array<int, 3> texels{};  ///< None while the liquid is calm.
  double range = 0.0;           ///< m.
  double calmness = 0.0;        ///< 1 where it is drawn as its plane and its waves.
};

/// A vertex's `liquidTint`.
struct VertexTint {
  Vec3f absorption{0.0F};   ///< Of linear red, green and blue, 1/m.
  float colorDepth = 0.0F;  ///< The depth at which the medium's colour is quoted, m.
};

/// A vertex's `liquidTraits`.
struct VertexTraits {
  /// The thickness of a surface where it passes through a vessel that stands in it.
  static constexpr float kCutout = -1.0F;

  float turbidity = 0.0F;  ///< 1/m.
  float metalness = 0.0F;
  float refractiveIndex = 0.0F;
  /// Of a stream, a drop, a film, a puddle or a particle fluid, straight through this vertex, m. It
  /// is 0 in a vessel's layers, where the cavity and the layer tell how far each ray goes.
  float thickness = 0.0F;
};

/// A vertex's `liquidLayer`: the heights along `up` at which its layer ends below and above it, m.
struct LayerSpan {
  float bottom = 0.0F;
  float top = 0.0F;
};

static_assert(sizeof(VertexTint) == 4 * sizeof(float) && sizeof(VertexTraits) == 4 * sizeof(float),
              "The GPU reads each as four floats.");

/// Triangles laid out as the GPU takes them. One is filled again and again, and keeps its storage.
struct RenderMesh {
  Buffer<Vec3f> positions;
  Buffer<Vec3f> normals;
  Buffer<VertexTint> tints;
  Buffer<VertexTraits> traits;
  Buffer<LayerSpan> layerSpans;  ///< Only a vessel has any.
  /// Only drops and jets have any: 1 where liquid lies on something, and so is flat underneath.
  Buffer<float> sitting;
  Buffer<Triangle> triangles;
  Vec3 up = kUnitY;
  std::vector<DrawnLayer> layers;    ///< Bottom first. Only a vessel has any.
  std::vector<DrawnStratum> strata;  ///< Bottom first. None if each layer is evenly mixed.
  DrawnSurface surface;
  DrawnChurn churn;
  Buffer<std::uint8_t> churnTexels;
  /// World position that `positions` are measured from; unused for a body, whose mesh is local.
  Vec3 origin{0.0};
  Box<Vec3f> box;
  /// None of it can be seen through.
  bool opaque = true;
  /// All its vertices are known to have the same tint and traits.
  bool hasOneLook = false;

  void clear();
  /// Chooses an origin near `point`, so that floats stay fine far from the world's origin.
  void centerOn(const Vec3& point);
  /// Gives every vertex that has no look yet this one, and this thickness in metres.
  void paint(const Look& look, float thickness) { paintUpTo(positions.size(), look, thickness); }
  void paintUpTo(std::size_t end, const Look& look, float thickness);
  /// Joins two rings of `count` vertices that run anticlockwise about the way from one to the
  /// other.
  void joinRings(std::uint32_t first, std::uint32_t second, std::uint32_t count);
  /// Turns metres into the viewer's units, and measures `box`.
  void finish(float unitsPerMeter);

  [[nodiscard]] std::uint32_t vertexCount() const {
    return static_cast<std::uint32_t>(positions.size());
  }
  [[nodiscard]] std::size_t indexCount() const { return 3 * triangles.size(); }
  std::uint32_t addVertex(const Vec3f& position, const Vec3f& normal) {
    positions.extend(1).front() = position;
    normals.extend(1).front() = normal;
    return vertexCount() - 1;
  }
  void addVertices(const Vec3x4& fourPositions, const Vec3x4& fourNormals) {
    fourPositions.store(positions.extend(kLaneCount));
    fourNormals.store(normals.extend(kLaneCount));
  }
  void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    triangles.extend(1).front() = {a, b, c};
  }
};

}  // namespace decant
