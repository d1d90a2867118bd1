#include <cmath>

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
    // A volume that is not a number leaves the measure to the hand.
    .function("pourInto", +[](Self& self, Id body, Id target, double volume) {
      return self.attempt([&] {
        pours(self).pourInto(body, target, std::isnan(volume) ? std::nullopt : std::optional(volume));
      });
    })
    .function("pourLimit", +[](Self& self, Id body, Id target, double volume) {
      return self.pack<PourLimit>(pours(self).limitOf(body, target, volume));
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
