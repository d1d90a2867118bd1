#include "bindings/fluid_world.h"
#include "systems/churn/churn_system.h"

namespace decant::bindings {
namespace {

ChurnSystem& churns(const Self& self) { return self.world->system<ChurnSystem>(); }

}  // namespace

// clang-format off
void bindChurnSystem(const Class& type) {
  type
    .function("allowChurn", +[](Self& self, Id body, bool mayChurn) {
      return self.attempt([&] { churns(self).allow(body, mayChurn); });
    })
    .function("mayChurn", +[](const Self& self, Id body) { return churns(self).isAllowed(body); })
    .function("isChurning", +[](const Self& self, Id body) {
      return churns(self).isChurning(body);
    });
}
// clang-format on

}  // namespace decant::bindings
