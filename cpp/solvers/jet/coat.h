#pragma once

#include <optional>

#include "geometry/obstacle.h"
#include "solvers/common/layers.h"
#include "solvers/common/outlet.h"

namespace decant {

/// Thick liquid on a collider that has been dipped in it, such as honey on a spoon. It has one
/// thickness throughout, and runs off the lowest point. Vectors are in the collider's frame.
struct Coat {
  Id solid = kNoId;
  Id host = kNoId;  ///< The vessel that it was last in.
  Layers layers;
  Plane edge;            ///< The surface, when the solid was deepest in it.
  Vec3 center{0.0};      ///< Of what was then wet.
  double height = 0.0;   ///< From that surface to the solid's end, m.
  double area = 0.0;     ///< That was then wet, m².
  double wetArea = 0.0;  ///< That is under the surface now.
  bool isRunning = false;

  /// Takes the solid's present depth for its deepest.
  void markEdge(const Obstacle& obstacle, const Plane& surface, const Vec3& middle, double wet);
  /// What it drags out of a liquid as `bared` m² comes out in `dt` seconds, m³.
  [[nodiscard]] double dragged(const Medium& medium, double bared, double gravity, double dt) const;
  /// What runs off in `dt` seconds, if it is still thick enough to.
  [[nodiscard]] std::optional<Outlet> drain(const Obstacle& obstacle, const Vec3& gravity,
                                            double dt);
  /// m.
  [[nodiscard]] double thickness() const;

  static void fields(auto& self, auto& visit) {
    visit(self.solid, self.host, self.layers, self.edge, self.center, self.height, self.area,
          self.wetArea, self.isRunning);
  }
};

}  // namespace decant
