#include "bindings/fluid_world.h"

namespace decant::bindings {

// Any body can be asked these. The wrapper refuses the commands of what is absent.
// clang-format off
// NOLINTNEXTLINE(misc-use-internal-linkage): only the lite module's list declares it.
void bindAbsentSystem(const Class& type) {
  type
    .function("mayChurn", +[](const Self& /*self*/, Id /*body*/) { return false; })
    .function("isChurning", +[](const Self& /*self*/, Id /*body*/) { return false; });
}
// clang-format on

}  // namespace decant::bindings
