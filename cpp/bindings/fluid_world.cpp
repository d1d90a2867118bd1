#include "bindings/fluid_world.h"

#include <emscripten/bind.h>

#include <cstdint>
#include <string>

#include "laws/color.h"
#include "systems/all_systems.h"
#include "systems/kind.h"

namespace decant::bindings {
namespace {

struct AccountsRecord {
  double added = 0.0;
  double removed = 0.0;
  double inVessels = 0.0;
  double inPipes = 0.0;
  double inJets = 0.0;
  double inParticles = 0.0;
  double inPuddles = 0.0;
  double escaped = 0.0;
};

DoubleView accountsBy(Self& self, const auto& quantity) {
  const Accounts accounts = self.world->accounts();
  return self.pack<AccountsRecord>({.added = quantity(accounts.added),
                                    .removed = quantity(accounts.removed),
                                    .inVessels = quantity(accounts.inVessels),
                                    .inPipes = quantity(accounts.inPipes),
                                    .inJets = quantity(accounts.inJets),
                                    .inParticles = quantity(accounts.inParticles),
                                    .inPuddles = quantity(accounts.inPuddles),
                                    .escaped = quantity(accounts.escaped)});
}

/// Reads one solute's amount, which is 0 if the world has never met it.
auto soluteReader(const Self& self, const std::string& name) {
  return [index = self.state().catalog.findSolute(name)](const Amount& amount) {
    return index ? amount.solutes[*index] : 0.0;
  };
}

// clang-format off
void bindWorld(const Class& type) {
  type.constructor<>()
    .function("failure", +[](const Self& self) { return self.failure; })
    .function("start", +[](Self& self, const Vec3& gravity, const PlaneList& floors, double step,
                           double airTemperature, double humidity, unsigned threads) {
      return self.attempt([&] {
        const Settings settings{.gravity = gravity,
                                .floors = emscripten::vecFromJSArray<Plane>(floors),
                                .step = step,
                                .air = {.temperature = airTemperature, .humidity = humidity}};
        self.world = std::make_unique<World>(addAllSystems, settings, threads);
      });
    })
    .function("restore", +[](Self& self, const ByteView& bytes, unsigned threads) {
      return self.attempt([&] {
        const Bytes copy = emscripten::convertJSArrayToNumberVector<std::uint8_t>(bytes);
        self.world = std::make_unique<World>(addAllSystems, unpackSections(copy), threads);
      });
    })
    .function("save", +[](Self& self) {
      return self.attempt([&] { self.bytes = packSections(self.world->save()); });
    })
    .function("saved", +[](const Self& self) { return viewOf<ByteView, std::uint8_t>(self.bytes); })
    .function("advance", +[](Self& self, double dt) {
      return self.attempt([&] { self.world->advance(dt); });
    })
    .function("run", +[](Self& self, double seconds) {
      return self.attempt([&] { self.world->run(seconds); });
    })
    .function("isWorldAsleep", +[](const Self& self) { return self.world->isAsleep(); })
    .function("takeEvents", +[](Self& self) {
      const DoubleView events = self.packEach<Event>(self.state().events.all());
      self.world->clearEvents();
      return events;
    })
    .function("time", +[](const Self& self) { return self.state().clock.time; })
    .function("step", +[](const Self& self) { return self.state().settings.step; })
    .function("gravity", +[](const Self& self) { return self.state().settings.gravity; })
    .function("setGravity", +[](Self& self, const Vec3& gravity) { self.world->setGravity(gravity); })
    .function("air", +[](Self& self) { return self.pack<Air>(self.state().settings.air); })
    .function("setAir", +[](Self& self, double temperature, double humidity) {
      self.world->setAir({.temperature = temperature, .humidity = humidity});
    })
    .function("up", +[](const Self& self) { return self.world->up(); })
    .function("accounts", +[](Self& self) {
      return accountsBy(self, [](const Amount& amount) { return amount.volume; });
    })
    .function("heatAccounts", +[](Self& self) {
      return accountsBy(self, [](const Amount& amount) { return amount.heat; });
    })
    .function("soluteAccounts", +[](Self& self, const std::string& name) {
      return accountsBy(self, soluteReader(self, name));
    })
    .function("defineSolute", +[](Self& self, const std::string& name, std::uint32_t color,
                                  double depth) {
      return self.attempt([&] { self.world->defineSolute(name, absorptionFor(color, depth)); });
    })
    .function("lastId", +[](const Self& self) { return self.state().ids.last(); })
    .function("kindOf", +[](const Self& self, Id id) {
      return fromEnum<Kind>(self.world->kindOf(id));
    })
    .function("idsOf", +[](Self& self, int kind) {
      return self.listNumbers([&](const auto& add) {
        for (const Id id : self.world->idsOf(toEnum<Kind>(kind))) add(id);
      });
    })
    // Called for every body in every frame, so it takes numbers, which Embind need not allocate.
    .function("place", +[](Self& self, Id id, double x, double y, double z, double qx, double qy,
                           double qz, double qw) {
      self.world->place(id, poseOf({x, y, z}, {qw, qx, qy, qz}));
    })
    .function("teleport", +[](Self& self, Id id, const Vec3& position, const Quat& rotation) {
      self.world->teleport(id, poseOf(position, rotation));
    })
    .function("resume", +[](Self& self, Id id, const Vec3& position, const Quat& rotation,
                            double dt) { self.world->resume(id, poseOf(position, rotation), dt); })
    .function("pose", +[](Self& self, Id id) { return self.pack<Pose>(self.world->poseOf(id)); })
    .function("numbers", +[](const Self& self) { return viewOf<DoubleView, double>(self.numbers); })
    .function("floats", +[](const Self& self) { return viewOf<FloatView, float>(self.floats); })
    .function("remove", +[](Self& self, Id id) { self.world->remove(id); });
}

// clang-format on

}  // namespace

EMSCRIPTEN_BINDINGS(fluid_world) {
  const Class type("FluidWorld");
  bindWorld(type);
  bindClips(type);
  bindPreparations(type);
  bindDrawing(type);
  bindLaws(type);
  bindParticleLiquids(type);
  bindAllSystems(type);
}

}  // namespace decant::bindings
