#include "bindings/records.h"

#include <emscripten/bind.h>

#include "laws/color.h"

namespace decant::bindings {

using emscripten::val;

std::vector<NamedLiquid> toLiquids(const LiquidList& list) {
  std::vector<NamedLiquid> liquids;
  for (const LiquidRecord& record : emscripten::vecFromJSArray<LiquidRecord>(list)) {
    liquids.push_back({.name = record.name,
                       .phase = record.phase,
                       .medium = {.density = record.density,
                                  .viscosity = record.viscosity,
                                  .surfaceTension = record.surfaceTension,
                                  .contactAngle = record.contactAngle,
                                  .absorption = absorptionFor(record.color, record.colorDepth),
                                  .colorDepth = record.colorDepth,
                                  .turbidity = record.turbidity,
                                  .metalness = record.metalness,
                                  .fizz = record.fizz,
                                  .foamLife = record.foamLife},
                       .volume = record.volume});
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
    const Medium& medium = liquid.medium;
    const LiquidRecord record{.name = liquid.name,
                              .phase = liquid.phase,
                              .density = medium.density,
                              .viscosity = medium.viscosity,
                              .surfaceTension = medium.surfaceTension,
                              .contactAngle = medium.contactAngle,
                              .color = colorThrough(medium.absorption, medium.colorDepth),
                              .colorDepth = medium.colorDepth,
                              .turbidity = medium.turbidity,
                              .metalness = medium.metalness,
                              .fizz = medium.fizz,
                              .foamLife = medium.foamLife,
                              .volume = liquid.volume};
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
  value_object<LiquidRecord>("LiquidRecord")
      .field("name", &LiquidRecord::name)
      .field("phase", &LiquidRecord::phase)
      .field("density", &LiquidRecord::density)
      .field("viscosity", &LiquidRecord::viscosity)
      .field("surfaceTension", &LiquidRecord::surfaceTension)
      .field("contactAngle", &LiquidRecord::contactAngle)
      .field("color", &LiquidRecord::color)
      .field("colorDepth", &LiquidRecord::colorDepth)
      .field("turbidity", &LiquidRecord::turbidity)
      .field("metalness", &LiquidRecord::metalness)
      .field("fizz", &LiquidRecord::fizz)
      .field("foamLife", &LiquidRecord::foamLife)
      .field("volume", &LiquidRecord::volume)
      .field("solutes", &LiquidRecord::solutes);
  value_object<AccountsRecord>("AccountsRecord")
      .field("added", &AccountsRecord::added)
      .field("removed", &AccountsRecord::removed)
      .field("inVessels", &AccountsRecord::inVessels)
      .field("inPipes", &AccountsRecord::inPipes)
      .field("inJets", &AccountsRecord::inJets)
      .field("inParticles", &AccountsRecord::inParticles)
      .field("inPuddles", &AccountsRecord::inPuddles)
      .field("escaped", &AccountsRecord::escaped);
  value_object<JetRecord>("JetRecord")
      .field("source", &JetRecord::source)
      .field("emitted", &JetRecord::emitted)
      .field("inFlight", &JetRecord::inFlight)
      .field("landed", &JetRecord::landed)
      .field("brokenUp", &JetRecord::brokenUp);
  value_object<PuddleRecord>("PuddleRecord")
      .field("position", &PuddleRecord::position)
      .field("radius", &PuddleRecord::radius)
      .field("depth", &PuddleRecord::depth)
      .field("volume", &PuddleRecord::volume);
  value_object<CavityRecord>("CavityRecord")
      .field("low", &CavityRecord::low)
      .field("high", &CavityRecord::high)
      .field("cells", &CavityRecord::cells)
      .field("range", &CavityRecord::range)
      .field("samples", &CavityRecord::samples);
  value_object<HullRecord>("HullRecord")
      .field("points", &HullRecord::points)
      .field("inletCenter", &HullRecord::inletCenter)
      .field("inletRadius", &HullRecord::inletRadius)
      .field("spoutCenter", &HullRecord::spoutCenter)
      .field("spoutRadius", &HullRecord::spoutRadius)
      .field("tip", &HullRecord::tip)
      .field("wallThickness", &HullRecord::wallThickness);
}

}  // namespace decant::bindings
