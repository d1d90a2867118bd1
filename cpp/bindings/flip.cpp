#include <limits>

#include "bindings/numbers.h"

namespace decant::bindings {

// clang-format off
void bindFlip(const Class& type) {
  type
    .function("addFlipLiquid", +[](Self& self, const DoubleView& numbers, const LiquidList& liquid) {
      return self.attempt([&] {
        GridFrame grid;
        OpenSides sides;
        FlipSettings settings;
        NumberReader{numbers}(grid, sides, settings);
        self.world->flips().add(grid, sides, settings, toLiquids(liquid).front());
      });
    })
    .function("fillFlipBox", +[](Self& self, Id id, const Vec3& low, const Vec3& high,
                                 const Vec3& velocity) {
      return self.attempt([&] {
        self.world->flips().fillBox(id, {.low = low, .high = high}, velocity);
      });
    })
    .function("setPicRatio", +[](Self& self, Id id, double ratio) {
      self.world->flips().edit(id).setPicRatio(ratio);
    })
    .function("flipLiquid", +[](Self& self, Id id) {
      const FlipLiquid& flip = self.world->flips().edit(id);
      return NumberWriter{self}.list(flip.grid(), flip.settings(), flip.substeps(), flip.slowed());
    })
    .function("flipPressureAt", +[](Self& self, Id id, const Vec3& point) {
      return self.world->flips().edit(id).pressureAt(point, self.state().settings.gravity);
    })
    .function("flipHeightAt", +[](Self& self, Id id, double x, double z) {
      constexpr double kDry = std::numeric_limits<double>::quiet_NaN();
      return self.world->flips().edit(id).surfaceHeightAt(x, z).value_or(kDry);
    });
}
// clang-format on

}  // namespace decant::bindings
