#pragma once

#include <cstdint>

#include "numerics/sweep.h"

namespace decant {

/// Lengths are in spacings, about its fluid's origin.
struct Particle {
  Vec3f position{0.0F};
  Vec3f velocity{0.0F};
  /// Its place in the order of creation, which users see. Storage is in the order of cells.
  std::uint32_t rank = 0;
  bool isAlone = false;                 ///< It had no neighbours in the last round.
  Recovery recovery = Recovery::kSlid;  ///< The most that it needed in the last step.
  bool wasStuck = false;                ///< In the step before that.
  /// For this many more rounds it may overlap others, since a recovery has moved it.
  std::uint8_t settling = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.position.x, self.position.y, self.position.z, self.velocity.x, self.velocity.y,
          self.velocity.z, self.rank, self.isAlone, self.recovery, self.wasStuck, self.settling);
  }
};

}  // namespace decant
