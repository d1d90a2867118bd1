#pragma once

#include <vector>

#include "geometry/closed_mesh.h"
#include "laws/medium.h"

namespace decant {

/// The coat that a thick liquid leaves on a vessel's wall wherever its surface has drawn back. It
/// has one thickness throughout, and drains back into the pool.
struct WallFilm {
  /// For each vertex of the cavity's mesh, the greatest depth that it has lain at, m. The wall is
  /// wet where that is positive. There are none while there is no film.
  std::vector<float> reach;
  Plane surface;  ///< When it was last followed, or before a fall that has yet to leave a film.
  bool isFollowing = false;  ///< That surface is of the liquid that is there now.
  double volume = 0.0;       ///< m³.
  double area = 0.0;         ///< m².

  /// The pool, whose surface has come to `now` in the last `dt` seconds.
  struct Pool {
    Plane now;
    const Medium& medium;
    double volume;   ///< With the film's, m³.
    double area;     ///< Of its surface, m².
    double gravity;  ///< m/s².
  };
  void follow(const ClosedMesh& cavity, const Pool& pool, double dt);
  /// Its liquid is back in the pool at once.
  void clear() {
    reach.clear();
    isFollowing = false;
    volume = area = 0.0;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.reach, self.surface, self.isFollowing, self.volume, self.area);
  }
};

}  // namespace decant
