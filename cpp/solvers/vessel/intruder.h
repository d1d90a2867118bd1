#pragma once

#include "base/id.h"
#include "geometry/primitives.h"

namespace decant {

/// A collider, or another vessel, that reaches into a vessel's liquid.
struct Intruder {
  Id solid = kNoId;
  /// Of what it has under the surface's plane, the share that is inside the cavity. It is 1 unless
  /// the solid goes through the wall or hangs over the rim.
  double share = 0.0;
  double volume = 0.0;  ///< That it displaces, m³.
  Vec3 center{0.0};     ///< Of its wet surface, in the vessel's frame.
  double area = 0.0;    ///< Of that surface, m².

  static void fields(auto& self, auto& visit) {
    visit(self.solid, self.share, self.volume, self.center);
    visit.added("Intruder.area", self.area);
  }
};

/// The liquid that a vessel stands in.
struct Bath {
  Id host = kNoId;  ///< The vessel that holds it; none if there is no such liquid.
  Plane surface;    ///< In the frame of the vessel that stands in it.

  [[nodiscard]] bool exists() const { return host != kNoId; }
  [[nodiscard]] bool covers(const Vec3& point) const {
    return exists() && surface.depthOf(point) > 0.0;
  }

  static void fields(auto& self, auto& visit) { visit(self.host, self.surface); }
};

}  // namespace decant
