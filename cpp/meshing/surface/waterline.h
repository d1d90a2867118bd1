#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/mesh_slicer.h"
#include "solvers/vessel/waves/relief.h"

namespace decant {

/// A cavity's mesh, with a slicer that is oriented on it by `up`.
struct Basin {
  const ClosedMesh& mesh;
  const MeshSlicer& slicer;
  Vec3f up;
};

/// Where a wavy surface meets a cavity's mesh. Every point of it lies on that mesh.
class Waterline {
 public:
  struct Point {
    Vec3f position;
    Vec3f normal;  ///< Of the wall.
  };

  /// Its way across one triangle, as a range of `hem`: from the edge that falls through the surface
  /// to the one that rises.
  struct Passage {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  /// For the surface at `level` plus `relief`. It passes no corner on the wrong side of `under`.
  void trace(const Basin& basin, float level, const Relief& relief, const Waterline* under);

  [[nodiscard]] float level() const { return level_; }
  /// It covers everything lower than this.
  [[nodiscard]] float trough() const { return trough_; }
  /// It covers nothing higher than this.
  [[nodiscard]] float ceiling() const { return ceiling_; }
  /// Each vertex's height over the surface. Far from the surface, the waves are left out.
  [[nodiscard]] std::span<const float> clearances() const { return clearances_; }
  [[nodiscard]] bool covers(std::uint32_t vertex) const { return clearances_[vertex] < 0.0F; }
  [[nodiscard]] const Loops& loops() const { return loops_; }
  /// The triangles that it crosses.
  [[nodiscard]] std::span<const std::uint32_t> crossed() const { return crossed_; }
  [[nodiscard]] Passage passageOver(std::size_t triangle) const { return passages_[triangle]; }
  [[nodiscard]] std::span<const Point> hem() const { return hem_; }

 private:
  /// Where it leaves a triangle.
  struct Exit {
    std::uint32_t edge = 0;
    // The vertices at that edge's ends.
    std::uint32_t wet = 0;
    std::uint32_t dry = 0;
    float share = 0.0F;  ///< Of the way from the wet end.
    Point point{};
  };

  [[nodiscard]] float clearanceAt(const Basin& basin, const Relief& relief,
                                  const Vec3f& point) const;
  [[nodiscard]] bool isCrossed(const Triangle& corners) const;
  void followLoop(const Basin& basin, const Relief& relief, std::uint32_t first);
  /// Finds where the surface meets their edges.
  void placeExits(const Basin& basin, const Relief& relief, std::span<Exit, kLaneCount> four) const;
  void addPassage(const Basin& basin, const Relief& relief, std::uint32_t triangle,
                  const Exit& entry, const Exit& exit);
  [[nodiscard]] Vec3f bendToSurface(const Basin& basin, const Relief& relief,
                                    std::uint32_t triangle, const Vec3f& chord,
                                    const Vec3f& point) const;

  float level_ = 0.0F;
  float trough_ = 0.0F;
  float ceiling_ = 0.0F;
  float stride_ = 0.0F;  ///< The longest that a piece of it may be, m.
  std::vector<float> clearances_;
  std::vector<std::uint32_t> near_;  ///< The first of each four vertices that waves may reach.
  std::vector<Passage> passages_;
  std::vector<std::uint32_t> crossed_;
  std::vector<Exit> exits_;
  std::vector<Point> hem_;
  Loops loops_;
};

}  // namespace decant
