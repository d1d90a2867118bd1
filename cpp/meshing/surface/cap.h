#pragma once

#include <vector>

#include "base/buffer.h"
#include "meshing/surface/free_cap.h"
#include "meshing/surface/ring_cap.h"
#include "meshing/surface/waterline.h"
#include "solvers/vessel/meniscus.h"

namespace decant {

/// The surface inside a waterline. Its triangles face up.
class Cap {
 public:
  /// Both are points in lanes. The position's spare lane is its freedom, which is 0 at the wall and
  /// rises to 1 away from it. The normal's is the position's height.
  struct Vertex {
    Float4 position;
    Float4 normal;
  };

  Buffer<Vertex> vertices;
  std::vector<Triangle> triangles;
  double area = 0.0;  ///< As seen from above, m².

  /// Finds the measures that the two functions below need. `base` is any height near it.
  void measure(const Vec3f& up, float base);
  /// The volume between it and a level, m³.
  [[nodiscard]] double columnsUnder(float level) const {
    return overBase_ + shadow_ * (base_ - level);
  }
  /// Raises its middle so that `volume` m³ more lies under it. The waterline stays.
  void swell(double volume, const Vec3f& up);

 private:
  double base_ = 0.0;
  double shadow_ = 0.0;
  double overBase_ = 0.0;
  double volumePerRise_ = 0.0;
  Buffer<Float4> flat_;  ///< Each vertex as two level coordinates, its height and its freedom.
};

/// Makes caps, reusing its storage.
class CapMaker {
 public:
  /// The waterline was traced with this relief, at the height at which the meniscus meets the wall.
  void make(const Waterline& waterline, const Vec3f& up, const Relief& relief,
            const Meniscus& meniscus, Cap& cap);

 private:
  /// A point of the waterline that lies on the straight way from a corner to the next.
  struct Sliver {
    Vec3f point;
    std::uint32_t corner;
  };

  /// Most of a waterline's points only cross flat facets. The cap is built on the others.
  void findCorners(const Loops& loops, const Vec3f& up, float radius);
  /// Lifts the plan's points onto the surface.
  void drape(float level, const Vec3f& up, float radius, const Relief& relief,
             const Meniscus& meniscus, Cap& cap);
  /// Closes the gaps that leaves.
  void addSlivers(const Vec3f& up, Cap& cap) const;

  Loops corners_;
  std::vector<Sliver> slivers_;
  CapPlan plan_;
  RingCap rings_;
  FreeCap free_;
  Triangulator triangulator_;
};

}  // namespace decant
