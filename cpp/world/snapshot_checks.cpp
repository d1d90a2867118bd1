#include "world/snapshot_checks.h"

#include "base/archive.h"

namespace decant {

void requireSound(bool holds, const char* otherwise) { ArchiveReader::require(holds, otherwise); }

void requireSound(const Portion& liquid, const Catalog& catalog) {
  requireSound(catalog.knows(liquid.medium), "a liquid has no name");
  requireSound(liquid.volume > 0.0 && liquid.medium.density > 0.0, "a liquid has no mass");
  requireSound(liquid.medium.heatCapacity > 0.0, "a liquid has no heat capacity");
}

void requireSound(const Layers& layers, const Catalog& catalog) {
  for (const Portion& liquid : layers) requireSound(liquid, catalog);
}

}  // namespace decant
