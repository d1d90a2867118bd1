#include "bindings/fluid_world.h"
#include "systems/pour/pour_system.h"

namespace decant::bindings {
namespace {

struct PourRecord {
  Id id = kNoId;
  Id body = kNoId;
  Id target = kNoId;
  Pour::State state = Pour::State::kLifting;
  double volume = 0.0;
  double delivered = 0.0;
  double spilled = 0.0;
};

struct HoldRecord {
  Id body = kNoId;
  bool isGripped = false;
};

PourRecord toPourRecord(const Pour& pour) {
  return {.id = pour.id,
          .body = pour.body,
          .target = pour.target,
          .state = pour.state,
          .volume = pour.wanted,
          .delivered = pour.delivered,
          .spilled = pour.undelivered()};
}

PourSystem& pours(const Self& self) { return self.world->system<PourSystem>(); }

}  // namespace

// clang-format off
void bindPourSystem(const Class& type) {
  type
    // What is not a number is left to the hand. The pace is then in `numbers`.
    .function("pourInto", +[](Self& self, Id body, Id target, double volume, double fill, double flow, double height) {
      return self.attempt([&] {
        self.pack<PourPace>(pours(self).pourInto(body, target, {.volume = unlessNaN(volume),
                                                                .fill = unlessNaN(fill),
                                                                .flow = unlessNaN(flow),
                                                                .height = unlessNaN(height)}));
      });
    })
    .function("grab", +[](Self& self, Id body, Vec3 side) {
      return self.attempt([&] { self.pack<Grasp>(pours(self).grab(body, side)); });
    })
    .function("carry", +[](Self& self, Id body, Vec3 goal, double tilt) { pours(self).carry(body, goal, tilt); })
    .function("release", +[](Self& self, Id body) { pours(self).release(body); })
    .function("holds", +[](Self& self) {
      return self.packEach<HoldRecord>(pours(self).holds(), [](const Hold& hold) {
        return HoldRecord{.body = hold.body, .isGripped = hold.grip.has_value()};
      });
    })
    .function("dispense", +[](Self& self, Id hole, double volume) {
      return self.attempt([&] { pours(self).dispense(hole, volume); });
    })
    // Finished ones are listed once.
    .function("takePours", +[](Self& self) {
      const DoubleView rows = self.packEach<PourRecord>(pours(self).all(), toPourRecord);
      pours(self).forgetFinished();
      return rows;
    })
    .function("cancelPour", +[](Self& self, Id id) { pours(self).cancel(id); })
    .function("letGo", +[](Self& self, Id body) { pours(self).letGo(body); });
}
// clang-format on

}  // namespace decant::bindings
