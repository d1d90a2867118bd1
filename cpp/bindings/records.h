#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "geometry/primitives.h"
#include "world/catalog.h"

// What crosses between JavaScript and the core by Embind, since it holds strings or views. Structs
// of numbers cross by packing.h.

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

/// The medium's indices and absorption do not cross. Names and a colour stand for them.
struct LiquidRecord : Medium {
  std::string mediumName;
  std::string phaseName;
  std::uint32_t color = 0;
  double volume = 0.0;
  double temperature = 0.0;
  SoluteList solutes{emscripten::val::array()};
};

struct CavityRecord {
  Vec3 low{0.0};
  Vec3 high{0.0};
  Vec3 cells{0.0};
  double range = 0.0;
  ByteView samples{emscripten::val::undefined()};
};

[[nodiscard]] std::vector<NamedLiquid> toLiquids(const LiquidList& list);
[[nodiscard]] LiquidList toList(std::span<const Portion> portions, const Catalog& catalog);

}  // namespace decant::bindings
