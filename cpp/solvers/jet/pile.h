#pragma once

#include "solvers/common/flight.h"

namespace decant {

/// The coils of a thick thread where it lands, and the heap that they merge into. This is only the
/// shape of the latest liquid to land: that liquid is already in the puddle or the vessel under it.
struct Pile {
  Id carrier = kNoId;       ///< The vessel or collider that it rides on; none for a floor.
  Vec3 foot{0.0};           ///< In that one's frame.
  Portion liquid;           ///< The last that landed.
  double volume = 0.0;      ///< That has yet to slump, m³.
  double radius = 0.0;      ///< Of the heap, m.
  double coilRadius = 0.0;  ///< m.
  double turn = 0.0;        ///< How far round its coil the thread is, rad.
  double turning = 0.0;     ///< rad/s.
  double sinceFed = 0.0;    ///< s.

  /// Whether a stream that arrives so would coil, if it were to land on a solid or a thick liquid.
  [[nodiscard]] static bool isMadeBy(const Arrival& arrival);
  /// `point` is where it has landed, in the frame of `onto`.
  void feed(const Arrival& arrival, Id onto, const Vec3& point, double gravity);
  void slump(double gravity, double dt);

  [[nodiscard]] bool exists() const { return volume > 0.0; }
  /// Of the heap, m.
  [[nodiscard]] double height() const;

  static void fields(auto& self, auto& visit) {
    visit(self.carrier, self.foot, self.liquid, self.volume, self.radius, self.coilRadius,
          self.turn, self.turning, self.sinceFed);
  }
};

}  // namespace decant
