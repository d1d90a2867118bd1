#include "bindings/fluid_world.h"
#include "world/holes.h"

namespace decant::bindings {
namespace {

/// A direction of no length stays so, and stands for the usual one.
Vec3 unitOrZero(const Vec3& direction) { return directionOr(direction, Vec3{0.0}); }

}  // namespace

// clang-format off
void bindPlumbing(const Class& type) {
  type
    .function("addHole", +[](Self& self, Id body, const Vec3& position, const Vec3& direction,
                             double diameter, double opening) {
      return self.attempt([&] {
        self.world->addHole(body, {.position = position,
                                   .direction = unitOrZero(direction),
                                   .diameter = diameter,
                                   .opening = opening});
      });
    })
    .function("holeIds", +[](Self& self, Id body) {
      return self.listNumbers([&](const auto& add) {
        for (const Hole& hole : self.world->vessel(body).state().holes) add(hole.id);
      });
    })
    .function("hole", +[](Self& self, Id id) {
      return self.listNumbers([&](const auto& add) {
        const Hole& hole = *findById(ownerOfHole(self.state(), id)->state().holes, id);
        add(hole.opening, hole.released / self.state().settings.step, hole.diameter);
      });
    })
    .function("dispense", +[](Self& self, Id hole, double volume) {
      return self.attempt([&] { self.world->dispense(hole, volume); });
    })
    .function("setOpening", +[](Self& self, Id id, double opening) {
      self.world->setOpening(id, opening);
    })
    // The numbers are each end's body, position and direction, the bore, the crest and the opening.
    .function("addPipe", +[](Self& self, const DoubleView& numbers, bool primed) {
      return self.attempt([&] {
        const auto n = emscripten::convertJSArrayToNumberVector<double>(numbers);
        const auto endAt = [&n](std::size_t i) {
          return PipeEnd{.body = static_cast<Id>(n[i]),
                         .position = {n[i + 1], n[i + 2], n[i + 3]},
                         .direction = unitOrZero({n[i + 4], n[i + 5], n[i + 6]})};
        };
        const Bore bore{.diameter = n[14], .length = n[15], .roughness = n[16], .minorLoss = n[17]};
        self.world->pipes().add(
            {.ends = {endAt(0), endAt(7)}, .bore = bore, .crest = n[18], .opening = n[19]}, primed);
      });
    })
    .function("pipeIds", +[](Self& self) {
      return self.listNumbers([&](const auto& add) {
        for (const Pipe& pipe : self.state().pipes) add(pipe.id);
      });
    })
    .function("pipe", +[](Self& self, Id id) {
      return self.listNumbers([&pipe = *findById(self.state().pipes, id)](const auto& add) {
        add(pipe.opening, pipe.flow, pipe.bore.diameter, pipe.bore.length,
            pipe.column.total().volume);
      });
    })
    .function("primePipe", +[](Self& self, Id id) {
      return self.attempt([&] { self.world->pipes().prime(*self.world->pipes().edit(id)); });
    })
    .function("pipeFlow", +[](const Self&, double density, double viscosity, double pressure,
                              double diameter, double length, double roughness, double minorLoss) {
      const Bore bore{
          .diameter = diameter, .length = length, .roughness = roughness, .minorLoss = minorLoss};
      return pipeFlow(bore, {.density = density, .viscosity = viscosity}, pressure);
    })
    .function("setConcentration", +[](Self& self, Id body, const std::string& solute,
                                      double concentration, std::uint32_t first, std::uint32_t end) {
      return self.attempt([&] {
        self.world->setConcentration(body, solute, concentration, first, end);
      });
    });
}
// clang-format on

}  // namespace decant::bindings
