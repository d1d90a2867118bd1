#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/id.h"
#include "geometry/primitives.h"

namespace decant {

struct RodNode {
  Vec3 position{0.0};
  Vec3 velocity{0.0};
  double mass = 0.0;  ///< kg.
  bool isFixed = false;
  Vec3 flow{0.0};  ///< The velocity of the liquid round it in the last step.
  Vec3 gain{0.0};  ///< Of velocity in that step, which is a good guess at the next.

  static void fields(auto& self, auto& visit) {
    visit(self.position, self.velocity, self.mass, self.isFixed, self.flow, self.gain);
  }
};

/// Makes a rod's rest length swing by the factor 1 + amplitude · sin(2π · frequency · t + phase).
struct Muscle {
  double amplitude = 0.0;
  double frequency = 0.0;  ///< Hz.
  double phase = 0.0;      ///< rad.

  static void fields(auto& self, auto& visit) { visit(self.amplitude, self.frequency, self.phase); }
};

struct Rod {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  double restLength = 0.0;  ///< m.
  double stiffness = 0.0;   ///< N/m.
  double damping = 0.0;     ///< N·s/m.
  double exposure = 1.0;    ///< The share of the liquid's drag that it feels.
  Muscle muscle;
  double tension = 0.0;  ///< In the last step, N.

  static void fields(auto& self, auto& visit) {
    visit(self.from, self.to, self.restLength, self.stiffness, self.damping, self.exposure,
          self.muscle, self.tension);
  }
};

/// Point masses joined by sprung rods, which a liquid drags without being moved (Tyler's
/// Fluidynamix). Triangles between nodes are dragged too, and have no stiffness.
struct RodNetwork {
  static constexpr std::size_t kMostParts = 250'000;  ///< Of nodes, of rods, and of triangles.

  Id id = kNoId;
  std::vector<RodNode> nodes;
  /// In the order of their nodes, so that the order in which they were given changes nothing.
  std::vector<Rod> rods;
  std::vector<std::uint32_t> places;  ///< Where in `rods` each one that was given is.
  std::vector<std::array<std::uint32_t, 3>> triangles;

  bool isFlat = false;           ///< Its nodes keep their z.
  double radius = 0.0;           ///< Of every rod, m.
  double density = 0.0;          ///< Of what it is made of, kg/m³.
  double lengthwiseDrag = 0.0;   ///< Over sideways drag.
  double rodFriction = 0.0;      ///< Sideways viscous drag for each metre, over the viscosity.
  double surfaceFriction = 0.0;  ///< The same for each square metre of triangle, 1/m.

  Id vessel = kNoId;  ///< Without one, it is in an endless still liquid like this:
  double liquidDensity = 0.0;
  double liquidViscosity = 0.0;

  double age = 0.0;       ///< s.
  double quietFor = 0.0;  ///< s.
  bool isAsleep = false;
  double fallenFor = 0.0;  ///< How long it has fallen out of its vessel with nothing under it, s.

  /// Works out a mass, length or radius that was left at 0 and a stiffness left under 0, finds its
  /// friction, and orders its rods. It needs a density, and indices that are in range.
  void complete();
  [[nodiscard]] bool isWellFormed() const;
  [[nodiscard]] Vec3 centerOfMass() const;
  [[nodiscard]] Box<Vec3> box() const;

  void setNode(std::size_t index, const Vec3& position, const Vec3& velocity);
  void wake() {
    quietFor = 0.0;
    isAsleep = false;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.id, self.nodes, self.rods, self.places, self.triangles, self.isFlat, self.radius,
          self.density, self.lengthwiseDrag, self.rodFriction, self.surfaceFriction, self.vessel,
          self.liquidDensity, self.liquidViscosity, self.age, self.quietFor, self.isAsleep);
    visit.added("RodNetwork.fallenFor", self.fallenFor);
  }
};

}  // namespace decant
