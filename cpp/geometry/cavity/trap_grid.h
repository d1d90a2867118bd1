#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <glm/ext/vector_int3.hpp>
#include <optional>
#include <vector>

#include "geometry/mesh/mesh_collider.h"

namespace decant {

/// A lattice over a model, on which neighbouring nodes are joined unless a triangle lies between
/// them. It knows nothing of how the triangles are connected, so parts may overlap as they like.
class TrapGrid {
 public:
  /// A way is one of the six directions from a node, in the order -x, +x, -z, +z, up, down. So the
  /// first `kLevelWays` are the level ones, and the first `kUp + 1` are all but down.
  static constexpr int kLevelWays = 4;
  static constexpr int kUp = 4;
  static constexpr int kDown = 5;
  static constexpr int kWays = 6;

  using Marks = std::vector<std::uint8_t>;

  /// Where a surface crosses the way out of a node.
  struct Crossing {
    Vec3 point;
    Vec3 normal;
    bool isMouth = false;
  };
  using Passes = std::function<bool(std::uint32_t node, int way, std::uint32_t neighbor)>;
  using CrossingAt = std::function<Crossing(std::uint32_t node, int way)>;

  /// About `nodeCount` nodes, with a layer just under the height `top` and one over it.
  TrapGrid(const MeshCollider& model, double top, double nodeCount);

  [[nodiscard]] std::uint32_t size() const {
    return static_cast<std::uint32_t>(layerSize() * counts_.y);
  }
  [[nodiscard]] int layerSize() const { return counts_.x * counts_.z; }
  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] Vec3 point(std::uint32_t node) const {
    return origin_ + Vec3{placeOf(node)} * spacing_;
  }
  /// None past the lattice's edge.
  [[nodiscard]] std::uint32_t neighbor(std::uint32_t node, int way) const;
  /// The corners of the cell that a point is in. Those past the lattice's edge are none.
  [[nodiscard]] std::array<std::uint32_t, 8> nodesRound(const Vec3& point) const;
  [[nodiscard]] bool isOnBorder(std::uint32_t node) const;
  /// The first triangle on the way to a neighbour, with both raised by `lift`.
  [[nodiscard]] MeshCollider::Crossing cast(std::uint32_t node, int way, double lift = 0.0) const;

  /// Marks `start` and the unmarked nodes that it reaches by the first `ways`, and returns
  /// them. A step is taken where it `passes`.
  Task<std::vector<std::uint32_t>> flood(std::uint32_t start, int ways, Marks& marks,
                                         Passes passes) const;

  /// Marks the nodes on the border, and those that it reaches by the first `ways`.
  Task<Marks> outside(int ways) const;

  /// The surface round some nodes, facing out and left open at its mouths. Each vertex lies where
  /// the crossings' planes meet, so walls are smooth and corners sharp (Ju and others 2002).
  Task<TriangleMesh> contour(std::span<const std::uint32_t> nodes, CrossingAt crossingAt) const;

 private:
  [[nodiscard]] glm::ivec3 placeOf(std::uint32_t node) const;
  [[nodiscard]] std::uint32_t nodeAt(const glm::ivec3& place) const;

  const MeshCollider& model_;
  double spacing_;
  glm::ivec3 counts_{0};
  Vec3 origin_{0.0};
};

}  // namespace decant
