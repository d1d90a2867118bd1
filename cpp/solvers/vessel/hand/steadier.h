#pragma once

#include "solvers/vessel/hand/tempo.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// Calms a vessel's liquid as a hand does, by giving way to it. The vessel moves a few millimetres
/// towards the side on which the liquid stands too high, which takes the energy out of its swing.
class Steadier {
 public:
  /// `acceleration` is what the hand means to give the vessel. The liquid may lean by that much.
  /// While it is not wanted, it comes to rest where it is.
  void step(const Vessel& vessel, const Vec3& acceleration, const Vec3& gravity, bool isWanted,
            double dt);

  /// From where the hand means the vessel to be, m.
  [[nodiscard]] const Vec3& offset() const { return offset_; }

  static void fields(auto& self, auto& visit) { visit(self.offset_, self.ease_); }

 private:
  Vec3 offset_{0.0};
  double ease_ = 1.0;  ///< Falls to 0 as it comes to rest.
};

}  // namespace decant
