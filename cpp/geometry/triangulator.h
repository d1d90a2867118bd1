#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/mesh_slicer.h"

namespace decant {

/// Fills loops, with any dents, holes and islands, by clipping ears (Meisters 1975). Each hole is
/// first joined to its outline by a bridge. It reuses its storage from call to call.
class Triangulator {
 public:
  /// Indices into `loops.points`, anticlockwise about `up`, valid until the next call. Every edge
  /// of every loop is used exactly once, even where rounding has tangled a loop.
  std::span<const Triangle> fill(const Loops& loops, const Vec3& up);

 private:
  struct Node {
    Vec2 point;
    std::uint32_t index;
    std::uint32_t previous;
    std::uint32_t next;
    bool isDent = false;
  };

  struct Ring {
    std::uint32_t rightmost;
    double area;
  };

  void linkRings(const Loops& loops, const Vec3& up);
  void bridgeHole(std::uint32_t hole);
  void clipEars(std::uint32_t start);
  void clip(std::uint32_t node);

  [[nodiscard]] bool isStraight(std::uint32_t node) const;
  [[nodiscard]] double turnAt(std::uint32_t node) const;
  [[nodiscard]] bool opensToward(std::uint32_t node, const Vec2& point) const;
  [[nodiscard]] bool isEar(std::uint32_t node) const;
  [[nodiscard]] bool crossesAnyEdge(const Vec2& from, const Vec2& to) const;

  double rounding_ = 0.0;  ///< How far being a float may have moved a point.
  std::vector<Node> nodes_;
  std::vector<Ring> outlines_;
  std::vector<Ring> holes_;
  std::vector<std::uint32_t> dents_;
  std::vector<Triangle> triangles_;
};

}  // namespace decant
