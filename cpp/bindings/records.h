#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "geometry/primitives.h"
#include "world/catalog.h"

// The plain values that cross between JavaScript and the core.

namespace decant::bindings {

// A view is of wasm memory, and lasts only until the next call into the core.
EMSCRIPTEN_DECLARE_VAL_TYPE(ByteView);
EMSCRIPTEN_DECLARE_VAL_TYPE(IndexView);
EMSCRIPTEN_DECLARE_VAL_TYPE(FloatView);
EMSCRIPTEN_DECLARE_VAL_TYPE(DoubleView);
EMSCRIPTEN_DECLARE_VAL_TYPE(PlaneList);
EMSCRIPTEN_DECLARE_VAL_TYPE(LiquidList);
EMSCRIPTEN_DECLARE_VAL_TYPE(SoluteList);

/// A typed array over values that are made of `Number`s.
template <class View, class Number>
[[nodiscard]] View viewOf(const auto& values) {
  const std::size_t length = std::span(values.data(), values.size()).size_bytes() / sizeof(Number);
  const auto* first = reinterpret_cast<const Number*>(values.data());
  return View{emscripten::val{emscripten::typed_memory_view(length, first)}};
}

struct FailureRecord {
  std::string code;
  std::string message;
};

struct SoluteRecord {
  std::string name;
  double concentration = 0.0;
};

struct LiquidRecord {
  std::string name;
  std::string phase;
  double density = 0.0;
  double viscosity = 0.0;
  double surfaceTension = 0.0;
  double contactAngle = 0.0;
  std::uint32_t color = 0;
  double colorDepth = 0.0;
  double turbidity = 0.0;
  double metalness = 0.0;
  double fizz = 0.0;
  double foamLife = 0.0;
  double volume = 0.0;
  SoluteList solutes{emscripten::val::array()};
};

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
};

struct CavityRecord {
  Vec3 low{0.0};
  Vec3 high{0.0};
  Vec3 cells{0.0};
  double range = 0.0;
  ByteView samples{emscripten::val::undefined()};
};

struct HullRecord {
  FloatView points{emscripten::val::undefined()};
  Vec3 inletCenter{0.0};
  double inletRadius = 0.0;
  Vec3 spoutCenter{0.0};
  double spoutRadius = 0.0;
  Vec3 tip{0.0};  ///< The spout's centre if it has no tip.
  double wallThickness = 0.0;
};

[[nodiscard]] std::vector<NamedLiquid> toLiquids(const LiquidList& list);
[[nodiscard]] LiquidList toList(std::span<const Portion> portions, const Catalog& catalog);

}  // namespace decant::bindings
