#include "bindings/fluid_world.h"
#include "systems/free_liquid/free_liquid_system.h"

namespace decant::bindings {
namespace {

struct JetRecord {
  std::uint32_t source = 0;
  double emitted = 0.0;
  double inFlight = 0.0;
  double landed = 0.0;
  double brokenUp = 0.0;
};

struct PuddleRecord {
  Vec3 position{0.0};
  double radius = 0.0;
  double depth = 0.0;
  double volume = 0.0;
  double temperature = 0.0;
};

struct DropRecord {
  Vec3 position{0.0};
  Vec3 velocity{0.0};
  double diameter = 0.0;
  bool onWall = false;
};

FreeLiquidSystem& freeLiquid(const Self& self) { return self.world->system<FreeLiquidSystem>(); }

}  // namespace

// clang-format off
void bindFreeLiquidSystem(const Class& type) {
  type
    .function("addTap", +[](Self& self, const Vec3& position, const Quat& rotation,
                            const Vec3& direction, double diameter, double flow,
                            const LiquidList& supply) {
      return self.attempt([&] {
        freeLiquid(self).addTap({.pose = poseOf(position, rotation),
                                 .direction = glm::normalize(direction),
                                 .diameter = diameter,
                                 .flow = flow,
                                 .liquid = toLiquids(supply).front()});
      });
    })
    .function("tapFlow", +[](const Self& self, Id id) { return freeLiquid(self).tap(id).flow; })
    .function("tapDiameter", +[](const Self& self, Id id) {
      return freeLiquid(self).tap(id).diameter;
    })
    .function("setTapFlow", +[](Self& self, Id id, double flow) {
      freeLiquid(self).setFlow(id, flow);
    })
    .function("jet", +[](Self& self, Id id) {
      const Jet& jet = freeLiquid(self).jet(id);
      return self.pack<JetRecord>({.source = jet.source(),
                                   .emitted = jet.emitted(),
                                   .inFlight = jet.inFlight().volume,
                                   .landed = jet.landed(),
                                   .brokenUp = jet.brokenUp()});
    })
    .function("puddle", +[](Self& self, Id id) {
      const Puddle& puddle = freeLiquid(self).puddle(id);
      return self.pack<PuddleRecord>({.position = puddle.center,
                                      .radius = puddle.radius,
                                      .depth = puddle.depth(),
                                      .volume = puddle.layers.volume(),
                                      .temperature = puddle.layers.temperature()});
    })
    .function("dropCount", +[](const Self& self) {
      return static_cast<std::uint32_t>(freeLiquid(self).drops().all().size());
    })
    .function("drops", +[](Self& self) {
      return self.packEach<DropRecord>(freeLiquid(self).drops().all(), [](const Drop& drop) {
        return DropRecord{.position = drop.position,
                          .velocity = drop.velocity,
                          .diameter = drop.diameter,
                          .onWall = drop.isOnWall()};
      });
    })
    .function("removeDrops", +[](Self& self) { freeLiquid(self).removeDrops(); })
    .function("dropsStamp", +[](const Self& self) { return freeLiquid(self).dropsStamp(); })
    .function("drawDrops", +[](Self& self, float unitsPerMeter) {
      return self.attempt([&] { self.drawn = &freeLiquid(self).drawDrops(unitsPerMeter); });
    });
}
// clang-format on

}  // namespace decant::bindings
