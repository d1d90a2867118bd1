#pragma once

#include <vector>

#include "solvers/common/flight.h"
#include "solvers/common/layers.h"
#include "solvers/common/outlet.h"

namespace decant {

/// The drop that swells at an outlet whose flow is too slow to make a thread.
struct Pendant {
  Layers layers;
  Vec3 position{0.0};  ///< Of the outlet, in world space.
  Vec3 velocity{0.0};
  double tip = 0.0;          ///< The diameter that it hangs from, m.
  double dripVolume = 0.0;   ///< It falls when it holds this much, m³.
  double timeStarved = 0.0;  ///< Since anything was fed to it, s.

  /// Takes the outlet's liquid and returns true, if that drips. A thread that `wasJetting` lasts to
  /// a slightly lower flow than it takes to start one.
  bool feed(const Outlet& outlet, bool wasJetting, double gravity, double dt);
  /// Appends the drips that fall in the coming step. Soon after the flow stops, the last one does.
  void drip(const Vec3& up, double dt, std::vector<Arrival>& arrivals);
  /// How far under the outlet its middle hangs when it holds `volume`, m.
  [[nodiscard]] double sag(double volume) const;
  /// Whether it holds no more than feeding and dripping can leave in it.
  [[nodiscard]] bool isConsistent() const;

  static void fields(auto& self, auto& visit) {
    visit(self.layers, self.position, self.velocity, self.tip, self.dripVolume, self.timeStarved);
  }
};

}  // namespace decant
