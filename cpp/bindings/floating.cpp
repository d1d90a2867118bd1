#include "bindings/fluid_world.h"
#include "bindings/meshes.h"
#include "bindings/preparation.h"
#include "systems/floating/floating_system.h"

namespace decant::bindings {
namespace {

struct FloatingBodyRecord {
  Vec3 velocity{0.0};
  Vec3 angularVelocity{0.0};
  Vec3 centerOfMass{0.0};
  Vec3 halfExtents{0.0};  ///< Of the box round it, along its own axes.
  double mass = 0.0;
  double displacedVolume = 0.0;
  Id vessel = kNoId;
  bool isAsleep = false;
  bool isHull = false;
  bool melts = false;
  double temperature = 0.0;
  double scale = 1.0;
};

struct HullRecord {
  Vec3 size{0.0};
  double mass = 0.0;
  double submergedFraction = 0.0;
  double probeHeight = 0.0;
};

FloatingSystem& floats(const Self& self) { return self.world->system<FloatingSystem>(); }

/// The convex hull of `points` if there are any, and otherwise a rounded box.
SolidShape shapeOf(const Vec3& halfSize, double radius, const DoubleView& points) {
  const std::vector<Vec3> corners = toPoints(points);
  return corners.empty() ? SolidShape{halfSize, radius} : SolidShape::hullOf(corners);
}

Task<> fitHull(Preparation& into, std::vector<Vec3> points) {
  for (const Vec3& corner : co_await ConvexSolid::fitTo(points)) into.pack(corner);
}

// clang-format off
void bindFloatingBodies(const Class& type) {
  type
    // Begins a preparation, which gives the few corners that stand for the points' convex hull.
    .function("readConvex", +[](Self& self, std::uint32_t id, const DoubleView& points) {
      return self.attempt([&] {
        Preparation& preparation = preparationOf(self, id);
        preparation.begin(fitHull(preparation, toPoints(points)));
      });
    })
    // With a hull, the solid and the density are not used. With `meltwater` it is ice.
    .function("addFloatingBody", +[](Self& self, Id hull, const Vec3& halfSize, double radius,
                                     const DoubleView& points, double density,
                                     const LiquidList& meltwater, double friction,
                                     const Vec3& position, const Quat& rotation,
                                     const Vec3& velocity, const Vec3& spin) {
      return self.attempt([&] {
        const FloatingBody body{.solid = shapeOf(halfSize, radius, points),
                                .friction = friction,
                                .pose = poseOf(position, rotation),
                                .velocity = {.linear = velocity, .angular = spin}};
        if (const std::vector<NamedLiquid> water = toLiquids(meltwater); !water.empty()) {
          floats(self).addIce(body, density, water.front().temperature, water.front());
        } else if (hull == kNoId) {
          floats(self).addBody(body, density);
        } else {
          floats(self).launch(hull, body);
        }
      });
    })
    .function("floatingBody", +[](Self& self, Id id) {
      const FloatingBody& body = floats(self).body(id);
      return self.pack<FloatingBodyRecord>({.velocity = body.velocity.linear,
                                            .angularVelocity = body.velocity.angular,
                                            .centerOfMass = body.shown.position,
                                            .halfExtents = body.solid.givenExtents(),
                                            .mass = body.mass,
                                            .displacedVolume = body.displacedVolume,
                                            .vessel = body.vessel,
                                            .isAsleep = body.isAsleep(),
                                            .isHull = body.isHull(),
                                            .melts = body.ice.exists(),
                                            .temperature = body.ice.temperature,
                                            .scale = body.ice.scale});
    })
    .function("setVelocity", +[](Self& self, Id id, const Vec3& velocity, const Vec3& spin) {
      floats(self).setVelocity(id, {.linear = velocity, .angular = spin});
    })
    .function("applyImpulse", +[](Self& self, Id id, const Vec3& impulse, const Vec3& point) {
      floats(self).applyImpulse(id, impulse, point);
    })
    .function("setWater", +[](Self& self, Id id, const DoubleView& surface) {
      floats(self).setWater(id, emscripten::convertJSArrayToNumberVector<double>(surface));
    })
    .function("liquidForces", +[](Self& self, const Vec3& halfSize, double radius,
                                  const Vec3& position, const Quat& rotation, const Vec3& velocity,
                                  const Vec3& spin) {
      const LiquidForces found = floats(self).forcesOn(
          {halfSize, radius}, poseOf(position, rotation), {.linear = velocity, .angular = spin});
      return self.pack<LiquidForces>(found);
    })
    .function("liquidCenter", +[](Self& self, Id id) {
      return floats(self).centerOfLiquid(id);
    });
}

void bindHulls(const Class& type) {
  type
    .function("addHull", +[](Self& self, const Vec3& size, double mass, double submergedFraction,
                             const Vec3& counts) {
      const glm::uvec3 whole{counts};
      return self.attempt([&] {
        floats(self).addHull({.size = size,
                              .mass = mass,
                              .submergedFraction = submergedFraction,
                              .counts = {whole.x, whole.y, whole.z}});
      });
    })
    .function("hull", +[](Self& self, Id id) {
      const Hull& hull = floats(self).hull(id);
      return self.pack<HullRecord>({.size = hull.size,
                                    .mass = hull.mass,
                                    .submergedFraction = hull.submergedFraction,
                                    .probeHeight = hull.probeHeight()});
    })
    .function("hullProbes", +[](Self& self, Id id, const Vec3& position, const Quat& rotation) {
      const Pose pose = poseOf(position, rotation);
      return self.listNumbers([&, &hull = floats(self).hull(id)](const auto& add) {
        for (std::size_t i = 0; i < hull.probeCount(); ++i) add(pose.toWorld(hull.probe(i)));
      });
    })
    .function("hullForces", +[](Self& self, Id id, const Vec3& position, const Quat& rotation,
                                const DoubleView& surface) {
      const auto water = emscripten::convertJSArrayToNumberVector<double>(surface);
      return self.pack<HullForces>(floats(self).hullForces(id, poseOf(position, rotation), water));
    });
}
// clang-format on

}  // namespace

void bindFloatingSystem(const Class& type) {
  bindFloatingBodies(type);
  bindHulls(type);
}

}  // namespace decant::bindings
