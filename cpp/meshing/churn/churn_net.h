#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "meshing/churn/churn_field.h"
#include "meshing/render_mesh.h"

namespace decant {

/// Wraps what is both in churning liquid and in its cavity, as one closed surface net (Gibson
/// 1998). A vertex is then moved onto the wall, or the free surface, or the line where they meet.
/// So the liquid is flush with the wall, and has a sharp waterline.
class ChurnNet {
 public:
  /// Appends vertices that are still to be painted. Returns the triangles of the free surface.
  IndexRange wrap(const ChurnField& field, const Voxels& cavity, RenderMesh& out);

 private:
  /// A cell that the surface passes through.
  struct Knot {
    Index cell = 0;
    Float4 cuts;  ///< The sum of where the surface cuts its edges, and how many it does.
    std::array<bool, 2> isOn{};  ///< The wall, and the free surface.
    std::array<std::uint32_t, 2> vertices{};
  };
  /// The four knots round an edge that is cut.
  using Face = std::array<std::uint32_t, 4>;

  void findFaces(const ChurnField& field);
  void addFace(const ChurnField& field, Index i, const Cell& node, int axis);
  [[nodiscard]] static Vec3f placeOf(const Knot& knot, const Voxels& liquid, const Voxels& cavity);

  std::vector<std::uint8_t> isWet_;    ///< For each node.
  std::vector<std::uint32_t> knotIn_;  ///< For each cell, one more than its knot's index, or 0.
  Buffer<Knot> knots_;
  std::array<Buffer<Face>, 2> faces_;
};

}  // namespace decant
