#include "systems/vessel/patch_library.h"

#include <algorithm>
#include <utility>

namespace decant {

const Patches& PatchLibrary::of(const Obstacle& solid, const Vessel* vessel) {
  const auto place = std::ranges::lower_bound(entries_, solid.owner, {}, &Entry::id);
  if (place != entries_.end() && place->id == solid.owner) return *place->patches;

  Entry entry{.id = solid.owner};
  if (vessel == nullptr) {
    entry.patches = std::make_shared<const Patches>(Patches::of(*solid.collider));
  } else {
    entry.shape = &vessel->shape();
    entry.wallThickness = vessel->state().wallThickness;
    const auto twin = std::ranges::find_if(entries_, [&entry](const Entry& other) {
      return other.shape == entry.shape && other.wallThickness == entry.wallThickness;
    });
    // With its lids on, so that only its outside is seen.
    entry.patches = twin != entries_.end()
                        ? twin->patches
                        : std::make_shared<const Patches>(
                              Patches::of(*entry.shape->makeWall(entry.wallThickness, true)));
  }
  return *entries_.insert(place, std::move(entry))->patches;
}

void PatchLibrary::forget(Id solid) {
  std::erase_if(entries_, [solid](const Entry& entry) { return entry.id == solid; });
}

}  // namespace decant
