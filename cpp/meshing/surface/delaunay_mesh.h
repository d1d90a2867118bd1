#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/closed_mesh.h"

namespace decant {

/// Triangles in a plane, kept plump by flipping edges (Lawson 1977). Their outline never changes.
/// Edge `3t + c` runs from corner c of triangle t to the next.
class DelaunayMesh {
 public:
  static constexpr std::uint32_t kNoEdge = ~0U;

  DelaunayMesh();

  void clear() { points_.clear(); }
  void addPoint(const Vec2& point) { points_.push_back(point); }
  void setTriangles(std::span<const Triangle> triangles);
  /// Adds a point in the middle of an edge that has a twin.
  void split(std::uint32_t edge);

  [[nodiscard]] std::span<const Vec2> points() const { return points_; }
  [[nodiscard]] std::uint32_t edgeCount() const {
    return static_cast<std::uint32_t>(starts_.size());
  }
  [[nodiscard]] std::uint32_t startOf(std::uint32_t edge) const { return starts_[edge]; }
  [[nodiscard]] std::uint32_t endOf(std::uint32_t edge) const { return starts_[next(edge)]; }
  /// The same edge in the triangle on its other side, or `kNoEdge` on the outline.
  [[nodiscard]] std::uint32_t twinOf(std::uint32_t edge) const { return twins_[edge]; }
  [[nodiscard]] static std::uint32_t next(std::uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
  }

 private:
  void join(std::uint32_t inner, std::uint32_t outer);
  [[nodiscard]] bool shouldFlip(std::uint32_t edge) const;
  void flipSuspects();

  std::vector<Vec2> points_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> twins_;
  std::vector<std::uint32_t> suspects_;
  // While twins are being found: a list of the edges that start at each point.
  std::vector<std::uint32_t> lastFrom_;
  std::vector<std::uint32_t> earlier_;
};

}  // namespace decant
