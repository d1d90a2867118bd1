#include "systems/absent/absent_system.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "world/snapshot_sections.h"

namespace decant {
namespace {

struct AbsentSection {
  const char* tag;
  const char* things;
};

constexpr std::array<AbsentSection, 4> kAbsentSections{{
    {.tag = "CHRN", .things = "a body with churn: true"},
    {.tag = "RODS", .things = "a rod network"},
    {.tag = "SMOK", .things = "smoke"},
    {.tag = "FLIP", .things = "a FLIP liquid"},
}};

}  // namespace

void AbsentSystem::load(SnapshotReader& in) {
  for (const auto& [tag, things] : kAbsentSections) {
    const std::optional<Section> section = in.take(tag);
    if (!section) continue;
    // Each begins with the count of its things, and may outlast the last of them.
    std::uint32_t count = 0;
    ArchiveReader{section->bytes}(count);
    if (count == 0) continue;
    throw Error(ErrorCode::kInvalidSnapshot,
                "The snapshot holds " + std::string(things) +
                    ", which 'decant/lite' leaves out; import FluidWorld from 'decant'.");
  }
}

}  // namespace decant
