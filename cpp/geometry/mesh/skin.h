#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/mesh/mesh_collider.h"

namespace decant {

/// The surface that air touches on a mesh: both sides of every triangle, each joined to the sides
/// that share its wedge of air at an edge. It is closed and consistently wound whatever the mesh
/// is, since at the edge of a sheet it wraps round to the back.
///
/// Side 2t is triangle t as wound, and side 2t + 1 is its back. Half-edge 3s + k leaves corner k of
/// side s, so `half / 3` is a half-edge's side and `side / 2` is a side's triangle. A node is a
/// vertex as seen from one body of air: a vertex in the middle of a sheet has two. A shell is a
/// connected piece of the skin.
class Skin {
 public:
  /// The mesh must outlive it.
  static Task<Skin> of(const TriangleMesh& mesh);

  [[nodiscard]] const TriangleMesh& mesh() const { return mesh_; }
  [[nodiscard]] const Box<Vec3>& box() const { return box_; }
  [[nodiscard]] double extent() const { return greatestOf(box_.high - box_.low); }
  [[nodiscard]] std::uint32_t sideCount() const { return 2 * mesh_.size(); }
  [[nodiscard]] std::size_t nodeCount() const { return nodeCount_; }

  /// Whether no edge has more than two triangles.
  [[nodiscard]] bool isManifold() const { return isManifold_; }

  [[nodiscard, gnu::always_inline]] static std::uint32_t next(std::uint32_t half) {
    return half % 3 == 2 ? half - 2 : half + 1;
  }
  [[nodiscard]] std::uint32_t twin(std::uint32_t half) const { return twins_[half]; }
  /// The next half-edge that leaves the same node.
  [[nodiscard, gnu::always_inline]] std::uint32_t turn(std::uint32_t half) const {
    return next(twins_[half]);
  }
  /// Whether it is on the edge of a sheet.
  [[nodiscard]] bool isOpen(std::uint32_t half) const { return twins_[half] / 6 == half / 6; }
  [[nodiscard]] std::uint32_t node(std::uint32_t half) const { return nodes_[half]; }
  [[nodiscard, gnu::always_inline]] std::uint32_t vertex(std::uint32_t half) const {
    static constexpr std::array<std::uint8_t, 6> kCorners{0, 1, 2, 0, 2, 1};
    return mesh_.triangles[half / 6][kCorners[half % 6]];
  }
  [[nodiscard, gnu::always_inline]] const Vec3& point(std::uint32_t half) const {
    return mesh_.points[vertex(half)];
  }
  [[nodiscard]] Corners corners(std::uint32_t side) const {
    return {point(3 * side), point(3 * side + 1), point(3 * side + 2)};
  }

  /// The number of the shell that a side belongs to.
  [[nodiscard]] std::uint32_t shell(std::uint32_t side) const { return shells_[side]; }
  /// For each shell, the volume of air that it closes round; negative if it closes round a solid.
  [[nodiscard]] std::span<const double> airVolumes() const { return airVolumes_; }
  /// Whether its shell closes round its air, as the inside of a solid does.
  [[nodiscard]] bool isSealed(std::uint32_t side) const {
    return airVolumes_[shells_[side]] > rounding_;
  }

  /// The mesh, sorted into solids and sheets.
  Task<Barrier> barrier() const;

 private:
  explicit Skin(const TriangleMesh& mesh);

  void joinSides(std::span<const std::uint32_t> edge);
  void numberNode(std::uint32_t first);
  Task<> findShells();

  const TriangleMesh& mesh_;
  Box<Vec3> box_;
  double rounding_;  ///< The two sides of a sheet enclose no more volume than this.
  std::vector<std::uint32_t> twins_;
  std::vector<std::uint32_t> nodes_;
  std::vector<std::uint32_t> shells_;
  std::vector<double> airVolumes_;
  std::uint32_t nodeCount_ = 0;
  bool isManifold_ = true;
};

}  // namespace decant
