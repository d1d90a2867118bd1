#include <cmath>

#include "bindings/fluid_world.h"
#include "laws/tube_meniscus.h"

namespace decant::bindings {
namespace {

Medium wetting(double density, double surfaceTension, double contactAngle) {
  return {.density = density, .surfaceTension = surfaceTension, .contactAngle = contactAngle};
}

}  // namespace

// clang-format off
void bindSurface(const Class& type) {
  type
    .function("surfaceHeightAt", +[](Self& self, Id id, double x, double z) {
      const double sinceStep = self.state().clock.sinceStep;
      return self.probe.heightAt(self.world->vessel(id), x, z, sinceStep).value_or(std::nan(""));
    })
    .function("modeFrequencies", +[](Self& self, Id id) {
      return self.listNumbers([&](const auto& add) {
        for (const double frequency : self.world->modeFrequencies(id)) add(frequency);
      });
    })
    .function("knock", +[](Self& self, Id id, const Vec3& point, double volume) {
      return self.attempt([&] { self.world->knock(id, point, volume); });
    })
    .function("jurinHeight", +[](const Self&, double density, double tension, double angle,
                                 double radius, double gravity) {
      return jurinHeight(wetting(density, tension, angle), radius, gravity);
    })
    .function("meniscusHeight", +[](const Self&, double density, double tension, double angle,
                                    double radius, double gravity, double r) {
      return TubeMeniscus(wetting(density, tension, angle), radius, gravity).heightAt(r);
    });
}
// clang-format on

}  // namespace decant::bindings
