#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "systems/vessel/vessel_system.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {
namespace {

/// A lathe's profile, or else a mesh vessel's model.
struct SavedShape {
  Profile profile;
  VesselModel model;
  Profile outside;

  static void fields(auto& self, auto& visit) {
    visit(self.profile, self.model);
    visit.added("Shape.outside", self.outside);
  }
};

struct SavedVessel {
  std::uint32_t shape = 0;  ///< Index among the saved shapes.
  VesselState state;

  static void fields(auto& self, auto& visit) { visit(self.shape, self.state); }
};

/// Vessels without their pointers.
struct SavedVessels {
  std::vector<SavedShape> shapes;
  std::vector<SavedVessel> vessels;
  SolidWatch watch;

  static void sections(auto& self, auto& visit) {
    visit.section("SHAP", self.shapes);
    visit.section("VESL", self.vessels, self.watch);
  }
};

void requireSoundStrata(const VesselState& state, const Catalog& catalog) {
  const auto phaseOf = [](const Portion& liquid) { return liquid.medium.phase; };
  for (const Portion& liquid : state.drink.strata.all()) {
    requireSound(liquid, catalog);
    requireSound(std::ranges::contains(state.layers, liquid.medium.phase, phaseOf),
                 "a stratum has no layer");
  }
  for (const Portion& layer : state.layers) {
    requireSound(std::ranges::contains(state.drink.strata.all(), layer.medium.phase, phaseOf),
                 "a layer has no strata");
  }
}

}  // namespace

void VesselSystem::save(SnapshotWriter& out) const {
  if (out.isKeyframe()) {
    saveKeyframe(out);
    return;
  }
  SavedVessels saved{.watch = watch_};
  std::vector<const Shape*> shapes;
  for (const Vessel& vessel : vessels_) {
    const auto index = std::ranges::find(shapes, &vessel.shape()) - shapes.begin();
    if (std::cmp_equal(index, shapes.size())) {
      shapes.push_back(&vessel.shape());
      const ShapeLibrary::Entry& entry = caches_->shapes.entryOf(vessel.shape());
      saved.shapes.push_back(entry.lathe != nullptr ? SavedShape{.profile = entry.lathe->profile(),
                                                                 .outside = entry.lathe->outside()}
                                                    : SavedShape{.model = entry.mesh->model()});
    }
    saved.vessels.push_back({.shape = static_cast<std::uint32_t>(index), .state = vessel.state()});
  }
  SavedVessels::sections(saved, out);
}

void VesselSystem::load(SnapshotReader& in) {
  if (in.isKeyframe()) {
    loadKeyframe(in);
    return;
  }
  SavedVessels saved;
  SavedVessels::sections(saved, in);
  std::vector<std::shared_ptr<const Shape>> shapes;
  shapes.reserve(saved.shapes.size());
  for (auto& [profile, model, outside] : saved.shapes) {
    shapes.push_back(profile.empty() ? caches_->shapes.restore(std::move(model))
                                     : caches_->shapes.revolved(profile, outside));
  }
  for (auto& [shape, state] : saved.vessels) {
    requireSound(shape < shapes.size(), "a body has no shape");
    requireSound(state.layers.size() <= kMostPhases, "a body has too many layers");
    requireSound(state.layers, world_.catalog);
    for (const Portion& liquid : state.lastContents) requireSound(liquid, world_.catalog);
    if (state.drink.isStratified) requireSoundStrata(state, world_.catalog);
    Vessel& vessel = vessels_.emplace_back(shapes[shape], state);
    if (vessel.state().fullness == Fullness::kUnknown) vessel.noteBulk(vessel.layers().bulk());
  }
  watch_ = saved.watch;
  caches_->modes.restore(vessels_);
}

void VesselSystem::saveKeyframe(SnapshotWriter& out) const {
  caches_->modes.trim();
  out.attach(caches_);
  out.attach(std::make_shared<PatchLibrary>(patches_));
  SavedVessels saved{.watch = watch_};
  for (const Vessel& vessel : vessels_) {
    out.attach(vessel.form());
    SavedVessel& own = saved.vessels.emplace_back(SavedVessel{.state = vessel.state()});
    for (const Slosh& surface : own.state.waves.surfaces()) {
      out.attach(surface.modes(), surface.modes() ? surface.modes()->byteCount() : 0);
    }
  }
  SavedVessels::sections(saved, out);
}

void VesselSystem::loadKeyframe(SnapshotReader& in) {
  caches_ = in.attached<Caches>();
  patches_ = *in.attached<PatchLibrary>();
  SavedVessels saved;
  SavedVessels::sections(saved, in);
  vessels_.reserve(saved.vessels.size());
  for (SavedVessel& own : saved.vessels) {
    Vessel& vessel = vessels_.emplace_back(in.attached<Vessel::Form>(), std::move(own.state));
    for (Slosh& surface : vessel.waves().surfaces()) surface.reattach(in.attached<const ModeSet>());
  }
  watch_ = saved.watch;
}

}  // namespace decant
