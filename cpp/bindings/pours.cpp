#include <cmath>

#include "bindings/fluid_world.h"
#include "world/hand_stage.h"

namespace decant::bindings {

// clang-format off
void bindPours(const Class& type) {
  type
    // A volume that is not a number leaves the measure to the hand.
    .function("pourInto", +[](Self& self, Id body, Id target, double volume) {
      return self.attempt([&] {
        self.world->pourInto(body, target, std::isnan(volume) ? std::nullopt : std::optional(volume));
      });
    })
    // Finished ones are listed once.
    .function("takePours", +[](Self& self) {
      Pours& pours = self.world->pours();
      const DoubleView rows = self.listNumbers([&](const auto& add) {
        for (const Pour& pour : pours.all) {
          add(pour.id, pour.body, pour.target, pour.state, pour.wanted, pour.delivered,
              std::max(pour.emitted - pour.delivered, 0.0));
        }
      });
      std::erase_if(pours.all, [](const Pour& pour) { return pour.isFinished(); });
      return rows;
    })
    .function("cancelPour", +[](Self& self, Id id) {
      if (Pour* pour = findById(self.world->pours().all, id)) pour->isCancelled = true;
    })
    .function("letGo", +[](Self& self, Id body) { self.world->pours().letGo(body); });
}
// clang-format on

}  // namespace decant::bindings
