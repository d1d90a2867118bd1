#include "bindings/vessel.h"

#include <cmath>
#include <cstdint>
#include <string>

#include "solvers/vessel/hydrostatics.h"

namespace decant::bindings {
namespace {

struct DrinkRecord {
  double temperature = 0.0;
  double heatTransfer = 0.0;
  double foamHeight = 0.0;
  double dew = 0.0;
  double emulsion = 0.0;
  bool isStratified = false;
};

Profile profileOf(const DoubleView& coordinates) {
  const auto flat = emscripten::convertJSArrayToNumberVector<double>(coordinates);
  Profile profile;
  for (std::size_t i = 0; i + 1 < flat.size(); i += 2) profile.emplace_back(flat[i], flat[i + 1]);
  return profile;
}

// clang-format off
void bindBodyChanges(const Class& type) {
  type
    .function("addBody", +[](Self& self, const DoubleView& profile, const DoubleView& outside,
                             std::uint32_t shapeKey, const Vec3& position, const Quat& rotation,
                             double wallThickness, bool dribbles, double heatTransfer,
                             bool stratifies, const LiquidList& contents) {
      return self.attempt([&] {
        vessels(self).addBody({.profile = profileOf(profile),
                               .outside = profileOf(outside),
                               .shapeKey = shapeKey,
                               .pose = poseOf(position, rotation),
                               .wallThickness = wallThickness,
                               .dribbles = dribbles,
                               .heatTransfer = heatTransfer,
                               .isStratified = stratifies,
                               .contents = toLiquids(contents)});
      });
    })
    .function("setClosed", +[](Self& self, Id id, bool closed) {
      return self.attempt([&] { vessels(self).setClosed(id, closed); });
    })
    .function("add", +[](Self& self, Id id, const LiquidList& liquids) {
      return self.attempt([&] { vessels(self).add(id, toLiquids(liquids)); });
    })
    .function("setContents", +[](Self& self, Id id, const LiquidList& liquids) {
      return self.attempt([&] { vessels(self).setContents(id, toLiquids(liquids)); });
    })
    .function("setFill", +[](Self& self, Id id, double share, const LiquidList& usual) {
      return self.attempt([&] { vessels(self).setFill(id, share, toLiquids(usual).front()); });
    })
    .function("setConcentration", +[](Self& self, Id body, const std::string& solute,
                                      double concentration, std::uint32_t first, std::uint32_t end) {
      return self.attempt([&] {
        vessels(self).setConcentration(body, solute, concentration, first, end);
      });
    })
    .function("knock", +[](Self& self, Id id, const Vec3& point, double volume) {
      return self.attempt([&] { vessels(self).knock(id, point, volume); });
    })
    .function("showWaves", +[](Self& self, bool shown) { vessels(self).showWaves(shown); })
    .function("take", +[](Self& self, Id id, double volume) {
      return toList(vessels(self).take(id, volume), self.state().catalog);
    });
}

void bindBodyReadings(const Class& type) {
  type
    .function("volume", +[](const Self& self, Id id) {
      return vessels(self).get(id).layers().volume();
    })
    .function("layers", +[](const Self& self, Id id) {
      return toList(vessels(self).get(id).strata(), self.state().catalog);
    })
    .function("isClosed", +[](const Self& self, Id id) {
      return vessels(self).get(id).state().closed;
    })
    .function("isAsleep", +[](const Self& self, Id id) { return vessels(self).get(id).isAsleep(); })
    .function("capacity", +[](const Self& self, Id id) {
      return vessels(self).get(id).uprightCapacity();
    })
    .function("capacityAt", +[](const Self& self, Id id, double x, double y, double z, double w) {
      const Vec3 up = poseOf(Vec3{0.0}, {w, x, y, z}).directionToLocal(self.world->up());
      return vessels(self).get(id).shape().capacity(up);
    })
    .function("concentration", +[](const Self& self, Id id, const std::string& name) {
      return vessels(self).concentration(id, name);
    })
    .function("level", +[](const Self& self, Id id) {
      return level(vessels(self).get(id), self.world->up());
    })
    .function("layerTops", +[](Self& self, Id id) {
      self.numbers = layerTops(vessels(self).get(id), self.world->up());
      return viewOf<DoubleView, double>(self.numbers);
    })
    .function("liquidMass", +[](const Self& self, Id id) {
      return liquidMass(vessels(self).get(id));
    })
    .function("modeFrequencies", +[](Self& self, Id id) {
      return self.listNumbers([&](const auto& add) {
        for (const double frequency : vessels(self).modeFrequencies(id)) add(frequency);
      });
    })
    .function("surfaceHeightAt", +[](const Self& self, Id id, double x, double z) {
      return vessels(self).surfaceHeightAt(id, x, z).value_or(std::nan(""));
    })
    // Leaves any sample in `numbers`.
    .function("sample", +[](Self& self, Id id, const Vec3& point) {
      const auto sample = vessels(self).sample(id, point);
      if (sample) self.pack<BodySample>(*sample);
      return sample.has_value();
    })
    .function("pressureAt", +[](const Self& self, Id id, const Vec3& point) {
      return pressureAt(vessels(self).get(id), point);
    });
}

void bindDrinks(const Class& type) {
  type
    .function("drink", +[](Self& self, Id id) {
      const Vessel& vessel = vessels(self).get(id);
      return self.pack<DrinkRecord>({.temperature = vessels(self).temperature(id),
                                     .heatTransfer = vessel.drink().heatTransfer,
                                     .foamHeight = foamHeight(vessel),
                                     .dew = vessel.drink().dew,
                                     .emulsion = vessel.drink().emulsion,
                                     .isStratified = vessel.drink().isStratified});
    })
    .function("setTemperature", +[](Self& self, Id id, double temperature) {
      vessels(self).setTemperature(id, temperature);
    })
    .function("setHeatTransfer", +[](Self& self, Id id, double heatTransfer) {
      vessels(self).edit(id).setHeatTransfer(heatTransfer);
    })
    .function("setFoamHeight", +[](Self& self, Id id, double height) {
      return self.attempt([&] { vessels(self).setFoamHeight(id, height); });
    })
    .function("setStratified", +[](Self& self, Id id, bool stratifies) {
      return self.attempt([&] { vessels(self).edit(id).setStratified(stratifies); });
    })
    .function("mix", +[](Self& self, Id id) { vessels(self).edit(id).mix(); });
}

void bindHoles(const Class& type) {
  type
    .function("addHole", +[](Self& self, Id body, const Vec3& position, const Vec3& direction,
                             double diameter, double opening) {
      return self.attempt([&] {
        vessels(self).addHole(body, {.position = position,
                                     .direction = unitOrZero(direction),
                                     .diameter = diameter,
                                     .opening = opening});
      });
    })
    .function("holeIds", +[](Self& self, Id body) {
      return self.listNumbers([&](const auto& add) {
        for (const Hole& hole : vessels(self).get(body).state().holes) add(hole.id);
      });
    })
    .function("hole", +[](Self& self, Id id) {
      const Hole& hole = vessels(self).hole(id);
      return self.pack<ValveRecord>({.opening = hole.opening,
                                     .flow = vessels(self).flowThrough(id),
                                     .diameter = hole.diameter});
    })
    .function("setHoleOpening", +[](Self& self, Id id, double opening) {
      vessels(self).editHole(id).opening = opening;
    });
}
// clang-format on

}  // namespace

void bindVesselSystem(const Class& type) {
  bindBodyChanges(type);
  bindBodyReadings(type);
  bindDrinks(type);
  bindHoles(type);
  bindVesselShapes(type);
}

}  // namespace decant::bindings
