// A shut tin of water that may churn, and a hand to shake it.
#pragma once

#include <cmath>

#include "support/free_liquid.h"
#include "support/tanks.h"
#include "systems/churn/churn_system.h"

namespace decant {

inline Id addShaker(TestWorld& world) {
  const Id body = world.addBody({.profile = cylinder(), .contents = {liquid(kWater, 120 * kMl)}});
  world.vessels().setClosed(body, true);
  world.system<ChurnSystem>().allow(body, true);
  return body;
}

/// Up and down at 4 Hz, by 8 cm either way.
inline void shakeOnce(TestWorld& world, Id body) {
  constexpr int kFrames = 15;
  for (int frame = 1; frame <= kFrames; ++frame) {
    world.place(body,
                {.position = kUnitY * (0.08 * (1.0 - std::cos(2.0 * kPi * frame / kFrames)))});
    world.advance(1.0 / 60.0);
  }
}

}  // namespace decant
