#include "bindings/records.h"

#include <emscripten/bind.h>

#include "laws/color.h"

namespace decant::bindings {

using emscripten::val;

std::vector<NamedLiquid> toLiquids(const LiquidList& list) {
  std::vector<NamedLiquid> liquids;
  for (const LiquidRecord& record : emscripten::vecFromJSArray<LiquidRecord>(list)) {
    Medium medium = static_cast<const Medium&>(record);
    medium.absorption = absorptionFor(record.color, record.colorDepth);
    liquids.push_back({.name = record.mediumName,
                       .phase = record.phaseName,
                       .medium = medium,
                       .volume = record.volume,
                       .temperature = record.temperature});
    for (const SoluteRecord& solute : emscripten::vecFromJSArray<SoluteRecord>(record.solutes)) {
      liquids.back().concentrations.emplace_back(solute.name, solute.concentration);
    }
  }
  return liquids;
}

LiquidList toList(std::span<const Portion> portions, const Catalog& catalog) {
  const val list = val::array();
  for (const Portion& portion : portions) {
    const NamedLiquid liquid = catalog.toNamed(portion);
    LiquidRecord record{liquid.medium};
    record.mediumName = liquid.name;
    record.phaseName = liquid.phase;
    record.color = colorThrough(record.absorption, record.colorDepth);
    record.volume = liquid.volume;
    record.temperature = liquid.temperature;
    for (const auto& [name, concentration] : liquid.concentrations) {
      record.solutes.call<void>("push", SoluteRecord{.name = name, .concentration = concentration});
    }
    list.call<void>("push", record);
  }
  return LiquidList{list};
}

EMSCRIPTEN_BINDINGS(records) {
  using emscripten::register_type;
  using emscripten::value_object;

  register_type<ByteView>("Uint8Array");
  register_type<IndexView>("Uint32Array");
  register_type<FloatView>("Float32Array");
  register_type<DoubleView>("Float64Array");
  register_type<PlaneList>("readonly PlaneRecord[]");
  register_type<LiquidList>("readonly LiquidRecord[]");
  register_type<SoluteList>("readonly SoluteRecord[]");

  value_object<Vec3>("Vec3Record").field("x", &Vec3::x).field("y", &Vec3::y).field("z", &Vec3::z);
  value_object<Quat>("QuatRecord")
      .field("x", &Quat::x)
      .field("y", &Quat::y)
      .field("z", &Quat::z)
      .field("w", &Quat::w);
  value_object<Plane>("PlaneRecord").field("normal", &Plane::up).field("offset", &Plane::height);
  value_object<FailureRecord>("FailureRecord")
      .field("code", &FailureRecord::code)
      .field("message", &FailureRecord::message);
  value_object<SoluteRecord>("SoluteRecord")
      .field("name", &SoluteRecord::name)
      .field("concentration", &SoluteRecord::concentration);
  value_object<LiquidRecord> liquid("LiquidRecord");
  liquid.field("name", &LiquidRecord::mediumName)
      .field("phase", &LiquidRecord::phaseName)
      .field("color", &LiquidRecord::color)
      .field("volume", &LiquidRecord::volume)
      .field("temperature", &LiquidRecord::temperature)
      .field("solutes", &LiquidRecord::solutes);
  for (const MediumProperty& property : kMediumProperties) {
    liquid.field(property.name, property.member);
  }
  value_object<CavityRecord>("CavityRecord")
      .field("low", &CavityRecord::low)
      .field("high", &CavityRecord::high)
      .field("cells", &CavityRecord::cells)
      .field("range", &CavityRecord::range)
      .field("samples", &CavityRecord::samples);
}

}  // namespace decant::bindings
