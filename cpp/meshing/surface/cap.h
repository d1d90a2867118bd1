#pragma once

#include <vector>

#include "meshing/surface/free_cap.h"
#include "meshing/surface/ring_cap.h"
#include "meshing/surface/waterline.h"
#include "solvers/vessel/meniscus.h"

namespace decant {

/// The surface inside a waterline. Its triangles face up.
struct Cap {
  struct Vertex {
    Vec3f position;
    Vec3f normal;
    float freedom;  ///< 0 at the wall, rising to 1 away from it.
  };

  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;
  double area = 0.0;  ///< As seen from above, m².

  /// Raises its middle so that `volume` m³ more lies under it. The waterline stays.
  void swell(double volume, const Vec3f& up);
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
  /// Closes the gaps that leaves.
  void addSlivers(Cap& cap) const;

  Loops corners_;
  std::vector<Sliver> slivers_;
  CapPlan plan_;
  RingCap rings_;
  FreeCap free_;
  Triangulator triangulator_;
};

}  // namespace decant
