#include <array>
#include <cstdint>
#include <vector>

#include "bindings/numbers.h"
#include "meshing/smoke_texture.h"
#include "solvers/smoke/readings.h"

namespace decant::bindings {
namespace {

template <class T>
T readAs(const DoubleView& numbers) {
  T value;
  NumberReader{numbers}(value);
  return value;
}

const SmokeState& stateOf(const Self& self, Id id) { return self.state().smoke.get(id).state(); }
Smoke& edit(Self& self, Id id) { return self.world->smoke().edit(id); }

// clang-format off
void bindChanges(const Class& type) {
  type
    .function("addSmoke", +[](Self& self, const DoubleView& numbers) {
      return self.attempt([&] {
        GridFrame frame;
        SmokeWalls walls;
        double step = 0.0;
        SmokeSettings settings;
        NumberReader{numbers}(frame, walls, step, settings);
        self.world->addSmoke(frame, walls, step, settings);
      });
    })
    .function("setSmokeSettings", +[](Self& self, Id id, const DoubleView& numbers) {
      return self.attempt([&] { edit(self, id).editSettings() = readAs<SmokeSettings>(numbers); });
    })
    .function("addSmokeSource", +[](Self& self, Id id, const DoubleView& numbers) {
      return self.attempt([&] { self.world->addSmokeSource(id, readAs<SmokeSource>(numbers)); });
    })
    .function("changeSmokeSource", +[](Self& self, const DoubleView& numbers) {
      return self.attempt([&] { self.world->smoke().changeSource(readAs<SmokeSource>(numbers)); });
    })
    .function("puffSmoke", +[](Self& self, Id id, const DoubleView& numbers) {
      return self.attempt([&] { edit(self, id).puff(readAs<SmokeSource>(numbers)); });
    })
    .function("paintSmoke", +[](Self& self, Id id, const Vec3& low, const Vec3& high, double radius,
                                bool solid) {
      edit(self, id).paint({.low = low, .high = high}, radius, solid);
    })
    .function("setSmokeCells", +[](Self& self, Id id, int quantity, int axis, const FloatView& view) {
      return self.attempt([&] {
        const auto values = emscripten::convertJSArrayToNumberVector<float>(view);
        if (static_cast<SmokeQuantity>(quantity) == SmokeQuantity::kVelocity) {
          edit(self, id).setVelocity(axis, values);
        } else if (static_cast<SmokeQuantity>(quantity) == SmokeQuantity::kDensity) {
          edit(self, id).setDensity(values);
        } else {
          edit(self, id).setTemperature(values);
        }
      });
    });
}

void bindSmokeReadings(const Class& type) {
  type
    .function("smokeIds", +[](Self& self) {
      return self.listNumbers([&](const auto& add) {
        for (const Smoke& smoke : self.state().smoke.all()) add(smoke.id());
      });
    })
    .function("smokeRevision", +[](const Self& self, Id id) {
      return self.state().smoke.get(id).revision();
    })
    .function("smokeSourceIds", +[](Self& self, Id id) {
      return self.listNumbers([&](const auto& add) {
        for (const SmokeSource& source : stateOf(self, id).sources) add(source.id);
      });
    })
    .function("smokeSource", +[](Self& self, Id id) {
      return NumberWriter{self}.list(*self.state().smoke.findSource(id));
    })
    .function("smokeFrame", +[](Self& self, Id id) {
      return NumberWriter{self}.list(stateOf(self, id).frame, stateOf(self, id).step,
                                stateOf(self, id).walls);
    })
    .function("smokeSettings", +[](Self& self, Id id) {
      return NumberWriter{self}.list(stateOf(self, id).settings);
    })
    .function("smokeReport", +[](Self& self, Id id) {
      const SmokeState& smoke = stateOf(self, id);
      return NumberWriter{self}.list(smoke.divergenceLeft, smoke.pressureIterations, smoke.substeps,
                                self.state().smoke.get(id).isAsleep());
    })
    .function("smokeVelocityAt", +[](const Self& self, Id id, const Vec3& point) {
      return velocityAt(stateOf(self, id), point);
    })
    .function("smokeQuantityAt", +[](const Self& self, Id id, int quantity, const Vec3& point) {
      return quantityAt(stateOf(self, id), static_cast<SmokeQuantity>(quantity), point);
    })
    .function("readSmokeCells", +[](Self& self, Id id, int quantity) {
      return self.attempt([&] {
        readCells(stateOf(self, id), static_cast<SmokeQuantity>(quantity), self.floats);
      });
    })
    .function("floats", +[](const Self& self) { return viewOf<FloatView, float>(self.floats); })
    // Leaves the texels in `saved`, and the peak density and the visible cells in `numbers`.
    .function("drawSmoke", +[](Self& self, Id id) {
      return self.attempt([&] {
        const SmokeState& smoke = stateOf(self, id);
        const CellRange visible = fillSmokeTexture(smoke, self.bytes);
        NumberWriter{self}.list(smoke.gas.density.peak, visible);
      });
    })
    .function("numbers", +[](const Self& self) { return viewOf<DoubleView, double>(self.numbers); });
}
// clang-format on

}  // namespace

void bindSmoke(const Class& type) {
  bindChanges(type);
  bindSmokeReadings(type);
}

}  // namespace decant::bindings
