#pragma once

#include <vector>

#include "base/id.h"
#include "geometry/primitives.h"
#include "laws/heat.h"
#include "world/accounts.h"
#include "world/catalog.h"
#include "world/event_log.h"

namespace decant {

struct Settings {
  Vec3 gravity{0.0, -9.81, 0.0};
  std::vector<Plane> floors;  ///< Solid underneath.
  double step = 1.0 / 240.0;  ///< s.
  Air air;

  static void fields(auto& self, auto& visit) {
    visit(self.gravity, self.floors, self.step);
    visit.added("Settings.air", self.air);
  }
};

struct Clock {
  double time = 0.0;           ///< At the end of the last frame, s.
  double sinceStep = 0.0;      ///< How much of that no step has covered yet.
  double sinceSlowStep = 0.0;  ///< The steps since the last that had a `Step::slowTime`, s.

  static void fields(auto& self, auto& visit) {
    visit(self.time, self.sinceStep);
    visit.added("Clock.sinceSlowStep", self.sinceSlowStep);
  }
};

/// The state that belongs to no one system.
struct WorldState {
  Settings settings;
  Clock clock;
  IdSource ids;
  Ledger ledger;
  Catalog catalog;
  EventLog events;
};

}  // namespace decant
