#include "bindings/fluid_world.h"
#include "world/rosters.h"

namespace decant::bindings {
namespace {

/// Reads the numbers that the wrapper has packed, in order.
class Unpacker {
 public:
  explicit Unpacker(const DoubleView& view)
      : numbers_(emscripten::convertJSArrayToNumberVector<double>(view)) {}

  double number() { return numbers_[next_++]; }
  std::uint32_t index() { return static_cast<std::uint32_t>(number()); }
  Vec3 vector() { return {number(), number(), number()}; }

 private:
  std::vector<double> numbers_;
  std::size_t next_ = 0;
};

RodNetwork unpackNetwork(Unpacker in) {
  RodNetwork network{.isFlat = in.number() != 0.0,
                     .radius = in.number(),
                     .density = in.number(),
                     .lengthwiseDrag = in.number(),
                     .vessel = in.index(),
                     .liquidDensity = in.number(),
                     .liquidViscosity = in.number()};
  network.nodes.resize(in.index());
  for (RodNode& node : network.nodes) {
    node = {.position = in.vector(),
            .velocity = in.vector(),
            .mass = in.number(),
            .isFixed = in.number() != 0.0};
  }
  network.rods.resize(in.index());
  for (Rod& rod : network.rods) {
    rod = {.from = in.index(),
           .to = in.index(),
           .restLength = in.number(),
           .stiffness = in.number(),
           .damping = in.number(),
           .exposure = in.number(),
           .muscle = {.amplitude = in.number(), .frequency = in.number(), .phase = in.number()}};
  }
  network.triangles.resize(in.index());
  for (auto& corners : network.triangles) corners = {in.index(), in.index(), in.index()};
  return network;
}

DoubleView listNodes(Self& self, Id id, Vec3 RodNode::* part) {
  return self.listNumbers([&](const auto& add) {
    for (const RodNode& node : requireById(self.state().rods.all, id).nodes) {
      add((node.*part).x, (node.*part).y, (node.*part).z);
    }
  });
}

}  // namespace

// clang-format off
void bindRods(const Class& type) {
  type
    .function("addRodNetwork", +[](Self& self, const DoubleView& packed) {
      return self.attempt([&] { self.world->rods().add(unpackNetwork(Unpacker(packed))); });
    })
    .function("rodNetwork", +[](Self& self, Id id) {
      return self.listNumbers([&network = requireById(self.state().rods.all, id)](const auto& add) {
        add(network.nodes.size(), network.rods.size(), network.isAsleep);
      });
    })
    .function("rodCenter", +[](Self& self, Id id) {
      const Vec3 center = requireById(self.state().rods.all, id).centerOfMass();
      return self.listNumbers([&](const auto& add) { add(center.x, center.y, center.z); });
    })
    .function("nodePositions", +[](Self& self, Id id) {
      return listNodes(self, id, &RodNode::position);
    })
    .function("nodeVelocities", +[](Self& self, Id id) {
      return listNodes(self, id, &RodNode::velocity);
    })
    .function("restLengths", +[](Self& self, Id id) {
      return self.listNumbers([&network = requireById(self.state().rods.all, id)](const auto& add) {
        for (const std::uint32_t place : network.places) add(network.rods[place].restLength);
      });
    })
    .function("setRestLengths", +[](Self& self, Id id, std::uint32_t first,
                                    const DoubleView& lengths) {
      RodNetwork& network = self.world->rods().edit(id);
      for (const double length : emscripten::convertJSArrayToNumberVector<double>(lengths)) {
        network.rods[network.places[first++]].restLength = length;
      }
    })
    .function("setNode", +[](Self& self, Id id, std::uint32_t index, const Vec3& position,
                             const Vec3& velocity) {
      self.world->rods().edit(id).setNode(index, position, velocity);
    })
    .function("rodNetworkIds", +[](Self& self) {
      return self.listNumbers([&](const auto& add) {
        for (const RodNetwork& network : self.state().rods.all) add(network.id);
      });
    });
}
// clang-format on

}  // namespace decant::bindings
