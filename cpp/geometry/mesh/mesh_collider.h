#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "geometry/collider.h"
#include "geometry/mesh/box_tree.h"
#include "geometry/mesh/mesh_cutter.h"
#include "geometry/mesh/wide_tree.h"

namespace decant {

/// Triangles that stop liquid. The first `solidCount` close round solids and face out of them. The
/// rest are sheets, which stop it on either side.
struct Barrier {
  TriangleMesh mesh;
  std::uint32_t solidCount = 0;

  /// From a mesh that is closed, and faces out.
  [[nodiscard]] static Barrier solid(TriangleMesh closed) {
    const std::uint32_t count = closed.size();
    return {.mesh = std::move(closed), .solidCount = count};
  }

  static void fields(auto& self, auto& visit) { visit(self.mesh, self.solidCount); }
};

/// Paths are traced against the triangles exactly, so nothing passes a wall however thin it is.
class MeshCollider final : public Collider {
 public:
  struct Crossing {
    std::uint32_t triangle = kNoIndex;
    double fraction = 1.0;  ///< Of the path.

    [[nodiscard]] bool exists() const { return triangle != kNoIndex; }
  };

  struct Nearest {
    std::uint32_t triangle = kNoIndex;
    Vec3 point{0.0};
  };

  explicit MeshCollider(Barrier barrier);
  /// The same, in steps.
  static Task<MeshCollider> of(Barrier barrier);

  [[nodiscard]] std::optional<Hit> trace(const Vec3& from, const Vec3& to) const override;
  [[nodiscard]] Proximity proximity(const Vec3& point) const override {
    return proximityWithin(point, kInfinity);
  }
  [[nodiscard]] Proximity proximityWithin(const Vec3& point, double reach) const override;
  [[nodiscard]] Sphere bounds() const override { return bounds_; }
  /// Not for workers to call, since the first cut prepares for the rest.
  [[nodiscard]] Cut cutBelow(const Plane& plane) const override;

  /// How many of its solids a point is in.
  [[nodiscard]] int windingAt(const Vec3& point) const;
  [[nodiscard]] bool contains(const Vec3& point) const { return windingAt(point) > 0; }
  /// The first triangle on a path, whichever way it faces.
  [[nodiscard]] Crossing cast(const Vec3& from, const Vec3& to) const {
    return firstCrossing(from, to, 0);
  }
  /// No triangle if there is none within `reach`.
  [[nodiscard]] Nearest nearest(const Vec3& point, double reach = kInfinity) const;
  /// The height of its lowest point.
  [[nodiscard]] double leastAlong(const Vec3& up) const;
  [[nodiscard]] Vec3 normalOf(std::uint32_t triangle) const;

  [[nodiscard]] const Barrier& barrier() const { return barrier_; }
  [[nodiscard]] const TriangleMesh& mesh() const { return barrier_.mesh; }
  [[nodiscard]] const BoxTree& tree() const { return tree_; }

 private:
  MeshCollider() = default;

  /// The first `oneSided` triangles are crossed only from the front.
  [[nodiscard]] Crossing firstCrossing(const Vec3& from, const Vec3& to,
                                       std::uint32_t oneSided) const;

  Barrier barrier_;
  BoxTree tree_;
  Sphere bounds_;
  WideTree sieve_;
  mutable std::optional<MeshCutter> cutter_;  ///< Most colliders are never cut.
};

}  // namespace decant
