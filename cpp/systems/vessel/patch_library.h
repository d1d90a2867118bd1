#pragma once

#include <memory>
#include <vector>

#include "geometry/solids/patches.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// The patches of the solids that have come near a vessel's liquid. They follow from a solid's
/// shape alone, so they are made when they are first needed, and are no part of a snapshot.
class PatchLibrary {
 public:
  /// `vessel` is the one that the solid is the wall of, or null.
  [[nodiscard]] const Patches& of(const Obstacle& solid, const Vessel* vessel);
  void forget(Id solid);

 private:
  struct Entry {
    Id id = kNoId;
    // Vessels that have these in common share their patches.
    const Shape* shape = nullptr;
    double wallThickness = 0.0;
    std::shared_ptr<const Patches> patches;
  };

  std::vector<Entry> entries_;  ///< In id order.
};

}  // namespace decant
