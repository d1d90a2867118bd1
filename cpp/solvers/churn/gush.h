#pragma once

#include <cstdint>

#include "geometry/shape.h"
#include "solvers/churn/churn.h"
#include "solvers/common/outlet.h"

namespace decant {

/// Gathers the particles that leave a mouth side by side into one stream. They come in ones and
/// twos, so it holds each back for a moment, which evens the flow. It is in the vessel's frame, and
/// what it holds back is still the vessel's.
class Gush {
 public:
  /// Returns whether a particle of this volume has joined it. One that goes its own way does not.
  [[nodiscard]] bool join(const Leaver& leaver, double volume);
  /// The volume that is to leave in a step of `dt` seconds, m³. All of the last particle does.
  [[nodiscard]] double release(double particleVolume, double dt);
  /// Where and how that volume leaves. It has no liquid yet.
  [[nodiscard]] Outlet outlet(std::uint32_t index, const Mouth& mouth, double flow) const;

  /// m³.
  [[nodiscard]] double held() const { return held_; }

  static void fields(auto& self, auto& visit) {
    visit(self.held_, self.position_, self.velocity_, self.spread_);
  }

 private:
  double held_ = 0.0;
  // Means over what it holds.
  Vec3 position_{0.0};
  Vec3 velocity_{0.0};
  double spread_ = 0.0;  ///< Of the square of the distance from `position_`, m².
};

}  // namespace decant
