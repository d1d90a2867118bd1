#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/closed_mesh.h"

namespace decant {

/// Closed loops in a plane, stored end to end. Seen from above, outlines run anticlockwise and
/// holes clockwise.
struct Loops {
  std::vector<Vec3f> points;
  std::vector<std::uint32_t> triangles;  ///< The one that the loop leaves at each point.
  std::vector<std::uint32_t> ends;       ///< One past each loop's last point.
};

/// Cuts a closed mesh by planes that share one `up`. It reuses its storage from mesh to mesh.
class MeshSlicer {
 public:
  /// The mesh must outlive the cuts that follow.
  void orient(const ClosedMesh& mesh, const Vec3& up);

  /// By the divergence theorem, four triangles at a time.
  [[nodiscard]] Cut cutBelow(double height) const;
  /// The height that leaves `volume` under it, which must be less than the mesh's own.
  [[nodiscard]] float levelFor(double volume, double guess) const;
  void findLoops(float height, Loops& loops);

  [[nodiscard]] float heightOf(std::uint32_t vertex) const { return heights_[vertex]; }
  [[nodiscard]] float lowestOf(std::size_t triangle) const { return lowest_[triangle]; }
  [[nodiscard]] float highestOf(std::size_t triangle) const { return highest_[triangle]; }

  /// Where an edge passes `height`. Both of its triangles get the same bits, so no seam opens.
  [[nodiscard]] MeshVertex crossing(std::uint32_t a, std::uint32_t b, float height) const;

 private:
  [[nodiscard]] bool spans(std::size_t triangle, float height) const {
    return lowest_[triangle] < height && highest_[triangle] >= height;
  }
  [[nodiscard]] bool spansAnyOfFour(std::size_t first, float height) const {
    return Float4::any((Float4::load(&lowest_[first]) < height) &
                       ~(Float4::load(&highest_[first]) < height));
  }

  const ClosedMesh* mesh_ = nullptr;
  Range range_;
  std::vector<float> heights_;
  // For each triangle: its corners' heights in order, and its area as seen from above.
  std::vector<float> lowest_;
  std::vector<float> middle_;
  std::vector<float> highest_;
  std::vector<float> shadow_;
  std::vector<std::uint8_t> visited_;
};

}  // namespace decant
